import fs from "node:fs";
import path from "node:path";

export const DEFAULT_BUILD = path.join(import.meta.dirname, "../../../dist/raycast");

/** What the built manifest says about one of its "commands" or "tools", with the defaults of its preferences. */
export function readEntry(buildDir, group, name, chosen = {}) {
  const file = path.join(buildDir, "package.json");
  if (!fs.existsSync(file)) throw new Error(`There is no build in ${buildDir}. Run "npm run build:raycast".`);
  const manifest = JSON.parse(fs.readFileSync(file, "utf8"));
  const entry = manifest[group]?.find((candidate) => candidate.name === name);
  if (!entry) throw new Error(`"${name}" is not among the ${group} in ${file}.`);

  const declared = [...(manifest.preferences ?? []), ...(entry.preferences ?? [])];
  const defaults = Object.fromEntries(declared.map((preference) => [preference.name, defaultOf(preference)]));
  const unknown = Object.keys(chosen).find((key) => !(key in defaults));
  if (unknown) throw new Error(`The manifest has no preference "${unknown}".`);

  return {
    manifest,
    name,
    mode: entry.mode ?? "no-view",
    bundle: path.resolve(buildDir, group === "tools" ? "tools" : "", `${name}.js`),
    preferences: { ...defaults, ...chosen },
  };
}

const defaultOf = (preference) => preference.default ?? (preference.type === "checkbox" ? false : undefined);
