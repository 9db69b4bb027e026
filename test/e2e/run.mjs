// Runs the end-to-end tests where Claude Code can reach nothing but loopback. Arguments go to vitest.
import { spawnSync } from "node:child_process";
import path from "node:path";

const VITEST = path.resolve(import.meta.dirname, "../../node_modules/vitest/vitest.mjs");
const CONFIG = path.join(import.meta.dirname, "vitest.config.mjs");
// `ip` often lies outside an ordinary user's PATH.
const WITH_LOOPBACK = 'PATH="$PATH:/usr/sbin:/sbin" ip link set lo up && exec "$@"';

function fail(message) {
  console.error(message);
  process.exit(1);
}

if (process.platform !== "linux") fail("The end-to-end tests need Linux, for its network namespaces.");

const namespaces = process.getuid() === 0 ? ["-n"] : ["-r", "-n"];
const vitest = [process.execPath, VITEST, "run", "--config", CONFIG, ...process.argv.slice(2)];
const { status, error } = spawnSync("unshare", [...namespaces, "sh", "-c", WITH_LOOPBACK, "sh", ...vitest], {
  stdio: "inherit",
});
if (error) fail(`Cannot run unshare (${error.message}). Install util-linux.`);
process.exit(status ?? 1);
