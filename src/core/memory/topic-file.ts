import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import * as v from "valibot";
import { dateAndTime } from "../sessions/days";
import { hashOf } from "../system/hash";
import { readState, writeState } from "../system/state-file";
import { writePrivateFile } from "../system/write-file";
import type { Item } from "../transcript/conversation";
import { renderTopic, sessionMemory, type Topic, topicsOf } from "./topics";

const Receipt = v.object({
  /** Of what Recap last wrote, and of what it was about to replace: it may have been killed in between. */
  hashes: v.array(v.number()),
  /** unfinished: a digest that waits for the model. finished: the model was asked. given: saved by hand. */
  stage: v.picklist(["unfinished", "finished", "given"]),
  /** How many of the topic's replies it covers. */
  replies: v.number(),
});

export type Receipt = v.InferOutput<typeof Receipt>;

export const repliesIn = (items: Item[]): number => items.filter(({ kind }) => kind === "reply").length;

/** One topic's file, with a receipt beside it that proves whether its text is still Recap's own. */
export class TopicFile {
  private readonly receiptFile: string;

  /** `position` is its place among the session's topics, from 1. */
  constructor(
    private readonly dir: string,
    private readonly sessionId: string,
    readonly slug: string,
    private readonly position: number,
  ) {
    this.receiptFile = join(dir, sessionId, `.recap-${slug}.json`);
  }

  get topic(): Topic | undefined {
    return topicsOf(sessionMemory(this.dir, this.sessionId)).find(({ slug }) => slug === this.slug);
  }

  get receipt(): Receipt | undefined {
    return readState(this.receiptFile, Receipt);
  }

  /** A person edited it, or Recap never wrote it. */
  get isForeign(): boolean {
    const { topic } = this;
    return topic !== undefined && !this.receipt?.hashes.includes(hashOf(topic.text));
  }

  /** Returns the file, or nothing if it is not Recap's to replace. The times are the conversation's. */
  write(body: string, items: Item[], stage: Receipt["stage"]): string | undefined {
    if (this.isForeign) return undefined;
    const { topic, receipt } = this;
    const times = items.flatMap(({ time, kind }) => (kind !== "command" && time) || []);
    const text = renderTopic(
      { slug: this.slug, started: dateAndTime(times[0] ?? Date.now()), ended: dateAndTime(times.at(-1) ?? Date.now()) },
      body,
    );
    const file =
      topic?.file ?? join(dirname(this.receiptFile), `${String(this.position).padStart(2, "0")}-${this.slug}.md`);
    if (!topic && existsSync(file)) return undefined;

    const hashes = [hashOf(text), ...(topic ? [hashOf(topic.text)] : [])];
    writeState(this.receiptFile, Receipt, { stage: "unfinished", replies: 0, ...receipt, hashes });
    writePrivateFile(file, text);
    this.record(stage, items, [hashOf(text)]);
    return file;
  }

  record(stage: Receipt["stage"], items: Item[], hashes = this.receipt?.hashes ?? []): void {
    writeState(this.receiptFile, Receipt, { hashes, stage, replies: repliesIn(items) });
  }
}
