// Where a project's memory is, in claude-recap's layout.
import { existsSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join, sep } from "node:path";
import type { Folders } from "../claude/folders";
import { findRepository, linkedWorktrees, projectRootOf } from "../git/repository";
import { namesIn } from "../system/files";
import { isFolderGone } from "../system/paths";

export interface Project {
  /** The folder that stands for it. */
  root: string;
  /** The memory folder to write to. */
  dir: string;
}

export const projectsFolder = (folders: Folders): string => join(folders.memory, "projects");

/** Unlike Claude Code's folder names, this keeps dots, spaces and all else but slashes. */
const idOf = (path: string): string => path.replace(/[/\\]|(?<=^[A-Za-z]):/g, "-");

export const projectAt = (folders: Folders, root: string): Project => ({
  root,
  dir: join(projectsFolder(folders), idOf(root)),
});

/** A folder and those above it, nearest first, short of the home folder. */
function lineage(folder: string): string[] {
  const parent = dirname(folder);
  return parent === dirname(parent) || parent === homedir() || folder === homedir()
    ? [folder]
    : [folder, ...lineage(parent)];
}

const isRepository = (folder: string): boolean => findRepository(folder)?.root === folder;

/** Outside a repository, a folder belongs to the nearest one above it that has a memory. */
export function projectAround(folders: Folders, typed: string): Project {
  const root = projectRootOf(isFolderGone(typed) ? typed : realpathSync.native(typed));
  const candidates = (isRepository(root) ? [root] : lineage(root)).map((folder) => projectAt(folders, folder));
  return candidates.find(({ dir }) => existsSync(dir)) ?? candidates[0]!;
}

/** All the folders that hold a project's memory. claude-recap made one for each subfolder and worktree. */
export function memoryDirsOf(folders: Folders, { root, dir }: Project): string[] {
  const inRepository = isRepository(root);
  const bases = root === homedir() ? [] : [root, ...linkedWorktrees(root)];
  const isPart = (folder: string): boolean =>
    projectRootOf(folder) === root || (!inRepository && !isRepository(projectRootOf(folder)));
  const isBelow = (id: string, base: string): boolean => {
    const rest = id.slice(idOf(base).length + 1);
    return (
      id.startsWith(`${idOf(base)}-`) &&
      (rest.startsWith(".claude-worktrees-") || subfoldersNamed(base, rest).some(isPart))
    );
  };
  const related = new Set([...bases, ...(inRepository ? [] : lineage(root))].map(idOf));
  const ids = namesIn(projectsFolder(folders)).filter(
    (id) => related.has(id) || bases.some((base) => isBelow(id, base)),
  );
  return [...new Set([dir, ...ids.map((id) => join(projectsFolder(folders), id))])];
}

/** Each dash of an id was either a dash or a slash, and only the disk can tell which. */
function subfoldersNamed(base: string, id: string): string[] {
  return [...id.matchAll(/(?<=.)(-|$)/g)].flatMap(({ index }) => {
    const folder = base + sep + id.slice(0, index);
    return isFolderGone(folder) ? [] : index === id.length ? [folder] : subfoldersNamed(folder, id.slice(index + 1));
  });
}
