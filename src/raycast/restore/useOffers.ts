import { usePromise } from "@raycast/utils";
import { type Offer, readOffers } from "../../core/restore/offers";
import { sampleOpenSessions } from "../../core/restore/sample";
import { listWorkingSets, offerOfWorkingSet } from "../../core/restore/working-sets";
import type { Running } from "../../core/sessions/running";
import { SessionIndex } from "../../core/sessions/session-index";
import { showFailure } from "../feedback";
import { folders } from "../preferences";

export interface Offers {
  /** The newest first. */
  recorded: Offer[];
  saved: Offer[];
  running: Running;
}

async function load(): Promise<Offers> {
  const index = await SessionIndex.open(folders);
  const running = await sampleOpenSessions(index);
  const recorded = await readOffers(index, running);
  const saved: Offer[] = [];
  for (const set of listWorkingSets(folders, index.problems)) saved.push(await offerOfWorkingSet(index, set));
  index.save();
  if (index.problems.size > 0) await showFailure("Something could not be read", [...index.problems].join("\n"));
  return { recorded, saved, running };
}

export function useOffers(): { offers?: Offers; isLoading: boolean; reload(): void } {
  const { data, isLoading, revalidate } = usePromise(load, [], {
    failureToastOptions: { title: "Could not read the sets" },
  });
  return { offers: data, isLoading, reload: revalidate };
}
