import { findDesktopProgram } from "./apps";
import type { Driver } from "./driver";
import { writeLaunches } from "./launch-scripts";
import { relativeCommand, spawnApp } from "./spawned-app";

const program = (): string | undefined => findDesktopProgram("gnome-terminal");

export const gnomeTerminal: Driver = {
  id: "gnome-terminal",
  name: "GNOME Terminal",
  processName: /^gnome-terminal/,
  isAvailable: () => program() !== undefined,
  isCurrent: () => Boolean(process.env.GNOME_TERMINAL_SCREEN),
  async open(tabs, options) {
    const { folder, launches } = writeLaunches(tabs, options);
    // --command is deprecated, but its successor takes one command per call, and each call opens a window.
    const args = launches.flatMap((launch, index) => [
      index === 0 ? "--window" : "--tab",
      `--working-directory=${folder}`,
      `--command=${relativeCommand(launch)}`,
    ]);
    return { failures: await spawnApp(program() ?? "gnome-terminal", args, folder, launches) };
  },
};
