import { appleTerminal } from "./apple-terminal";
import type { Driver } from "./driver";
import { iterm2 } from "./iterm2";
import { tmux } from "./tmux";

/** The best first: a terminal that the user installed, then the system's own, then tmux, which shows no window. */
export const DRIVERS: Driver[] = [iterm2, appleTerminal, tmux];
