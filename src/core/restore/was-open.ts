import { rmSync } from "node:fs";
import { join } from "node:path";
import type { Host } from "../sessions/running";
import type { SessionIndex } from "../sessions/session-index";
import { DAY, WEEK } from "../system/durations";
import { readStates } from "../system/state-file";
import type { Candidate } from "./plan";
import { type RecordFiles, recordFiles, runFileName } from "./record-files";
import { EndedRun, writeEndedRun } from "./runs";
import { type Cause, groupsThatEndedTogether } from "./together";

// The newest set waits until Claude Code would have deleted its transcripts.
const NEWEST_SET_LIFETIME_MS = 30 * DAY;

export const CAUSE_LABELS: Record<Cause, string> = {
  reboot: "Open before the restart",
  crash: "Open before a crash",
  terminal: "Open when the terminal was quit",
};

export interface Member extends Candidate {
  host: Host;
}

/** Sessions that went away together. */
export interface OpenSet {
  cause: Cause;
  at: number;
  noticedAt: number;
  guess: boolean;
  /** Without those that have been open and ended again since. */
  members: Member[];
  dismiss(): void;
}

/** Every ended run on record, with the files it came from. */
export function readEndedRuns(index: SessionIndex): Map<EndedRun, RecordFiles> {
  const records = index.stores.map((store) => recordFiles(store.stateFolder));
  return new Map(
    records.flatMap((files) =>
      [...readStates(files.ended, EndedRun, index.problems).values()].map((run) => [run, files] as const),
    ),
  );
}

/** The sets on offer, newest first. Take a sample first. */
export async function readOpenSets(index: SessionIndex): Promise<OpenSet[]> {
  const filesOf = readEndedRuns(index);
  const runs = [...filesOf.keys()];
  const groups = groupsThatEndedTogether(runs);

  const noticed = (group: { runs: EndedRun[] }): number => Math.min(...group.runs.map(({ noticedAt }) => noticedAt));
  const keptSince = Math.max(
    Date.now() - NEWEST_SET_LIFETIME_MS,
    Math.min(Date.now() - WEEK, groups[0] ? noticed(groups[0]) : Infinity),
  );
  for (const [run, files] of filesOf) {
    if (run.noticedAt < keptSince) rmSync(join(files.ended, runFileName(run)), { force: true });
  }

  const lastRuns = new Map<string, EndedRun>();
  for (const run of runs.toSorted((a, b) => a.noticedAt - b.noticedAt || a.at - b.at)) {
    if (run.certain || !lastRuns.has(run.sessionId)) lastRuns.set(run.sessionId, run);
  }

  const sets: OpenSet[] = [];
  for (const group of groups) {
    if (noticed(group) < keptSince || group.runs.some(({ dismissed }) => dismissed)) continue;
    const members: Member[] = [];
    for (const run of group.runs.filter((run) => lastRuns.get(run.sessionId) === run)) {
      members.push({
        sessionId: run.sessionId,
        cwd: run.cwd,
        host: run.host,
        session: await index.find(run.sessionId),
      });
    }
    // The newest set stays even when nothing is left of it, so that a second restore never reaches for an older one.
    if (members.length === 0 && sets.length > 0) continue;
    sets.push({
      cause: group.cause,
      at: group.at,
      noticedAt: noticed(group),
      guess: group.runs.every(({ guess }) => guess),
      members: members.sort((a, b) => (b.session?.lastActive ?? 0) - (a.session?.lastActive ?? 0)),
      dismiss: () => group.runs.forEach((run) => writeEndedRun(filesOf.get(run)!, { ...run, dismissed: true })),
    });
  }
  return sets;
}
