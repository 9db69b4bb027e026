import { spawn } from "node:child_process";
import { homedir } from "node:os";
import type { Project } from "../core/memory/project";

/** Starts `recap memory archive`, which outlives the hook and the session. */
export function archiveInBackground({ root }: Project, ...flags: string[]): void {
  const args = [process.argv[1]!, "memory", "archive", `--project=${root}`, ...flags];
  spawn(process.execPath, args, { cwd: homedir(), detached: true, stdio: "ignore", windowsHide: true })
    .on("error", () => {})
    .unref();
}
