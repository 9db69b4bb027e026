import { callingSessionId } from "../../core/claude/session-id";
import { findByIdPrefix, latestInProject, projectRootAround } from "../../core/sessions/find";
import type { Session } from "../../core/sessions/session";
import { requireStore, withIndex } from "../with-index";

export function subjectsFromIndex(
  values: { "config-dir"?: string[] },
  {
    named,
    count = 1,
    allProjects,
    prefersCaller,
  }: { named?: string; count?: number; allProjects?: boolean; prefersCaller?: boolean },
  folder?: string,
): Promise<Session[]> {
  return withIndex(values, async (index) => {
    requireStore(index);
    if (named !== undefined && folder === undefined) return [await findByIdPrefix(index, named)];
    const caller = prefersCaller && named === undefined ? await index.find(callingSessionId() ?? "") : undefined;
    return caller
      ? [caller]
      : latestInProject(index, allProjects ? undefined : projectRootAround(index, folder ?? process.cwd()), count);
  });
}
