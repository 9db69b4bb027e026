import { isMissing } from "../system/errors";
import { type Line, type Range, readSpan, scanLines, type Span } from "../system/lines";
import type { Entry } from "./events";
import { parseLine } from "./parse-line";
import { type Skimmed, skimLine } from "./skim-line";

export interface Progress {
  /** Where to go on from once the file has grown. A line that is still being written lies after it. */
  offset: number;
  damagedLines: number;
}

export interface Listener {
  onEntry(entry: Entry): void;
  /** Gets the lines in which nobody speaks. Returning false has the line parsed for `onEntry` after all. */
  onSkimmed?(skimmed: Skimmed, line: Line): boolean;
}

/** The one reader. A damaged line costs that line only. */
export async function readTranscript(file: string, range: Range, listener: Listener): Promise<Progress> {
  const progress = { offset: range.from, damagedLines: 0 };
  await scanLines(file, range, (line) => {
    const skimmed = line.complete && skimLine(line);
    if (!skimmed || listener.onSkimmed?.(skimmed, line) === false) {
      const entry = parseLine(line);
      if (entry) listener.onEntry(entry);
      else if (line.complete) progress.damagedLines++;
      else return;
    }
    progress.offset = line.offset + line.end - line.start + Number(line.complete);
  });
  return progress;
}

export const spanOf = ({ offset, start, end }: Line): Span => ({ offset, length: end - start });

/** Nothing if the line is damaged, or the file has gone since it was read. */
export function readEntryAt(file: string, span: Span): Entry | undefined {
  let bytes: Buffer;
  try {
    bytes = readSpan(file, span);
  } catch (error) {
    if (isMissing(error)) return undefined;
    throw error;
  }
  return parseLine({ bytes, start: 0, end: bytes.length, offset: span.offset });
}
