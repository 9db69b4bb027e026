import fs from "node:fs";
import path from "node:path";

const truthFile = (folder) => path.join(folder, "truth.json");

/** A store and the right answers about it. Its `sessions` are newest first. */
export function openStore(folder) {
  if (!fs.existsSync(truthFile(folder))) throw new Error(`${folder} is not a store: it has no truth.json.`);
  const { seed, sessions, needles } = JSON.parse(fs.readFileSync(truthFile(folder), "utf8"));
  return {
    seed,
    configDir: path.join(folder, "claude"),
    transcripts: path.join(folder, "claude", "projects"),
    sessions: sessions.map((session) => ({ ...session, file: path.join(folder, session.file) })),
    ids: sessions.map(({ id }) => id),
    needles: Object.fromEntries(needles.map((needle) => [needle.name, needle])),
  };
}

/** The finished store in a folder, or else a new one from `generate(folder)`. */
export function openOrGenerate(folder, generate) {
  if (!fs.existsSync(truthFile(folder))) {
    for (const leftover of ["claude", "work"]) fs.rmSync(path.join(folder, leftover), { recursive: true, force: true });
    fs.mkdirSync(folder, { recursive: true });
    console.error(`Generating ${folder}`);
    generate(fs.realpathSync(folder));
  }
  return openStore(folder);
}
