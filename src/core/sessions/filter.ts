import { absolutePath, shortPath } from "../system/paths";
import { fold } from "../system/text";
import type { Session } from "./session";

export type SessionTest = (session: Session) => boolean;

const withoutPunctuation = (text: string): string => fold(text).replace(/[^\p{L}\p{N}]/gu, "-");

/** Part of a project's path, where `my_app` also finds `my-app`; or `.`, `..` or `~/x` for a folder and all below it. */
export function inProject(typed: string): SessionTest {
  if (/^(\.\.?|~)($|[/\\])/.test(typed)) {
    const folder = absolutePath(typed);
    return ({ projectPath }) => `${projectPath}/`.startsWith(`${folder}/`);
  }
  const wanted = withoutPunctuation(typed.trim());
  return ({ projectPath }) => withoutPunctuation(projectPath).includes(wanted);
}

const labels = new WeakMap<Session, string>();

function labelOf(session: Session): string {
  let label = labels.get(session);
  if (label === undefined) {
    label = fold([session.title, shortPath(session.projectPath), session.branch].join("\n"));
    labels.set(session, label);
  }
  return label;
}

/** Every word, in any order, somewhere in the title, project or branch, or at the start of the id. */
export function hasWords(typed: string): SessionTest {
  const words = fold(typed).split(/\s+/).filter(Boolean);
  // Short words such as "add" or "42" would find ids by chance.
  const isInId = (word: string, id: string): boolean =>
    word.length >= 8 ? id.includes(word) : word.length >= 4 && id.startsWith(word);
  return (session) => words.every((word) => labelOf(session).includes(word) || isInId(word, session.id));
}
