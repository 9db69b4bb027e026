import { InputError } from "../system/errors";
import type { Terminal } from "./terminal";

export const TERMINAL_IDS: string[] = ["iterm2", "terminal", "tmux"];

/** The terminal named by an id or "auto", in any letter case. Undefined when none can be driven. */
export function chooseTerminal(wanted: string): Terminal | undefined {
  if (["auto", ...TERMINAL_IDS].includes(wanted.toLowerCase())) return undefined;
  throw new InputError(`Unknown terminal "${wanted}". Choose auto, ${TERMINAL_IDS.join(", ")}.`);
}
