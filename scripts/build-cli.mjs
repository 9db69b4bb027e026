// Bundles the `recap` command into dist/cli, split so that each command loads only what it runs.
import fs from "node:fs";
import path from "node:path";
import { build, transform } from "esbuild";

const root = path.resolve(import.meta.dirname, "..");
const outdir = path.join(root, "dist", "cli");

// esbuild splits only ES modules, and Node loads CommonJS faster, so the pieces are converted afterwards.
const { outputFiles } = await build({
  entryPoints: [path.join(root, "src", "cli", "main.ts")],
  outdir,
  bundle: true,
  splitting: true,
  format: "esm",
  platform: "node",
  target: "node20",
  minifySyntax: true,
  write: false,
});

fs.rmSync(outdir, { recursive: true, force: true });
fs.mkdirSync(outdir, { recursive: true });
fs.writeFileSync(path.join(outdir, "package.json"), '{ "type": "commonjs" }\n');
for (const { path: file, text } of outputFiles) {
  const isEntry = path.basename(file) === "main.js";
  const { code } = await transform(text, {
    format: "cjs",
    minify: true,
    supported: { "dynamic-import": false },
    banner: isEntry ? "#!/usr/bin/env node" : "",
  });
  fs.writeFileSync(file, code, { mode: isEntry ? 0o755 : 0o644 });
}
