import { AUTOMATION_REFUSED, AUTOMATION_SETTING } from "./applescript";
import type { Driver } from "./driver";
import { focusScripted, openScripted, sampleScripts, type ScriptedTerminal } from "./scripted-tabs";

// Our own error number, from the range that AppleScript leaves to scripts.
const NO_NEW_TAB = 9001;
const KEYSTROKES_REFUSED = [1002, -1719, -25211];

const app: ScriptedTerminal = {
  name: "Terminal",
  bundleId: "com.apple.Terminal",
  // Terminal has no command for a new tab, so this presses ⌘T: only while Terminal is in front, and it types only
  // into a tab whose tty did not exist before. After one failure every further session gets a window.
  openTab: `
      set newTab to missing value
      if theWindow is not missing value and tabProblem is missing value then
        set tabProblem to ${NO_NEW_TAB}
        try
          set knownTtys to (get tty of every tab of every window) as text
          set index of theWindow to 1
          activate
          repeat 30 times
            if frontmost then exit repeat
            delay 0.1
          end repeat
          if frontmost then
            try
              tell application "System Events" to keystroke "t" using command down
            on error number errorNumber
              set tabProblem to errorNumber
              error number errorNumber
            end try
            repeat 40 times
              set frontTab to selected tab of front window
              set frontTty to (get tty of frontTab) as text
              if frontTty starts with "/dev/" and knownTtys does not contain frontTty then
                set newTab to frontTab
                set tabProblem to missing value
                exit repeat
              end if
              delay 0.1
            end repeat
          end if
        end try
      end if
      if newTab is missing value then
        do script typedLine
      else
        do script typedLine in newTab
      end if
      try
        set theWindow to window id (get id of front window)
      end try`,
  // Settings and inspector windows have no tabs, and asking for them is an error.
  focusTab: `
    repeat with eachWindow in (get every window)
      try
        repeat with eachTab in (get every tab of eachWindow)
          if tty of eachTab is wantedTty then
            set selected of eachTab to true
            set miniaturized of eachWindow to false
            set index of eachWindow to 1
            activate
            return "focused"
          end if
        end repeat
      end try
    end repeat`,
  explainTabProblem(code) {
    const allow = (what: string): string =>
      `Terminal opened windows. For tabs, open ${what} Raycast, or the terminal that runs recap.`;
    if (code === AUTOMATION_REFUSED) return allow(`${AUTOMATION_SETTING} and turn on System Events under`);
    if (KEYSTROKES_REFUSED.includes(code))
      return allow("System Settings > Privacy & Security > Accessibility and turn on");
    return "Terminal opened windows, because ⌘T gave no new tab. For tabs, leave Terminal in front while they open.";
  },
};

export const appleTerminal: Driver = {
  id: "terminal",
  name: app.name,
  processName: /\/Terminal\.app\//,
  isAvailable: () => process.platform === "darwin",
  isCurrent: () => process.env.TERM_PROGRAM === "Apple_Terminal",
  open: (tabs, options) => openScripted(app, tabs, options),
  focus: (tty) => focusScripted(app, tty),
  sampleScripts: () => sampleScripts(app),
};
