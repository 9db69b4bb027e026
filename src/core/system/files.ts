import { writeFileSync } from "atomically";
import { mkdirSync, readdirSync } from "node:fs";
import { dirname } from "node:path";
import { isMissing } from "./errors";

export function makePrivateFolder(folder: string): void {
  mkdirSync(folder, { recursive: true, mode: 0o700 });
}

/** Replaces a file in one step, readable by the user alone. `durable` also waits for the disk. */
export function writePrivateFile(file: string, content: string | Buffer, { durable = true } = {}): void {
  makePrivateFolder(dirname(file));
  writeFileSync(file, content, { mode: 0o600, chown: false, fsync: durable, timeout: 0 });
}

/** The names in a folder; none if it does not exist. */
export function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch (error) {
    if (isMissing(error)) return [];
    throw error;
  }
}
