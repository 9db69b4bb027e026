import { existsSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { pageBefore } from "../transcript/pages";
import { lastTopicIn } from "./segments";

const RECENT_ITEMS = 100;

/** The last topic near the end of a transcript. */
export async function writtenTopic(file: string): Promise<string | undefined> {
  return existsSync(file) ? lastTopicIn((await pageBefore(file, RECENT_ITEMS)).items) : undefined;
}

/** The Stop hook hears a reply before the transcript has it. Until then its prompt would count for the old topic. */
export async function untilWritten(file: string, slug: string): Promise<void> {
  for (let tries = 0; tries < 20 && (await writtenTopic(file)) !== slug; tries++) await sleep(100);
}
