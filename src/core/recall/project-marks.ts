import { inProjectAt } from "../sessions/find";
import { listSessions } from "../sessions/list";
import type { SessionIndex } from "../sessions/session-index";
import { legacyMarks } from "./legacy-marks";
import { type Mark, readMarks } from "./marks";

/** A project's checkpoints and tags, session-recall's included, oldest first. */
export async function projectMarks(index: SessionIndex, root: string): Promise<Mark[]> {
  const { sessions } = await listSessions(index, { tests: [inProjectAt(root)], includeHidden: true });
  const ids = new Set(sessions.map(({ id }) => id));
  const marks = readMarks(index.folders, index.problems).filter(
    ({ project, sessionId }) => project === root || ids.has(sessionId),
  );
  for (const session of sessions) {
    marks.push(...(await legacyMarks(session).catch((error) => (index.report(session.file, error), []))));
  }
  return marks.sort((a, b) => a.at - b.at);
}
