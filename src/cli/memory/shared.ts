import { type Folders, resolveFolders } from "../../core/claude/folders";
import { memoryDirsOf, type Project, projectAround } from "../../core/memory/project";
import { absolutePath } from "../../core/system/paths";
import type { Flags } from "../manual";

export const PROJECT_FLAG = {
  project: { value: "FOLDER", help: "Whose memory (default the current folder's project)" },
} as const satisfies Flags;

export function memoryOf(values: { project?: string }): { folders: Folders; project: Project; dirs: string[] } {
  const folders = resolveFolders();
  const project = projectAround(folders, absolutePath(values.project ?? "."));
  return { folders, project, dirs: memoryDirsOf(folders, project) };
}
