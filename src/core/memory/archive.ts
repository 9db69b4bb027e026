// Saves topics from transcripts. It runs in a process of its own, since it waits for a model.
import { rmSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Folders } from "../claude/folders";
import { readRecall, type Recall } from "../recall/recall";
import { readRunning } from "../sessions/running";
import type { Session } from "../sessions/session";
import type { SessionIndex } from "../sessions/session-index";
import { MINUTE } from "../system/durations";
import { codeOf, InputError, messageOf, RecapError } from "../system/errors";
import { modifiedAt } from "../system/files";
import { withLock } from "../system/lock";
import { masked } from "../system/secrets";
import { writePrivateFile } from "../system/write-file";
import { pageBefore } from "../transcript/pages";
import { ignoreTest } from "./ignore";
import { memoryDirsOf, type Project } from "./project";
import { itemsByTopic } from "./segments";
import { modelSummary, offlineDigest } from "./summary";
import { repliesIn, TopicFile } from "./topic-file";
import {
  bodyOf,
  currentTopicIn,
  isUnarchived,
  PENDING,
  renderSections,
  sessionMemories,
  sessionMemory,
  SKIPPED,
  slugOf,
} from "./topics";

const MISSED_AT_A_TIME = 3;
const PATIENCE_MS = 10 * MINUTE;
// Saving by hand takes Claude a reply or two itself, which are no reason to replace what was saved.
const REPLIES_AFTER_SAVING = 3;

export interface Archiving {
  folders: Folders;
  project: Project;
  /** Gets each failure that did not stop the work. */
  onProblem(problem: string): void;
}

interface SessionOptions {
  /** The memory folder that has the session's own. */
  dir?: string;
  /** The session goes on, so its current topic is left for later. */
  isOpen?: boolean;
  most?: number;
}

function topicRecall(recall: Recall, slug: string, items: Recall["items"]): Recall {
  const [first, last] = [items[0]?.time ?? 0, items.at(-1)?.time ?? Infinity];
  return { ...recall, title: slug, items, marks: recall.marks.filter(({ at }) => at >= first && at <= last) };
}

/** Returns how many topics it saved. */
export function archiveSession(archiving: Archiving, session: Session, options: SessionOptions = {}): Promise<number> {
  const { folders, project, onProblem } = archiving;
  const { dir = project.dir, isOpen = false, most = Infinity } = options;
  const folder = join(dir, session.id);
  return withLock(folder, PATIENCE_MS, async () => {
    const spokeAt = modifiedAt(join(folder, PENDING));
    const current = isOpen ? currentTopicIn(folder) : undefined;
    if (current) await untilWritten(session.file, current);
    const recall = await readRecall(folders, session);
    const isIgnored = await ignoreTest(folders, memoryDirsOf(folders, project));

    const due = [...itemsByTopic(recall.items)]
      .map(([slug, items], index) => ({
        file: new TopicFile(dir, session.id, slug, index + 1),
        topic: topicRecall(recall, slug, items),
      }))
      .filter(({ file, topic }) => file.slug !== current && !isIgnored(file.slug) && isDue(file, topic));
    const taken = due.slice(-most);
    // Every digest first, so that a session that starts now is already told something.
    for (const { file, topic } of taken) {
      if (file.receipt?.stage !== "given") file.write(renderSections(offlineDigest(topic)), topic.items, "unfinished");
    }
    for (const { file, topic } of taken) {
      const notes = file.receipt?.stage === "given" && file.topic ? bodyOf(file.topic) : undefined;
      try {
        file.write(
          renderSections(await modelSummary(session.configDir, topic, notes)),
          topic.items,
          notes ? "given" : "finished",
        );
      } catch (error) {
        file.record(notes ? "given" : "finished", topic.items);
        onProblem(`The topic ${file.slug} has no model summary: ${messageOf(error)}`);
      }
    }
    if (!isOpen && taken.length === due.length && modifiedAt(join(folder, PENDING)) === spokeAt)
      markArchived(dir, session.id);
    return taken.length;
  });
}

