import type { Range, Span } from "../system/lines";
import type { Entry } from "./events";
import { type Progress, readEntryAt, readTranscript, spanOf } from "./read";

const OPENING_BYTES = 4096;

export interface SpeechListener {
  /** Gets, in order, every line in which someone speaks, the notes on the session, and its first and last lines. */
  onEntry(entry: Entry): void;
  /** Gets each reply line that only thinks or calls a tool. */
  onStep(messageId: string, model: string): void;
}

/** Reads a transcript without parsing its tool traffic, except at the end, where it tells how the session stopped. */
export async function readSpeech(file: string, range: Range, listener: SpeechListener): Promise<Progress> {
  let sinceLastSpeech: (Entry | Span)[] = [];
  const progress = await readTranscript(file, range, {
    onEntry(entry) {
      if (entry.sidechain) return;
      sinceLastSpeech.push(entry);
      if (!entry.active) return;
      for (const line of sinceLastSpeech) if (isParsed(line)) listener.onEntry(line);
      sinceLastSpeech = [];
    },
    onSkimmed(skimmed, line) {
      if (skimmed.kind === "bookkeeping") return true;
      if (line.offset < OPENING_BYTES && skimmed.kind === "filler" && !skimmed.parent) return false;
      if (skimmed.kind === "step") listener.onStep(skimmed.messageId, skimmed.model);
      sinceLastSpeech.push(spanOf(line));
      return true;
    },
  });
  for (const entry of withLastWorkParsed(file, sinceLastSpeech)) listener.onEntry(entry);
  return progress;
}

const isParsed = (line: Entry | Span): line is Entry => "events" in line;

function withLastWorkParsed(file: string, lines: (Entry | Span)[]): Entry[] {
  const entries: Entry[] = [];
  let foundWork = false;
  for (const line of lines.reverse()) {
    const entry: Entry | undefined = isParsed(line) ? line : foundWork ? undefined : readEntryAt(file, line);
    if (entry) entries.push(entry);
    foundWork ||= entry?.active === true;
  }
  return entries.reverse();
}
