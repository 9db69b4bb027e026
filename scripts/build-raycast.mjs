// Builds the extension into dist/raycast with Raycast's own compiler, which also checks the types.
// Usage: node scripts/build-raycast.mjs [extension folder]
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";

const project = path.dirname(import.meta.dirname);
const extension = path.resolve(process.argv[2] ?? project);
const ray = path.join(project, "node_modules", ".bin", "ray");

// ray writes to ~/.config/raycast, where a Mac keeps its installed extensions.
const home = fs.mkdtempSync(path.join(os.tmpdir(), "ray-home-"));
const { status, error } = spawnSync(ray, ["build", "-e", "dist", "-o", "dist/raycast", "-I"], {
  cwd: extension,
  env: { HOME: home, PATH: [path.dirname(process.execPath), process.env.PATH].join(path.delimiter) },
  stdio: "inherit",
});
fs.rmSync(home, { recursive: true, force: true });

if (error) console.error(`Could not run ray: ${error.message}. Run "npm ci" first.`);
process.exitCode = status ?? 1;
