// Corrects the last sample from what was written after it. This is done once, at the first sample that finds a run
// gone, because resuming the session destroys the evidence.
import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { lastTyped, type Typed } from "../claude/history";
import type { TranscriptFile } from "../sessions/discover";
import { hostOf, type Registered } from "../sessions/running";
import type { Session } from "../sessions/session";
import type { SessionIndex } from "../sessions/session-index";
import type { Store } from "../sessions/store";
import { MINUTE, SECOND } from "../system/durations";
import { modifiedAt } from "../system/files";
import { bootTime, stillRunning } from "../system/process-identity";
import { readStates } from "../system/state-file";
import { recordFiles, runFileName } from "./record-files";
import { type EndedRun, OpenRun, runOf, writeEndedRun } from "./runs";

// After weeks without a sample, only the latest transcripts can belong to a set worth offering.
const MOST_UNSEEN_RUNS = 100;
// A process writes its transcript's last line shortly before it leaves the registry.
const EXIT_MS = 10 * SECOND;
// Boot times are worked out from the uptime, and move when the clock is corrected.
const SAME_BOOT_MS = 2 * MINUTE;

export interface Changes {
  /** The last sample, or zero. */
  sampledAt: number;
  /** The files of open runs that are no longer in the registry. */
  gone: Set<string>;
  /** Transcripts written since the last sample, of sessions that are not running. */
  written: TranscriptFile[];
  running: Registered[];
  dead: Registered[];
}

export interface Evidence {
  run: OpenRun;
  /** The last time it is known to have been alive. */
  aliveAt: number;
  session?: Session;
  typed?: Typed;
}

export async function settleEndings(index: SessionIndex, store: Store, changes: Changes): Promise<void> {
  const files = recordFiles(store.stateFolder);
  const noticedAt = Date.now();
  const lastAlive = new Map<string, [run: OpenRun, aliveAt: number]>();
  for (const entry of changes.dead) {
    if (entry.updatedAt > changes.sampledAt) lastAlive.set(runFileName(entry), [runOf(entry), entry.updatedAt]);
  }
  const recorded = readStates(files.open, OpenRun, index.problems);
  const starting = await stillStarting(
    [...recorded].filter(([name]) => changes.gone.has(name)).map(([, run]) => run),
    changes.running,
  );
  for (const [name, run] of recorded) {
    if (changes.gone.has(name) && !starting.includes(run))
      lastAlive.set(name, [run, modifiedAt(join(files.open, name))]);
  }

  // A transcript may have been closed between the listing and the look at the registry.
  if (lastAlive.size > 0) await index.discover();
  const typed = await lastTyped(store.configDir);
  const save = (ended: EndedRun): void => {
    if (!existsSync(join(files.ended, runFileName(ended)))) writeEndedRun(files, ended);
  };

  for (const [name, [run, aliveAt]] of lastAlive) {
    const session = await index.find(run.sessionId);
    const ended = endingOf({ run, aliveAt, session, typed: typed.get(run.sessionId) }, changes, noticedAt);
    save({ ...ended, certain: session !== undefined });
    rmSync(join(files.open, name), { force: true });
  }

  const seen = new Set(
    [...recorded.values(), ...[...lastAlive.values()].map(([run]) => run)].map(({ sessionId }) => sessionId),
  );
  for (const evidence of await unseenRuns(
    index,
    changes.written.filter(({ id }) => !seen.has(id)),
    typed,
  )) {
    const ended = endingOf(evidence, changes, noticedAt);
    const leftTrace = ended.how !== "vanished" || ended.nextBoot !== undefined;
    save({ ...ended, certain: leftTrace && evidence.aliveAt > changes.sampledAt });
  }
}

/** Runs that a hook recorded, whose process lives but has not reached the registry. */
async function stillStarting(runs: OpenRun[], running: Registered[]): Promise<OpenRun[]> {
  const isYoung = ({ startedAt }: OpenRun): boolean => Date.now() - startedAt < MINUTE && startedAt > bootTime();
  return stillRunning(
    runs.filter((run) => !run.farewell && isYoung(run) && !running.some(({ pid }) => pid === run.pid)),
  );
}

/** Runs that began and ended between two samples, as far as their transcripts tell. */
export async function unseenRuns(
  index: SessionIndex,
  written: TranscriptFile[],
  typed: Map<string, Typed>,
): Promise<Evidence[]> {
  const runs: Evidence[] = [];
  for (const { id } of written.toSorted((a, b) => b.modified - a.modified)) {
    const session = await index.find(id);
    const host = hostOf(session?.entrypoint);
    if (!session || host === "headless") continue;
    const aliveAt = Math.max(session.lastActive, typed.get(id)?.at ?? 0);
    const run = runOf({
      sessionId: id,
      cwd: session.projectPath,
      host,
      pid: 0,
      startedAt: Math.min(aliveAt, session.fileDate),
    });
    if (runs.push({ run, aliveAt: run.startedAt, session, typed: typed.get(id) }) >= MOST_UNSEEN_RUNS) break;
  }
  return runs;
}

export function endingOf(
  evidence: Evidence,
  changes: Pick<Changes, "sampledAt" | "running" | "dead">,
  noticedAt: number,
): EndedRun {
  const { run, aliveAt, session, typed } = evidence;
  const { sessionId, cwd, host, pid, startedAt, boot, farewell } = run;
  const thisBoot = bootTime();
  const writtenAt = session?.fileDate ?? 0;
  const rebooted = Math.abs(boot - thisBoot) > SAME_BOOT_MS || (pid ? aliveAt : writtenAt) < thisBoot - SECOND;
  const isSameProcess = (entry: Registered): boolean => entry.pid === pid && entry.startedAt === startedAt;

  const wasResumed =
    (rebooted && writtenAt > thisBoot) || changes.running.some((entry) => entry.sessionId === sessionId);
  const wasKilled = changes.dead.some((entry) => isSameProcess(entry) && entry.sessionId === sessionId);
  // An older run's farewell is still the transcript's last line if this one was resumed and never spoken to.
  const wasClosed =
    session?.closed &&
    !wasResumed &&
    writtenAt >= Math.max(startedAt, aliveAt - EXIT_MS) &&
    (!wasKilled || writtenAt > aliveAt + EXIT_MS);
  const closedAt = farewell?.at ?? (wasClosed ? writtenAt : undefined);
  const wasQuit =
    farewell?.deliberate ||
    changes.running.some(isSameProcess) ||
    (typed?.leaves && typed.at >= Math.max(startedAt, (closedAt ?? aliveAt) - MINUTE));

  const how = wasQuit ? "quit" : closedAt ? "closed" : wasResumed ? "resumed" : wasKilled ? "killed" : "vanished";
  const at = closedAt ?? Math.max(aliveAt, wasResumed ? 0 : Math.min(writtenAt, noticedAt));
  const nextBoot = rebooted ? thisBoot : undefined;
  return {
    sessionId,
    cwd,
    host,
    pid,
    startedAt,
    boot,
    how,
    at,
    noticedAt,
    nextBoot,
    certain: true,
    guess: changes.sampledAt === 0 && !farewell,
  };
}
