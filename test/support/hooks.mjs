import path from "node:path";

export const memoryDirOf = (home, folder) => path.join(home.path, ".memory", "projects", folder.replaceAll("/", "-"));

export const tagged = (slug, text) => `› \`${slug}\`\n\n${text}`;

export const topicText = (slug, ended, body) => `# Topic: ${slug}\n\n> 2026-03-01 09:00 — ${ended}\n\n${body}\n`;

/** The options with which Claude Code would run `recap hook` for a session. */
export function hookCall({ id, file, cwd }, name, fields = {}, env = {}) {
  const input = JSON.stringify({ session_id: id, transcript_path: file, cwd, hook_event_name: name, ...fields });
  return { input, cwd, env: { CLAUDE_CODE_ENTRYPOINT: "cli", CLAUDE_PROJECT_DIR: cwd, ...env } };
}

/** Runs a hook, and gives what it has Claude told. */
export function hook(home, ...event) {
  const output = home.output(["hook"], hookCall(...event));
  return output && JSON.parse(output).hookSpecificOutput.additionalContext;
}

export const SUMMARISES = `(input) => ({
  structured_output: { status: "By the model.", decisions: input.match(/Decided: .*/g) ?? [], failures: [], nextSteps: ["Ship it"] },
})`;
