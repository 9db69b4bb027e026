import type { Entry } from "./events";

const NONE = -1;
const UNKNOWN = -2;
const TURN_STARTS = new Set(["prompt", "skill", "command", "shell"]);

export interface Branch {
  /** For each line, whether it belongs to a turn that was rewound or left in another tab. */
  abandoned: Uint8Array;
  /** The last line on the branch whose parent was not among the lines; 0 if there is none. */
  lastBreak: number;
}

/** The lines of a transcript as the tree they form. Rewinding leaves the dropped turns in the file. */
export class Chain {
  private readonly indexOf = new Map<string, number>();
  private readonly parents: number[] = [];
  private readonly startsTurn: boolean[] = [];
  /** First lines that replaced all that came before, by a rewind to the very start. */
  private readonly restarts = new Set<number>();
  private readonly silentUserLines = new Set<number>();
  private newest = NONE;
  private namedLeaf?: { index: number; byRewind: boolean };

  /** Gives the line's number, or nothing for one that is outside the chain or repeats an earlier line. */
  add({ uuid, parent, events, role, type }: Entry): number | undefined {
    const [first] = events;
    if (first?.kind === "leaf") return void this.nameLeaf(first.uuid, first.byRewind);
    if (uuid === undefined ? !role : this.indexOf.has(uuid)) return undefined;

    let parentIndex = parent === undefined ? NONE : (this.indexOf.get(parent) ?? UNKNOWN);
    // Old versions hung each command from the session's first caveat line, which is no rewind.
    if ((first?.kind === "shell" || first?.kind === "command") && this.silentUserLines.has(parentIndex))
      parentIndex = this.newest;
    const index = this.parents.push(parentIndex) - 1;
    if (role === "user" && !first) this.silentUserLines.add(index);
    this.startsTurn.push(type !== "attachment" && TURN_STARTS.has(first?.kind ?? ""));
    if (uuid !== undefined) this.indexOf.set(uuid, index);
    // A hook's progress note hangs beside the conversation and is no place to go on from.
    if (type !== "progress") [this.newest, this.namedLeaf] = [index, undefined];
    return index;
  }

  /**
   * The branch that a resume continues. Only a turn that starts off that branch is abandoned, with all that hangs from
   * it: parallel tool calls also leave it, and damage breaks it, and neither may cost a message.
   */
  resolve(): Branch {
    const { namedLeaf } = this;
    let path = this.pathTo(this.newest);
    // A named leaf on the newest line's own path only lags behind, unless a rewind put it there.
    if (namedLeaf && (namedLeaf.byRewind || !path.onPath[namedLeaf.index])) path = this.pathTo(namedLeaf.index);

    const abandoned = new Uint8Array(this.parents.length);
    const restart = Math.max(0, ...[...this.restarts].filter((index) => path.onPath[index]));
    for (const [index, parent] of this.parents.entries()) {
      if (!path.onPath[index] && (index < restart || this.startsTurn[index] || abandoned[parent])) abandoned[index] = 1;
    }
    return { abandoned, lastBreak: path.lastBreak };
  }

  private nameLeaf(uuid: string, byRewind: boolean): void {
    const index = this.indexOf.get(uuid);
    if (index !== undefined) this.namedLeaf = { index, byRewind };
    else if (byRewind && this.parents[this.newest] === NONE && this.startsTurn[this.newest])
      this.restarts.add(this.newest);
  }

  private pathTo(leaf: number): { onPath: Uint8Array; lastBreak: number } {
    const onPath = new Uint8Array(this.parents.length);
    let lastBreak = 0;
    for (let index = leaf; index >= 0;) {
      onPath[index] = 1;
      const parent = this.parents[index]!;
      if (parent === UNKNOWN) lastBreak ||= index;
      index = parent >= 0 ? parent : this.restarts.has(index) ? NONE : index - 1;
    }
    return { onPath, lastBreak };
  }
}