/** A topic whose file was deleted stays deleted, unless the conversation returns to it. */
function isDue(file: TopicFile, { items }: Recall): boolean {
  const { stage, replies = 0 } = file.receipt ?? {};
  const newReplies = repliesIn(items) - replies;
  return (
    !file.isForeign &&
    (stage === "given" ? newReplies > REPLIES_AFTER_SAVING : stage !== "finished" || newReplies !== 0)
  );
}

/** The Stop hook hears a reply before the transcript has it. Until then its prompt would count for the old topic. */
async function untilWritten(file: string, slug: string): Promise<void> {
  for (let tries = 0; tries < 20; tries++) {
    const tag = (await pageBefore(file, 10)).items.findLast((item) => item.kind === "topic");
    if (tag?.kind === "topic" && slugOf(tag.slug) === slug) return;
    await sleep(100);
  }
}

function markArchived(dir: string, sessionId: string): void {
  rmSync(join(dir, sessionId, PENDING), { force: true });
  if (isUnarchived(sessionMemory(dir, sessionId)))
    writePrivateFile(join(dir, sessionId, SKIPPED), "no_extractable_topics\n");
}

/** Saves a few of the topics that past sessions left. Of several that start together, one does the work. */
export async function archiveMissed(archiving: Archiving, index: SessionIndex): Promise<number> {
  const { folders, project } = archiving;
  let saved = 0;
  await withLock(join(project.dir, ".missed"), 0, async () => {
    const running = await readRunning(folders.configDirs);
    const missed = sessionMemories(memoryDirsOf(folders, project)).filter(
      (memory) => isUnarchived(memory) && !running.has(memory.sessionId),
    );
    for (const { sessionId, folder } of missed.sort((a, b) => modifiedAt(b.folder) - modifiedAt(a.folder))) {
      if (saved >= MISSED_AT_A_TIME) return;
      // A session that is not here may belong to another config folder, so it is not marked.
      const session = await index.find(sessionId);
      if (session)
        saved += await archiveSession(archiving, session, { dir: join(folder, ".."), most: MISSED_AT_A_TIME - saved });
    }
  }).catch((error) => (codeOf(error) === "ELOCKED" ? undefined : Promise.reject(error)));
  return saved;
}

/** Saves one topic now: the given summary, or else its digest. With no such tag it is the whole conversation. */
export function saveTopic(
  { folders, project }: Archiving,
  session: Session,
  typedSlug?: string,
  summary?: string,
): Promise<string> {
  return withLock(join(project.dir, session.id), PATIENCE_MS, async () => {
    const recall = await readRecall(folders, session);
    const topics = itemsByTopic(recall.items);
    const lastTag = recall.items.findLast((item) => item.kind === "topic");
    const slug = slugOf(typedSlug ?? (lastTag?.kind === "topic" ? lastTag.slug : ""));
    if (slug === "") throw new InputError("Name the topic, such as webhook-retry.");

    const topic = topicRecall(recall, slug, topics.get(slug) ?? recall.items);
    const saved = sessionMemory(project.dir, session.id).names.filter((name) => name.endsWith(".md")).length;
    const file = new TopicFile(
      project.dir,
      session.id,
      slug,
      [...topics.keys()].indexOf(slug) + 1 || Math.max(topics.size, saved) + 1,
    );
    if (!summary && file.topic && !file.isForeign && (file.receipt?.stage === "given" || !isDue(file, topic)))
      return file.topic.file;
    const written = summary
      ? file.write(masked(summary), topic.items, "given")
      : file.write(renderSections(offlineDigest(topic)), topic.items, "unfinished");
    if (!written)
      throw new RecapError(
        `${file.topic?.file} was edited, or not written by Recap, so it stays. Save under another name.`,
      );
    return written;
  });
}
