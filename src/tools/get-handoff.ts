import { makeHandoff } from "../core/recall/hand-over";
import { findByIdPrefix } from "../core/sessions/find";
import { withIndex } from "../raycast/ai/answers";

const BUDGET_TOKENS = 4000;

type Input = {
  /** A sessionId from list-sessions or search-conversations. */
  sessionId: string;
};

/** Tells what a session was asked, what it did and what is still open. */
export default function getHandoffTool({ sessionId }: Input): Promise<string> {
  return withIndex(
    async (index) =>
      (await makeHandoff(index.folders, await findByIdPrefix(index, sessionId), { budget: BUDGET_TOKENS })).text,
  );
}
