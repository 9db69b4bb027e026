import { shortModelName } from "../claude/models";
import { resumeLine } from "../claude/resume-command";
import type { Speaker } from "../transcript/events";
import { type CatalogRow, lastActiveIn, storedIn, titleIn } from "./catalog";

const WORKTREE = /^(.+)[/\\]\.claude[/\\]worktrees[/\\]([^/\\]+)/;

export interface Session {
  id: string;
  configDir: string;
  file: string;
  /** When the transcript was last written to, which need not have been activity. */
  fileDate: number;
  fileSize: number;
  /** Where it resumes. */
  projectPath: string;
  lastActive: number;
  title: string;
  branch: string | null;
  modelId: string | null;
  turns: number;
  firstPrompt: string | null;
  lastMessage: string | null;
  lastSpeaker: Speaker | null;
  awaySummary: string | null;
  interrupted: boolean;
  /** Its last process ended in good order. */
  closed: boolean;
  entrypoint?: string;
  /** Why listings leave it out unless asked. */
  hidden: "headless" | "empty" | null;
}

export type Whereabouts = Pick<Session, "id" | "configDir" | "file" | "fileDate">;

export function sessionOf(row: CatalogRow, whereabouts: Whereabouts, siblingCwd?: string): Session {
  const { digest, replyCount, bookmark } = storedIn(row);
  return {
    id: whereabouts.id,
    configDir: whereabouts.configDir,
    file: whereabouts.file,
    fileDate: whereabouts.fileDate,
    fileSize: bookmark.size,
    projectPath: digest.relocatedCwd || digest.homeCwd || siblingCwd || digest.firstCwd || "",
    lastActive: lastActiveIn(row),
    title: titleIn(row),
    branch: digest.branch && digest.branch !== "HEAD" ? digest.branch : null,
    modelId: digest.model ?? null,
    turns: digest.prompts + replyCount,
    firstPrompt: digest.firstPrompt ?? null,
    lastMessage: digest.lastMessage ?? null,
    lastSpeaker: digest.lastSpeaker ?? null,
    awaySummary: digest.awaySummary ?? null,
    interrupted: digest.interrupted === true,
    closed: digest.closed === true,
    entrypoint: digest.entrypoint,
    hidden: !digest.lastSpeaker ? "empty" : digest.byHand ? null : "headless",
  };
}

export const SPEAKER_NAMES: Record<Speaker, string> = { user: "You", assistant: "Claude" };

export function whereItStopped({ lastSpeaker, lastMessage }: Session): string {
  return lastSpeaker ? `${SPEAKER_NAMES[lastSpeaker]}: ${lastMessage}` : "";
}

export const shortId = (id: string): string => id.slice(0, 8);

export const byNewest = (a: Pick<Session, "id" | "lastActive">, b: Pick<Session, "id" | "lastActive">): number =>
  b.lastActive - a.lastActive || (a.id < b.id ? -1 : 1);

export interface Project {
  /** The same for a repository and the worktrees that Claude Code makes in it. */
  path: string;
  name: string;
  worktree?: string;
}

export function projectOf(projectPath: string): Project {
  const [, repository, worktree] = WORKTREE.exec(projectPath) ?? [];
  const path = (repository ?? projectPath).replace(/^[a-z]:/, (drive) => drive.toUpperCase());
  return { path, name: /([^/\\]+)[/\\]*$/.exec(path)?.[1] ?? (path || "(unknown folder)"), worktree };
}

export function groupByFolder<Item extends Pick<Session, "projectPath">>(items: Item[]): Map<string, Item[]> {
  const groups = new Map<string, Item[]>();
  for (const item of items) if (!groups.get(item.projectPath)?.push(item)) groups.set(item.projectPath, [item]);
  return groups;
}

/** The row that `--json` prints. Other programs rely on these names. */
export function sessionJson(session: Session, flags: string[] = []): Record<string, unknown> {
  return {
    sessionId: session.id,
    projectPath: session.projectPath,
    lastActive: new Date(session.lastActive).toISOString(),
    summary: session.title,
    turns: session.turns,
    branch: session.branch,
    model: session.modelId && shortModelName(session.modelId),
    modelId: session.modelId,
    lastMessage: session.lastMessage,
    lastSpeaker: session.lastSpeaker,
    resume: resumeLine(session, flags),
  };
}
