import fs from "node:fs";
import path from "node:path";
import { buildSync } from "esbuild";
import { programPath } from "../support/programs.mjs";
import { scratchFolder } from "../support/scratch.mjs";
import { PEERS, ROOT } from "./install.mjs";

// All that a timed process finds on its PATH. There is no `claude`, so nothing can call a model.
const ON_PATH = ["rg", "git", "ps", "sh", "sysctl"];

/** Lays out everything that is timed. The build is copied, so that building during a run changes nothing. */
export function preparePrograms() {
  const folder = scratchFolder();
  const [dist, bin, sdk, empty] = ["dist", "bin", "sdk.mjs", "empty.cjs"].map((name) => path.join(folder, name));
  if (!fs.existsSync(path.join(ROOT, "dist"))) throw new Error("There is no build in dist/. Leave out --no-build.");
  fs.cpSync(path.join(ROOT, "dist"), dist, { recursive: true });

  fs.writeFileSync(empty, "");
  fs.mkdirSync(bin);
  fs.symlinkSync(process.execPath, path.join(bin, "node"));
  for (const name of ON_PATH.filter(programPath)) fs.symlinkSync(programPath(name), path.join(bin, name));

  // Bundled, so that resolving and loading its modules is not held against the SDK.
  const entryPoints = [path.join(import.meta.dirname, "sdk-listing.mjs")];
  buildSync({
    entryPoints,
    outfile: sdk,
    bundle: true,
    minify: true,
    format: "esm",
    platform: "node",
    target: "node20",
  });

  return {
    bin,
    sdk,
    empty,
    recap: path.join(dist, "cli/main.js"),
    extension: path.join(dist, "raycast"),
    sessionRecall: path.join(PEERS, "@aiplumber/session-recall/session-recall"),
  };
}
