import { chmodSync, existsSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import type { Folders } from "../claude/folders";
import { runClaude } from "../claude/program";
import { recorderFile } from "../restore/record-files";
import { MINUTE } from "../system/durations";
import { RecapError } from "../system/errors";
import { fieldsOf } from "../system/fields";
import { stamp } from "../system/files";
import { quote } from "../system/shell-line";
import { writePrivateFile } from "../system/write-file";
import { isClaudeRecapActive, launcherFile, pluginFolder, topicsFile } from "./plugin-state";

const MARKETPLACE = "recap-local";
const PLUGIN = `recap@${MARKETPLACE}`;

export const WHAT_HOOKS_DO = [
  "At the start and end of a session: record that it is open, so that a restore is exact.",
  "At the start: tell Claude what you asked to have remembered, and the project's recent decisions.",
  "After a compaction: give Claude back your own words, checkpoints and critical tags.",
];
export const WHAT_TOPICS_DO =
  "With topics on, each reply begins with a short topic tag, and each finished topic is summarised by one Haiku call on your quota.";
export const WHY_TOPICS_ARE_OFF =
  "Topics stay off: claude-recap's hooks are active, and both would tag and summarise the same replies.";

export interface Installation {
  folders: Folders;
  /** The project to install for; without one, the user. */
  project?: string;
}

function claudePlugin(configDir: string, { project }: Installation, ...args: string[]): Promise<string> {
  return runClaude(configDir, ["plugin", ...args], { cwd: project ?? homedir(), timeoutMs: MINUTE });
}

const scopeOf = ({ project }: Installation): string[] => ["--scope", project ? "project" : "user"];

export const conflictsWithClaudeRecap = ({ folders, project }: Installation): boolean =>
  folders.configDirs.some((configDir) => isClaudeRecapActive(configDir, project));

/**
 * Installs or upgrades from `source`, the built `assets/claude-plugin`. Claude Code runs a local plugin in place, so it
 * is first copied to where no checkout or extension update can take it away. `variables` reach the plugin's `recap`.
 */
export async function installPlugin(
  installation: Installation,
  source: string,
  topics: boolean,
  variables: Record<string, string | undefined>,
): Promise<void> {
  const { folders } = installation;
  const target = pluginFolder(folders);
  if (!existsSync(join(source, "plugin", "cli", "main.js")))
    throw new RecapError("The plugin is not built. Run `npm run build` first.");
  mirror(source, target);
  const settings = Object.entries({ RECAP_NODE: process.execPath, ...variables }).flatMap(([name, value]) =>
    value ? `[ -n "$${name}" ] || export ${name}=${quote(value)}\n` : [],
  );
  writePrivateFile(join(target, "plugin", "settings.sh"), settings.join(""));
  chmodSync(launcherFile(folders), 0o700);

  for (const configDir of folders.configDirs) {
    await claudePlugin(configDir, installation, "marketplace", "add", target);
    await claudePlugin(configDir, installation, "install", PLUGIN, ...scopeOf(installation));
    await claudePlugin(configDir, installation, "update", PLUGIN, ...scopeOf(installation));
  }
  if (topics) stamp(topicsFile(folders));
  else rmSync(topicsFile(folders), { force: true });
}

/** File by file, since running sessions keep calling the hooks meanwhile. */
function mirror(source: string, target: string): void {
  const filesIn = (folder: string): string[] =>
    readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((name) => statSync(join(folder, name)).isFile());
  const names = filesIn(source);
  for (const name of names) writePrivateFile(join(target, name), readFileSync(join(source, name)));
  for (const name of filesIn(target)) if (!names.includes(name)) rmSync(join(target, name));
}

/** Leaves memory, marks, pins and the record of open sessions. */
export async function uninstallPlugin(installation: Installation): Promise<void> {
  for (const configDir of installation.folders.configDirs) {
    await claudePlugin(configDir, installation, "uninstall", PLUGIN, ...scopeOf(installation));
    const installed = [JSON.parse(await claudePlugin(configDir, installation, "list", "--json"))].flat();
    if (!installed.some((plugin) => fieldsOf(plugin).id === PLUGIN))
      await claudePlugin(configDir, installation, "marketplace", "remove", MARKETPLACE);
  }
  rmSync(recorderFile(installation.folders, "plugin"), { force: true });
}
