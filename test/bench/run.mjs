// Installs and builds, then runs main.mjs in a scratch home, on the Node that is timed: the Raycast host inherits it.
import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { scratchFolder } from "../support/scratch.mjs";
import { installPeers, NODE, npm, ROOT } from "./install.mjs";
import { readOptions, USAGE } from "./options.mjs";

async function runInScratchHome() {
  const scratch = scratchFolder();
  try {
    const { PATH, INIT_CWD } = process.env;
    const env = { PATH, INIT_CWD, HOME: scratch, TMPDIR: scratch, CLAUDE_CONFIG_DIR: path.join(scratch, ".claude") };
    const args = [path.join(import.meta.dirname, "main.mjs"), ...process.argv.slice(2)];
    // A process group of its own, so that an interruption also ends the program being timed.
    const child = spawn(NODE, args, { env, stdio: ["ignore", "inherit", "inherit"], detached: true });
    const isRunning = () => child.exitCode === null && child.signalCode === null;
    // Outliving the child is what gets gigabytes removed after Ctrl-C.
    for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"])
      process.on(signal, () => isRunning() && process.kill(-child.pid, signal));
    const [status] = await once(child, "exit");
    return status ?? 1;
  } finally {
    fs.rmSync(scratch, { recursive: true, force: true, maxRetries: 5 });
  }
}

let options;
try {
  options = readOptions();
  if (options.help) console.log(USAGE);
  else {
    installPeers();
    if (options.builds) npm(ROOT, "run", "build");
    process.exitCode = await runInScratchHome();
  }
} catch (error) {
  console.error(options ? error.message : `${error.message}\n\n${USAGE}`);
  process.exitCode = options ? 1 : 2;
}
