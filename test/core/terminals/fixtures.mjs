import fs from "node:fs";
import path from "node:path";
import { onTestFinished, vi } from "vitest";
import { fakeClaude } from "../../support/fake-claude.mjs";
import { recordingProgram } from "../../support/programs.mjs";
import { scratchFolder } from "../../support/scratch.mjs";

export const AWKWARD_NAMES = [`it's "quoted" \\ !x`, "$HOME `id` C#S;; a;", "日本語 folder", "two\nlines\n"];

export const LEAKS = {
  CLAUDECODE: "1",
  CLAUDE_CODE_CHILD_SESSION: "1",
  CLAUDE_CODE_SESSION_ID: "outer",
  CLAUDE_CONFIG_DIR: "/stray",
  CLAUDE_PLUGIN_ROOT: "/plugin",
  GIT_EDITOR: "true",
  NODE_PATH: "/raycast/modules",
  RAYCAST_VERSION: "1",
};

export const leaksIn = (env) => Object.keys(LEAKS).filter((name) => name in env);

export const openOptions = (more) => ({ scratch: path.join(scratchFolder(), "it's a 缓存"), ...more });

/** A tab per name, each in a new folder of that name. */
export function tabsIn(names, command = {}) {
  return names.map((name, index) => {
    const folder = path.join(scratchFolder(), name);
    fs.mkdirSync(folder);
    return { title: name, command: { folder, argv: ["claude", "-r", `id-${index}`], env: {}, ...command } };
  });
}

export const expectedRuns = (tabs) => tabs.map(({ command }) => [command.folder, command.argv.slice(1)]);

export const runsOf = (calls) =>
  calls.map(({ folder, args }) => [folder, args]).sort(([, a], [, b]) => a[1].localeCompare(b[1]));

export function useEnvironment(env) {
  for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);
  onTestFinished(() => vi.unstubAllEnvs());
}

export function usePlatform(value) {
  const real = Object.getOwnPropertyDescriptor(process, "platform");
  Object.defineProperty(process, "platform", { value });
  onTestFinished(() => Object.defineProperty(process, "platform", real));
}

/** A Mac as far as Recap can tell: the given apps, and an osascript that gives a fixed answer. */
export function fakeMac({ apps = ["iTerm", "Ghostty"], stdout = "", stderr = "", onOpen, shell } = {}) {
  const claude = fakeClaude({ shell });
  for (const app of apps) fs.mkdirSync(path.join(claude.home, "Applications", `${app}.app`), { recursive: true });
  const answer = `console.log(${JSON.stringify(stdout)}); console.error(${JSON.stringify(stderr)}); process.exitCode = ${stderr ? 1 : 0};`;
  const osascript = recordingProgram(claude.bin, "osascript", answer);
  const opens = recordingProgram(claude.bin, "open", onOpen);
  usePlatform("darwin");
  useEnvironment(claude.env);
  return { claude, opens, scripts: () => osascript().map(({ args }) => args[1]) };
}

/** JavaScript for a stand-in terminal: runs the launch script at the end of its arguments, without a tty. */
export const RUN_LAUNCH = `require("node:child_process").spawnSync(args.at(-2), [args.at(-1)], { stdio: "ignore", detached: true });`;

export const STRING_LITERAL = /"(?:[^"\\]|\\[\\"nrt])*"/g;

/** Reads an AppleScript string literal by the rules of the AppleScript Language Guide. */
export const readLiteral = (literal) =>
  literal.slice(1, -1).replace(/\\(.)/g, (_, letter) => ({ n: "\n", r: "\r", t: "\t" })[letter] ?? letter);

export const typedLinesOf = (script) => script.split("\n")[0].match(STRING_LITERAL).map(readLiteral);
