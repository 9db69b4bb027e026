import type { Call, Item } from "../transcript/conversation";
import { describeCall } from "../transcript/describe-call";
import type { ToolCall } from "../transcript/events";
import { readEntryAt } from "../transcript/read";

export type CallItem = Extract<Item, Call>;

const REFUSAL = /^(The user doesn't want to|\[Request interrupted by user|User rejected)/;
const SAID_ON_REFUSAL = /the user said:\s*([^]+?)(?:\n\nNote: [^]*)?$/;
const ANSWERS =
  /^(?:User has answered your questions?|Your questions have been answered): ([^]+?)\.? You can now continue/;

export const isCall = (item: Item): item is CallItem => item.kind === "toolCall";

/** The part of a call's id that recall prints, and `tools --show` takes. */
export const shortCallId = ({ id }: ToolCall): string => (id.length > 17 ? id.slice(5, 17) : id);

/** "failed", "refused", "no result", or nothing for a call that succeeded. */
export function troubleWith({ outcome }: Call): string | undefined {
  if (!outcome) return "no result";
  return outcome.failed ? (REFUSAL.test(outcome.error ?? "") ? "refused" : "failed") : undefined;
}

export function fullCall(file: string, call: CallItem): ToolCall {
  return (
    readEntryAt(file, call)?.events.find(
      (event): event is ToolCall => event.kind === "toolCall" && event.id === call.id,
    ) ?? call
  );
}

export function resultOf(file: string, { id, outcome }: Call): string | undefined {
  const events = (outcome && readEntryAt(file, outcome)?.events) ?? [];
  return events.flatMap((event) => (event.kind === "toolResult" && event.callId === id ? (event.text ?? []) : []))[0];
}

/** What the user said through a call: answers to Claude's questions, or the reason for a refusal. */
export function userWordsIn(file: string, call: Call): string | undefined {
  if (troubleWith(call) === "refused") return SAID_ON_REFUSAL.exec(resultOf(file, call) ?? "")?.[1];
  if (call.name !== "AskUserQuestion" || troubleWith(call)) return undefined;
  const result = resultOf(file, call) ?? "";
  return ANSWERS.exec(result)?.[1] ?? result;
}

/** The whole of a message, or of a call with its result. */
export function contentOf(file: string, item: Item, projectPath: string): string {
  if (!isCall(item)) return "text" in item ? item.text : "";
  return [describeCall(fullCall(file, item), projectPath), resultOf(file, item)].filter(Boolean).join("\n");
}
