// Nodes are `{ type, props, children }`, with the types that api/components.mjs gives them.

export const childrenOf = (node) => node?.children ?? [];

export const childOf = (node, type) => childrenOf(node).find((child) => child.type === type);

/** The nodes of a type at any depth, without looking inside a match. */
export const findAll = (node, type) =>
  childrenOf(node).flatMap((child) => (child.type === type ? [child] : findAll(child, type)));

/** A title may be `{ value, tooltip }`. */
export const textOf = (title) => (typeof title === "object" ? title?.value : title);

/** Finds by any of the names that `namesOf` gives, or throws with the choices. */
export function pick(candidates, wanted, what, namesOf) {
  const found = candidates.find((candidate) => namesOf(candidate).includes(wanted));
  if (found) return found;
  const choices = candidates.flatMap((candidate) => namesOf(candidate)[0] ?? []).slice(0, 40);
  throw new Error(`There is no ${what} ${JSON.stringify(wanted)}, only: ${JSON.stringify(choices)}`);
}

export function assertUnique(values, complain) {
  const seen = new Set();
  for (const value of values.filter((candidate) => candidate !== undefined)) {
    if (seen.has(value)) throw new Error(complain(value));
    seen.add(value);
  }
}
