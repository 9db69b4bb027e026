import { DictionaryError } from "./applescript";
import { findDesktopProgram, macOpenProgram } from "./apps";
import { type Driver, openEach } from "./driver";
import { writeLaunches } from "./launch-scripts";
import { focusScripted, openScripted, sampleScripts, type ScriptedTerminal } from "./scripted-tabs";
import { spawnApp } from "./spawned-app";
import type { Opened, OpenOptions, Tab } from "./terminal";

const app: ScriptedTerminal = {
  name: "Ghostty",
  bundleId: "com.mitchellh.ghostty",
  // Setting `command` instead would leave no prompt afterwards.
  openTab: `
      set tabSettings to new surface configuration
      set initial input of tabSettings to typedLine & linefeed
      if theWindow is missing value then
        set theWindow to new window with configuration tabSettings
      else
        new tab in theWindow with configuration tabSettings
      end if`,
  // Up to 1.3.1 a terminal has no `tty`, and this fails.
  focusTab: `
    repeat with eachTerminal in terminals
      if tty of eachTerminal is wantedTty then
        focus eachTerminal
        activate
        return "focused"
      end if
    end repeat`,
};

const program = (): string | undefined => findDesktopProgram("ghostty", "Ghostty");
const onMac = (): boolean => process.platform === "darwin";

export const ghostty: Driver = {
  id: "ghostty",
  name: app.name,
  processName: /(^|\/)ghostty$/,
  isAvailable: () => program() !== undefined,
  isCurrent: () => process.env.TERM_PROGRAM === "ghostty",
  async open(tabs, options) {
    if (!onMac()) return openWindows(tabs, options, "Outside macOS, Ghostty cannot be asked for tabs.");
    return openScripted(app, tabs, options).catch((error: unknown) => {
      if (!(error instanceof DictionaryError)) throw error;
      return openWindows(tabs, options, "Tabs need Ghostty 1.3 or later.");
    });
  },
  focus: async (tty) => (onMac() ? focusScripted(app, tty) : { focused: false }),
  sampleScripts: () => sampleScripts(app),
};

async function openWindows(tabs: Tab[], options: OpenOptions, why: string): Promise<Opened> {
  const { folder, launches } = writeLaunches(tabs, options);
  // On macOS, the program in the bundle is not meant to start the app.
  const starter = onMac() ? macOpenProgram() : (program() ?? "ghostty");
  const args = onMac() ? ["-n", "-b", app.bundleId, "--args"] : [];
  const failures = await openEach(launches, (launch) =>
    spawnApp(starter, [...args, "-e", "/bin/sh", launch.script], folder, [launch]),
  );
  return { failures, note: tabs.length > 1 ? `Each session has its own window. ${why}` : undefined };
}
