// Terminals that cannot be installed for the tests. A stand-in records the calls and runs the tab's script.
import { describe, expect, it } from "vitest";
import { chooseTerminal } from "../../../src/core/terminals/choose";
import { fakeClaude } from "../../support/fake-claude.mjs";
import { recordingProgram } from "../../support/programs.mjs";
import {
  expectedRuns,
  fakeMac,
  openOptions,
  RUN_LAUNCH,
  runsOf,
  tabsIn,
  typedLinesOf,
  useEnvironment,
  usePlatform,
} from "./fixtures.mjs";

function onLinux(program, behaviour) {
  const claude = fakeClaude();
  const calls = recordingProgram(claude.bin, program, behaviour);
  usePlatform("linux");
  useEnvironment({ ...claude.env, DISPLAY: "none" });
  return { claude, calls: () => calls().map(({ args }) => args.join(" ").replace(/sh .*\//, "sh ")) };
}

describe("WezTerm", () => {
  it("adds tabs to its new window, and goes on after one that fails", async () => {
    const refuseSecond = 'if (args.at(-1).endsWith("2.sh")) { console.error("no room"); process.exit(1); }';
    const { claude, calls } = onLinux("wezterm", `${refuseSecond} ${RUN_LAUNCH} console.log(7);`);
    const tabs = tabsIn(["a", "b", "c"]);
    const { failures } = await chooseTerminal("wezterm").open(tabs, openOptions());

    expect(failures).toEqual([{ tab: tabs[1], reason: "wezterm failed: no room" }]);
    expect(runsOf(claude.calls())).toEqual(expectedRuns([tabs[0], tabs[2]]));
    expect(calls()).toEqual([
      "cli --no-auto-start spawn --new-window -- /bin/sh 1.sh",
      "cli --no-auto-start spawn --pane-id 7 -- /bin/sh 2.sh",
      "cli --no-auto-start spawn --pane-id 7 -- /bin/sh 3.sh",
    ]);
  });

  it("starts the app when it is not running", async () => {
    const { calls } = onLinux(
      "wezterm",
      `if (args.includes("--new-window")) process.exit(1);
      if (args.includes("list")) console.log('[{"pane_id":0}]'); else ${RUN_LAUNCH}`,
    );
    expect(await chooseTerminal("wezterm").open(tabsIn(["a", "b"]), openOptions())).toEqual({ failures: [] });
    expect(calls().slice(1)).toEqual([
      "start -- /bin/sh 1.sh",
      "cli --no-auto-start list --format json",
      "cli --no-auto-start spawn --pane-id 0 -- /bin/sh 2.sh",
    ]);
  });
});

describe("Ghostty", () => {
  const open = (tabs) => chooseTerminal("ghostty").open(tabs, openOptions());

  it("gets tabs through AppleScript", async () => {
    const mac = fakeMac();
    expect(await open(tabsIn(["a", "b"]))).toEqual({ failures: [] });
    expect(mac.scripts()[0]).toContain('tell application id "com.mitchellh.ghostty"');
    expect(typedLinesOf(mac.scripts()[0])).toEqual([
      expect.stringMatching(/a && claude -r id-0$/),
      expect.stringMatching(/b && claude -r id-1$/),
    ]);
  });

  it("gets windows when it is too old for AppleScript", async () => {
    const mac = fakeMac({ stderr: "syntax error (-2741)", onOpen: `if (args.includes("-e")) ${RUN_LAUNCH}` });
    const tabs = tabsIn(["a", "b"]);
    expect(await open(tabs)).toEqual({ failures: [], note: expect.stringContaining("Ghostty 1.3") });
    expect(runsOf(await mac.claude.waitForCalls(2))).toEqual(expectedRuns(tabs));
  });

  it("gets windows on Linux", async () => {
    const { claude, calls } = onLinux("ghostty", RUN_LAUNCH);
    expect((await open(tabsIn(["a", "b"]))).note).toContain("its own window");
    await claude.waitForCalls(2);
    expect(calls()).toEqual(["-e /bin/sh 1.sh", "-e /bin/sh 2.sh"]);
  });
});
