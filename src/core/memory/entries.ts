// What the user asked to have remembered: the list items of REMEMBER.md files.
import { join } from "node:path";
import type { Folders } from "../claude/folders";
import { readTextIfAny } from "../system/read-file";

const BULLET = /^[-*+]\s+/;

export interface Remembered {
  text: string;
  scope: "global" | "project";
  file: string;
  /** The lines that it takes up, from 0. */
  lines: [first: number, end: number];
}

export const rememberFile = (folder: string): string => join(folder, "REMEMBER.md");

/** People edit these files, so a paragraph counts as an entry too, and an entry may run over several lines. */
export function entriesIn(file: string, scope: Remembered["scope"]): Remembered[] {
  const entries: Remembered[] = [];
  for (const [number, line] of (readTextIfAny(file) ?? "").split("\n").entries()) {
    const last = entries.at(-1);
    if (/^\s*$|^#+ |^[-*+]\s*$/.test(line)) continue;
    if (BULLET.test(line) || last?.lines[1] !== number)
      entries.push({ text: line.trim().replace(BULLET, ""), scope, file, lines: [number, number + 1] });
    else [last.text, last.lines[1]] = [`${last.text} ${line.trim()}`, number + 1];
  }
  return entries;
}

export function globalEntries({ memory }: Folders): Remembered[] {
  return [rememberFile(memory), join(memory, "global", "preferences.md")].flatMap((file) => entriesIn(file, "global"));
}

export const projectEntries = (dirs: string[]): Remembered[] =>
  dirs.flatMap((dir) => entriesIn(rememberFile(dir), "project"));

/** Two entries with the same key say the same. */
export const keyOf = (text: string): string =>
  text.normalize().toLowerCase().replace(/\s+/g, " ").replace(/\.$/, "").trim();
