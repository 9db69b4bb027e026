// Decides which runs went away together. A tab that was closed alone belongs to no group.
import { MINUTE, SECOND } from "../system/durations";
import type { EndedRun } from "./runs";

// A terminal hangs up on all its tabs at once. A shutdown takes longer, and reaches tmux last.
const QUIT_GAP_MS = 3 * SECOND;
const SHUTDOWN_GAP_MS = 15 * SECOND;
const RESTART_MS = 2 * MINUTE;

export type Cause = "reboot" | "crash" | "terminal";

export interface Group {
  runs: EndedRun[];
  cause: Cause;
  at: number;
}

const latest = (runs: EndedRun[]): number => Math.max(...runs.map(({ at }) => at));
const certainOnes = (runs: EndedRun[]): EndedRun[] => runs.filter(({ certain }) => certain);
const foundTogether = (a: EndedRun, b: EndedRun): boolean =>
  a.noticedAt === b.noticedAt && Boolean(a.nextBoot) === Boolean(b.nextBoot);

/** Newest first. */
export function groupsThatEndedTogether(ended: EndedRun[]): Group[] {
  const runs = ended.filter(({ how }) => how !== "quit").sort((a, b) => a.at - b.at);
  const clusters = clusterByTime(runs.filter(({ how }) => how === "closed")).filter(
    (cluster) => certainOnes(cluster).length > 0,
  );

  for (let untimed = runs.filter(({ how }) => how !== "closed"); untimed[0];) {
    const first = untimed[0];
    const batch = untimed.filter((run) => foundTogether(run, first));
    untimed = untimed.filter((run) => !batch.includes(run));
    const last = clusters.findLast((cluster) => cluster.some((run) => foundTogether(run, first)));
    if (last && endedWith(batch, last)) last.push(...batch);
    else if (certainOnes(batch).length > 0) clusters.push(batch);
  }

  const groups = clusters.flatMap((cluster, index): Group[] => {
    const cause = causeOf(cluster, clusters.slice(index + 1));
    return cause ? [{ runs: cluster, cause, at: latest(cluster) }] : [];
  });
  return groups.reverse().sort((a, b) => b.runs[0]!.noticedAt - a.runs[0]!.noticedAt);
}

function clusterByTime(closed: EndedRun[]): EndedRun[][] {
  const clusters: EndedRun[][] = [];
  for (const run of closed) {
    const previous = clusters.at(-1)?.at(-1);
    const gap = previous && run.nextBoot && foundTogether(run, previous) ? SHUTDOWN_GAP_MS : QUIT_GAP_MS;
    if (previous && run.at - previous.at <= gap) clusters.at(-1)!.push(run);
    else clusters.push([run]);
  }
  return clusters;
}

/** Whether runs whose time of death is unknown belong with the last ones that were closed. */
function endedWith(untimed: EndedRun[], closed: EndedRun[]): boolean {
  const crashed = certainOnes(untimed).filter(({ how }) => how !== "resumed");
  if (crashed.length === 0) return true;
  if (latest(crashed) > latest(closed) + SHUTDOWN_GAP_MS) return false;
  return certainOnes(closed).length > 1 || closed.some(({ at, nextBoot = Infinity }) => nextBoot - at < RESTART_MS);
}

function causeOf(cluster: EndedRun[], later: EndedRun[][]): Cause | undefined {
  const isLastOfItsBoot = (run: EndedRun): boolean => !later.flat().some((other) => foundTogether(other, run));
  if (cluster.some((run) => run.nextBoot && isLastOfItsBoot(run))) return "reboot";
  if (certainOnes(cluster).some(({ how }) => how === "killed")) return "crash";
  return certainOnes(cluster).length > 1 ? "terminal" : undefined;
}
