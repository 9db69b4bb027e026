// Builds the command when the package is installed from git, or packed. For a global install from git, npm runs this
// without having installed the development dependencies, so they are installed here if they are missing.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";

const root = path.dirname(import.meta.dirname);

if (!fs.existsSync(path.join(root, "node_modules", "esbuild"))) {
  // The outer npm's settings would make this install global too.
  const env = Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !/^npm_config_(global|location|prefix|omit)/i.test(name)),
  );
  const args = [process.env.npm_execpath, "ci", "--include=dev", "--ignore-scripts", "--no-audit", "--no-fund"];
  execFileSync(process.execPath, args, { cwd: root, env, stdio: ["ignore", "ignore", "inherit"] });
}
await import("./build-cli.mjs");
