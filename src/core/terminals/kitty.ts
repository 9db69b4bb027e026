import { findDesktopProgram } from "./apps";
import type { Driver } from "./driver";
import { writeLaunchFile } from "./launch-folder";
import { writeLaunches } from "./launch-scripts";
import { relativeCommand, spawnApp } from "./spawned-app";

const program = (): string | undefined => findDesktopProgram("kitty", "kitty");

export const kitty: Driver = {
  id: "kitty",
  name: "kitty",
  processName: /(^|\/)kitty$/,
  isAvailable: () => program() !== undefined,
  isCurrent: () => Boolean(process.env.KITTY_WINDOW_ID),
  // A session file works without remote control, which is off by default.
  async open(tabs, options) {
    const { folder, launches } = writeLaunches(tabs, options);
    const lines = launches.flatMap((launch) => ["new_tab", `cd ${folder}`, `launch ${relativeCommand(launch)}`]);
    const session = writeLaunchFile(folder, "session", lines);
    return { failures: await spawnApp(program() ?? "kitty", ["--session", session], folder, launches) };
  },
};
