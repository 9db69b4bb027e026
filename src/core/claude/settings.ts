import { join } from "node:path";
import { type Fields, fieldsOf } from "../system/fields";
import { readJson } from "../system/read-file";

export const DEFAULT_CLEANUP_DAYS = 30;

export const settingsFile = (configDir: string): string => join(configDir, "settings.json");

/** Empty where the file is missing or damaged, as Claude Code then uses its defaults too. */
export function readSettings(file: string): Fields {
  try {
    return fieldsOf(readJson(file));
  } catch {
    return {};
  }
}

/** How long after its last change Claude Code deletes a transcript. */
export function cleanupDays(configDir: string): number {
  const days = Number(readSettings(settingsFile(configDir)).cleanupPeriodDays ?? DEFAULT_CLEANUP_DAYS);
  return days >= 1 ? days : DEFAULT_CLEANUP_DAYS;
}
