export const DEFAULT_LIMIT = 15;

export function check(isRight, complaint) {
  if (!isRight) throw new Error(`wrong answer: ${complaint}`);
}

export const idsOf = (rows) => rows.map(({ sessionId }) => sessionId);

export const sessionIdIn = (text) => text?.match(/[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}/g)?.at(-1);

/** `found` is `count` different sessions out of `expected`, in any order; all of them unless told. */
export function checkAmong(found, expected, count = Infinity) {
  const allowed = new Set(expected);
  const stranger = found.findIndex((id) => !allowed.has(id));
  check(stranger < 0, `${found[stranger]} does not belong`);
  check(new Set(found).size === found.length, "a session is there twice");
  const wanted = Math.min(count, allowed.size);
  check(found.length === wanted, `${found.length} sessions instead of ${wanted}`);
}

export function checkIncludes(found, expected) {
  const present = new Set(found);
  const missing = expected.find((id) => !present.has(id));
  check(!missing, `${missing} is missing`);
}

/** `found` is the newest `count` sessions, in order. Two that ended in the same millisecond may change places. */
export function checkNewest(found, { sessions, ids }, count) {
  checkAmong(found, ids, count);
  const endOf = new Map(sessions.map(({ id, lastActive }) => [id, lastActive]));
  const misplaced = found.findIndex((id, index) => endOf.get(id) !== sessions[index].lastActive);
  check(misplaced < 0, `row ${misplaced + 1} is ${found[misplaced]} instead of ${ids[misplaced]}`);
}

/** Enough of a text to know it by, however a program wraps, cuts or escapes the rest. */
export const openingOf = (text) => text.match(/^[\w ]{1,40}/)[0].trimEnd();

export function checkMentions(output, texts) {
  const missing = texts.map(openingOf).find((opening) => !output.includes(opening));
  check(!missing, `"${missing}" is missing`);
}
