import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Folders } from "../claude/folders";
import { readSettings, settingsFile } from "../claude/settings";
import { fieldsOf } from "../system/fields";
import { quote } from "../system/shell-line";

/** Exists while topics are on. */
export const topicsFile = (folders: Folders): string => join(folders.state, "topics-on");

/** The settings that apply in a folder, the one that wins last. */
export function settingsFilesFor(configDir: string, folder?: string): string[] {
  return [
    settingsFile(configDir),
    ...(folder ? ["settings.json", "settings.local.json"].map((name) => join(folder, ".claude", name)) : []),
  ];
}

export function isPluginEnabled(files: string[], name: string): boolean {
  const enabled = Object.assign({}, ...files.map((file) => fieldsOf(readSettings(file).enabledPlugins))) as object;
  return Object.entries(enabled).some(([id, isOn]) => isOn && id.startsWith(`${name}@`));
}

/** As a plugin, or with its two hooks registered by hand. Both tools would tag and summarise the same replies. */
export function isClaudeRecapActive(configDir: string, folder?: string): boolean {
  const files = settingsFilesFor(configDir, folder);
  const hooks = files.map((file) => JSON.stringify(readSettings(file).hooks ?? "")).join();
  return isPluginEnabled(files, "claude-recap") || /recap[^"]*\/hooks\/(stop|session-start)\.sh/.test(hooks);
}

/** RECAP_TOPICS=1 or 0 overrides the choice made at installation. */
export function areTopicsOn(folders: Folders, folder?: string): boolean {
  const wanted = process.env.RECAP_TOPICS ? process.env.RECAP_TOPICS !== "0" : existsSync(topicsFile(folders));
  return wanted && !isClaudeRecapActive(folders.configDirs[0]!, folder);
}

export const pluginFolder = (folders: Folders): string => join(folders.state, "plugin");

export const launcherFile = (folders: Folders): string => join(pluginFolder(folders), "plugin", "recap");

/** How Claude can run Recap. Someone who has only Raycast has no `recap` on PATH. */
export function recapCommand(folders: Folders): string {
  return existsSync(launcherFile(folders)) ? quote(launcherFile(folders)) : "recap";
}
