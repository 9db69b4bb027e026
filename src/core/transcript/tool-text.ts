import type { Event } from "./events";

const NOT_TEXT = new Set(["type", "data", "base64", "media_type"]);
const REMINDER = /<system-reminder>[^]*?<\/system-reminder>/g;
const DEEPEST = 8;

/** All the text of a tool call or its result, without images or what Claude Code injected. */
export function toolTextOf(event: Event): string | undefined {
  if (event.kind === "toolCall") return [event.name, ...stringsIn(event.input)].join("\n");
  if (event.kind === "shell") return event.text;
  if (event.kind !== "toolResult") return undefined;
  return [...new Set([event.text ?? "", ...stringsIn(event.details)])].join("\n").replace(REMINDER, "");
}

function stringsIn(value: unknown, depth = 0): string[] {
  if (typeof value === "string") return [value];
  if (typeof value !== "object" || value === null || depth > DEEPEST) return [];
  return Object.entries(value).flatMap(([key, inner]) => (NOT_TEXT.has(key) ? [] : stringsIn(inner, depth + 1)));
}
