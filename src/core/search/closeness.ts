import { messageStart } from "./said-text";

const NEAR_BYTES = 80;

export const SCATTERED = 0;
const IN_ONE_MESSAGE = 1;
export const NEAR = 2;

export interface Closeness {
  /** How close together all the terms come. */
  tier: number;
  /** The best place to show. */
  position: number;
  /** Which terms the text has at all. */
  found: boolean[];
}

/** Nothing if the text has none of the terms. */
export function closenessIn(text: Buffer, terms: Buffer[]): Closeness | undefined {
  const firsts = terms.map((term) => text.indexOf(term));
  const found = firsts.map((position) => position >= 0);
  if (!found.includes(true)) return undefined;

  const together = found.includes(false) ? -1 : leapfrog(text, terms, firsts, (last) => messageStart(text, last));
  if (together < 0) return { tier: SCATTERED, position: firsts[found.indexOf(true)]!, found };

  const reach = NEAR_BYTES + terms.reduce((sum, term) => sum + term.length, 0);
  const near = leapfrog(text, terms, firsts, (last) => Math.max(last - reach, messageStart(text, last)));
  return near < 0 ? { tier: IN_ONE_MESSAGE, position: together, found } : { tier: NEAR, position: near, found };
}

/** Moves each term up to the window that ends at the foremost one, until all are inside it. -1 if they never are. */
function leapfrog(text: Buffer, terms: Buffer[], firsts: number[], windowStart: (last: number) => number): number {
  for (let positions = firsts; !positions.includes(-1);) {
    const start = windowStart(Math.max(...positions));
    if (Math.min(...positions) >= start) return Math.min(...positions);
    positions = positions.map((position, index) => (position >= start ? position : text.indexOf(terms[index]!, start)));
  }
  return -1;
}
