import fs from "node:fs";
import path from "node:path";

const ORDINARY_WORD = /\b[acdeilmnoprstu]{8,12}\b/g;
const MOST_FILES = 8;
const MOST_TRIES = 200;

/**
 * A needle that nobody planted: a rare word of the store's own vocabulary, in frequent letters only. Planted words
 * stand out by their letters, which flatters a filter. `filesWith(word)` lists the files whose bytes hold a word.
 */
export function findOrdinaryWord(store, filesWith) {
  const candidates = new Set(store.sessions.flatMap(({ lastMessage }) => lastMessage.match(ORDINARY_WORD) ?? []));
  const mainFiles = new Set(store.sessions.map(({ file }) => file));
  for (const word of [...candidates].slice(0, MOST_TRIES)) {
    const files = filesWith(word);
    if (files.length > MOST_FILES) continue;
    const found = files.filter((file) => mainFiles.has(file)).map((file) => ({ file, lines: linesWith(word, file) }));
    // Whether a replaced title counts as a hit is a matter of taste, so such a word will not do.
    if (found.some(({ lines }) => lines.some(({ type }) => type.endsWith("-title")))) continue;
    const said = found.filter(({ lines }) => lines.some((line) => speechIn(line).toLowerCase().includes(word)));
    return { text: word, inConversation: said.map(({ file }) => path.basename(file, ".jsonl")) };
  }
  throw new Error("the store has no rare word of ordinary letters");
}

function linesWith(word, file) {
  const lines = fs.readFileSync(file, "latin1").split("\n");
  return lines.filter((line) => line.toLowerCase().includes(word)).map((line) => JSON.parse(line));
}

function speechIn({ type, message, isMeta, isCompactSummary }) {
  if (!["user", "assistant"].includes(type) || isMeta || isCompactSummary) return "";
  return typeof message.content === "string" ? message.content : message.content.map(({ text }) => text).join("\n");
}
