import fs from "node:fs";
import path from "node:path";
import { makeRepository, writeFiles } from "../../support/repository.mjs";
import { Needles } from "./needles.mjs";
import { listOf, Random } from "./random.mjs";
import { writeSession } from "./session.mjs";
import { Text } from "./text.mjs";

export const MB = 2 ** 20;
export const DAY = 86_400_000;
const GIANTS_PER_THOUSAND = [200 * MB, 100 * MB, 50 * MB];
// Subagents, the project folders and Recap's caches.
const DISK_ALLOWANCE = 1.4;

/** A store of about 1 MB a session. */
export function generateStore(folder, { seed, size }) {
  const random = new Random(`${seed} ${size}`);
  const giants = Math.floor((size * GIANTS_PER_THOUSAND.length) / 1000);
  const lengths = listOf(size, (index) =>
    index < giants ? GIANTS_PER_THOUSAND[index % GIANTS_PER_THOUSAND.length] : random.around(0.3 * MB, 1.1, 30 * MB),
  );
  writeStore(folder, { seed, random, lengths, projectCount: Math.ceil(1.7 * Math.sqrt(size)), days: 90 });
}

/** One project with a session of each given length, all of the last hours. */
export function generateLongSessions(folder, { seed, lengths }) {
  writeStore(folder, { seed, random: new Random(`${seed} long`), lengths, projectCount: 1, days: 0.1 });
}

/** Writes claude/ (the config folder), work/ (the projects) and, last of all, truth.json (the right answers). */
function writeStore(folder, { seed, random, lengths, projectCount, days }) {
  requireDiskSpace(folder, DISK_ALLOWANCE * lengths.reduce((sum, length) => sum + length));
  const now = Date.now();
  const text = new Text(random);
  const projects = listOf(projectCount, (index) => makeProject(path.join(folder, "work"), index, text));
  const ids = lengths.map(() => random.uuid());
  const needles = new Needles(random, ids);
  const materials = { random, text, needles, now, history: [], configDir: path.join(folder, "claude") };

  const sessions = lengths.map((bytes, index) => {
    const age = Math.round((0.02 + days * random.fraction() ** 1.5) * DAY);
    // Squaring gives most of the sessions to a few projects.
    const cwd = projects[Math.floor(projectCount * random.fraction() ** 2)];
    const plan = { id: ids[index], cwd, bytes, endsBy: now - age, logsRequests: age < 30 * DAY };
    const session = writeSession(materials, plan);
    return { ...session, bytes: fs.statSync(path.join(folder, session.file)).size };
  });
  sessions.sort((a, b) => Date.parse(b.lastActive) - Date.parse(a.lastActive));

  const history = materials.history.sort((a, b) => a.timestamp - b.timestamp);
  writeFiles(folder, {
    "claude/history.jsonl": history.map((entry) => `${JSON.stringify(entry)}\n`).join(""),
    "truth.json": JSON.stringify({ seed, sessions, needles: needles.truth() }),
  });
}

/** Of eight projects one is gone, one is a plain folder, and the rest are repositories, some with changes. */
function makeProject(parent, index, text) {
  const folder = path.join(parent, `${text.word()}${["-", " é", "."][index % 3]}${index}`);
  const files = Object.fromEntries(listOf(60, (number) => [`lib/part${number}.ts`, text.source(400)]));
  if (index % 8 < 6) makeRepository({ folder, files });
  if (index % 8 === 6) writeFiles(folder, files);
  if (index % 8 === 1 || index % 8 === 4) writeFiles(folder, { "lib/part0.ts": text.source(500) });
  return folder;
}

function requireDiskSpace(folder, bytes) {
  const { bavail, bsize } = fs.statfsSync(folder);
  if (bavail * bsize > bytes) return;
  const [needed, free] = [bytes, bavail * bsize].map((amount) => Math.round(amount / MB));
  throw new Error(`${folder} needs ${needed} MB and has ${free}. Choose smaller --sizes, or another disk with --keep.`);
}
