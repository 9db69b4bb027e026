// Nine tenths of a transcript is tool traffic and bookkeeping. These patterns prove from a line's first bytes that
// nobody speaks in it. They fit only the way Claude Code itself writes JSON; any other line is parsed in full.
import type { Line } from "../system/lines";
import { EVENTFUL_TYPES } from "./parse-line";

const HEAD_BYTES = 640;
const LONGEST_SKIMMED_CALL = 64 * 1024;
const CLOSING_BRACE = 125;

const SCALARS = String.raw`(?:"\w+":(?:"[^"\\]*(?:\\.[^"\\]*)*"|true|false|null),)*?`;
const UNCHAINED = /^\{"type":"([\w-]+)"/;
const CHAINED = new RegExp(
  String.raw`^\{"parentUuid":(?:null|"([\w-]+)"),"isSidechain":false,${SCALARS}(?:` +
    String.raw`("type":"progress"|"attachment":\{"type":"(?!queued_command"))|` +
    String.raw`("message":\{"role":"user","content":\[\{(?:"tool_use_id":"[\w-]+",)?"type":"tool_result")|` +
    String.raw`"message":\{(${SCALARS})"content":\[\{"type":"(?:tool_use|thinking)")`,
);
const MESSAGE_ID = /"id":"([\w-]+)"/;
const MODEL = /"model":"([^"\\<]+)"/;

export type Skimmed =
  | { kind: "bookkeeping"; type: string }
  /** An attachment or a progress note: part of the chain, with nothing to tell. */
  | { kind: "filler"; type: string; parent?: string }
  | { kind: "toolResult"; parent?: string }
  /** Claude thinking or calling a tool. */
  | { kind: "step"; parent?: string; messageId: string; model: string };

export function skimLine({ bytes, start, end }: Line): Skimmed | undefined {
  // A line that was cut short must be found out, and only parsing does that.
  if (bytes[end - 1] !== CLOSING_BRACE && bytes[end - 2] !== CLOSING_BRACE) return undefined;

  const head = bytes.toString("latin1", start, Math.min(end, start + HEAD_BYTES));
  const chained = CHAINED.exec(head);
  if (!chained) {
    const type = UNCHAINED.exec(head)?.[1];
    return type === undefined || EVENTFUL_TYPES.has(type) ? undefined : { kind: "bookkeeping", type };
  }

  const parent = chained[1];
  if (chained[2]) return { kind: "filler", type: chained[2].startsWith('"type"') ? "progress" : "attachment", parent };
  if (chained[3]) return { kind: "toolResult", parent };

  const messageId = MESSAGE_ID.exec(chained[4]!)?.[1];
  const model = MODEL.exec(chained[4]!)?.[1];
  if (!messageId || !model || end - start > LONGEST_SKIMMED_CALL) return undefined;
  // A later block may be text. The end of `"text":` is sought, since a rare first letter is found fastest.
  return bytes.toString("latin1", start, end).includes('xt":') ? undefined : { kind: "step", parent, messageId, model };
}
