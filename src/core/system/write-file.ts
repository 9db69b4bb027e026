import { writeFileSync } from "atomically";
import { dirname } from "node:path";
import { makePrivateFolder } from "./files";

/** Replaces a file in one step, readable by the user alone. `durable` also waits for the disk. */
export function writePrivateFile(file: string, content: string | Buffer, { durable = true } = {}): void {
  makePrivateFolder(dirname(file));
  writeFileSync(file, content, { mode: 0o600, chown: false, fsync: durable, timeout: 0 });
}
