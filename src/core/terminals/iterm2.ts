import { findMacApp } from "./apps";
import type { Driver } from "./driver";
import { focusScripted, openScripted, sampleScripts, type ScriptedTerminal } from "./scripted-tabs";

const app: ScriptedTerminal = {
  name: "iTerm2",
  bundleId: "com.googlecode.iterm2",
  // `current window` is `missing value` when there is none. It can change at any time, so it is read only once.
  openTab: `
      if tabCount is 1 then set theWindow to current window
      if theWindow is missing value then
        set theWindow to (create window with default profile)
        set newSession to current session of theWindow
      else
        tell theWindow to set newTab to (create tab with default profile)
        set newSession to current session of newTab
      end if
      if tabCount is 1 then select theWindow
      tell newSession to write text typedLine`,
  // Selecting a window reorders the windows, which the loop's references count in. So it is selected last.
  focusTab: `
    repeat with eachWindow in windows
      repeat with eachTab in tabs of eachWindow
        repeat with eachSession in sessions of eachTab
          if tty of eachSession is wantedTty then
            select eachSession
            select eachTab
            select eachWindow
            activate
            return "focused"
          end if
        end repeat
      end repeat
    end repeat`,
};

const isCurrent = (): boolean => process.platform === "darwin" && process.env.TERM_PROGRAM === "iTerm.app";

export const iterm2: Driver = {
  id: "iterm2",
  name: app.name,
  processName: /\/(iTerm2|iTermServer[^/]*)$/,
  isAvailable: () => isCurrent() || findMacApp("iTerm") !== undefined,
  isCurrent,
  open: (tabs, options) => openScripted(app, tabs, options),
  focus: (tty) => focusScripted(app, tty),
  sampleScripts: () => sampleScripts(app),
};
