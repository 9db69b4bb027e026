import { dayAndTime } from "../sessions/days";
import type { Host, Running } from "../sessions/running";
import type { SessionIndex } from "../sessions/session-index";
import { WEEK } from "../system/durations";
import { examineUnrecordedPast, guessFromLastDay } from "./guess";
import { type Plan, planRestore, type Source } from "./plan";
import { CAUSE_LABELS, type Member, type OpenSet, readOpenSets } from "./was-open";

/** A set as a front end shows it. */
export interface Offer {
  title: string;
  plan: Plan;
  /** Sessions of the plan that did not run in a terminal. They open only if the user ticks them. */
  unticked: Map<string, Host>;
  dismiss?(): void;
}

async function offerOf(index: SessionIndex, source: Source, title: string, members: Member[]): Promise<Offer> {
  const plan = await planRestore(index.folders, source, members);
  const elsewhere = members.filter(
    ({ host, session }) => host !== "terminal" && session && plan.open.includes(session),
  );
  return { title, plan, unticked: new Map(elsewhere.map(({ sessionId, host }) => [sessionId, host])) };
}

async function offerOfSet(index: SessionIndex, { cause, at, guess, members, dismiss }: OpenSet): Promise<Offer> {
  const title = `${CAUSE_LABELS[cause]} (${dayAndTime(at)})${guess ? ", a guess" : ""}`;
  return { ...(await offerOf(index, guess ? "guess" : "was-open", title, members)), dismiss };
}

/** The plan that runs when the user changes no tick. */
export function tickedPlan({ plan, unticked }: Offer): Plan {
  return { ...plan, open: plan.open.filter(({ id }) => !unticked.has(id)) };
}

/** The newest set, then the earlier ones that still hold something to open. Take a sample first. */
export async function readOffers(index: SessionIndex, running: Running): Promise<Offer[]> {
  await examineUnrecordedPast(index, running);
  const offers: Offer[] = [];
  for (const set of await readOpenSets(index)) {
    const offer = await offerOfSet(index, set);
    if (offers.length === 0 || offer.plan.open.length > 0) offers.push(offer);
  }
  const lastDay = offers.length === 0 ? await guessFromLastDay(index) : [];
  return lastDay.length > 0 ? [await offerOf(index, "guess", "Active in the last 24 hours, a guess", lastDay)] : offers;
}

/** The set worth mentioning unasked: recorded, fresh, and not yet restored. */
export async function readWaitingOffer(index: SessionIndex): Promise<Offer | undefined> {
  const [set] = await readOpenSets(index);
  if (!set || set.guess || Date.now() - set.noticedAt > WEEK) return undefined;
  const offer = await offerOfSet(index, set);
  return tickedPlan(offer).open.length > 0 ? offer : undefined;
}
