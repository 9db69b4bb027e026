import type { SessionTest } from "./filter";
import { byNewest, type Session } from "./session";
import { type SessionIndex, toSession } from "./session-index";

export interface ListOptions {
  limit?: number;
  since?: number;
  includeHidden?: boolean;
  tests?: SessionTest[];
  /** Asked last, since it reads the transcript. */
  slowTest?(session: Session): Promise<boolean>;
}

export interface Listing {
  sessions: Session[];
  /** How many hidden sessions were passed over on the way. */
  hidden: number;
}

export async function listSessions(index: SessionIndex, options: ListOptions = {}): Promise<Listing> {
  const { limit = Infinity, since, includeHidden = false, tests = [], slowTest } = options;
  const listing: Listing = { sessions: [], hidden: 0 };
  reading: for await (const batch of index.newestFirst({ since })) {
    for (const indexed of batch) {
      const session = toSession(indexed);
      if (!tests.every((test) => test(session))) continue;
      if (slowTest && !(await slowTest(session))) continue;
      if (session.hidden && !includeHidden) listing.hidden++;
      else if (listing.sessions.push(session) >= limit) break reading;
    }
  }
  listing.sessions.sort(byNewest);
  return listing;
}
