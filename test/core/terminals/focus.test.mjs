import path from "node:path";
import { describe, expect, it } from "vitest";
import { chooseTerminal } from "../../../src/core/terminals/choose";
import { focusProcess } from "../../../src/core/terminals/focus";
import { fakeClaude } from "../../support/fake-claude.mjs";
import { needs, recordingProgram } from "../../support/programs.mjs";
import { privateTmux } from "../../support/tmux.mjs";
import { fakeMac, openOptions, tabsIn, useEnvironment } from "./fixtures.mjs";

describe.skipIf(needs("tmux", "ps"))("in tmux", () => {
  async function secondOfTwo() {
    const claude = fakeClaude({ stay: true });
    const tmux = privateTmux(claude.env);
    useEnvironment(tmux.env);
    await chooseTerminal("tmux").open(tabsIn(["a", "b"]), openOptions());
    return { tmux, pid: (await claude.waitForCalls(2)).find(({ args }) => args[1] === "id-1").pid };
  }

  it("switches the user's client to the window", async () => {
    const { tmux, pid } = await secondOfTwo();
    useEnvironment(tmux.start("work"));
    await tmux.attach("work");
    expect((await focusProcess(pid)).focused).toBe(true);
    expect(tmux.run("list-clients", "-F", "#{session_name} #{window_name}")).toBe("recap b");
  });

  it("says how to attach when no client shows it", async () => {
    const { pid } = await secondOfTwo();
    expect(await focusProcess(pid)).toEqual({
      focused: false,
      where: "window 1 of tmux session recap (tmux attach -t recap)",
    });
  });
});

describe("on a Mac", () => {
  function under(app, options) {
    const mac = fakeMac(options);
    const table = `  1   0 ??       /sbin/launchd\n 10   1 ??       ${app}\n 20  10 ttys004  login\n 30  20 ttys004  claude\n 40  10 ??       claude`;
    recordingProgram(mac.claude.bin, "ps", `console.log(${JSON.stringify(table)})`);
    return mac;
  }

  it.each([
    ["iTerm2", "/Users/a/Library/Application Support/iTerm2/iTermServer-3.5.0", "com.googlecode.iterm2"],
    ["Terminal", "/System/Applications/Utilities/Terminal.app/Contents/MacOS/Terminal", "com.apple.Terminal"],
    ["Ghostty", "/Applications/Ghostty.app/Contents/MacOS/ghostty", "com.mitchellh.ghostty"],
  ])("asks %s for the tty, and only if it is running", async (name, app, bundleId) => {
    const mac = under(app, { stdout: "focused" });
    expect(await focusProcess(30)).toEqual({ focused: true, where: `ttys004 in ${name}` });
    expect(mac.scripts().map((script) => script.split("\n").slice(0, 2))).toEqual([
      ['set wantedTty to "/dev/ttys004"', `if application id "${bundleId}" is running then`],
    ]);
    expect(mac.opens()).toEqual([]);
  });

  it("activates WezTerm's pane and raises the app", async () => {
    const mac = under("/Applications/WezTerm.app/Contents/MacOS/wezterm-gui", { apps: ["WezTerm"] });
    const panes = JSON.stringify([
      { pane_id: 1, tty_name: "/dev/ttys003" },
      { pane_id: 2, tty_name: "/dev/ttys004" },
    ]);
    const calls = recordingProgram(
      path.join(mac.claude.home, "Applications/WezTerm.app/Contents/MacOS"),
      "wezterm",
      `console.log('${panes}')`,
    );
    expect((await focusProcess(30)).focused).toBe(true);
    expect(calls().at(-1).args.slice(2)).toEqual(["activate-pane", "--pane-id", "2"]);
    expect(mac.opens()[0].args).toEqual(["-b", "com.github.wez.wezterm"]);
  });

  it("says where a process runs when its app cannot be driven", async () => {
    const mac = under("/Applications/Warp.app/Contents/MacOS/stable");
    expect(await focusProcess(30)).toEqual({ focused: false, where: "ttys004 in Warp" });
    expect(await focusProcess(40)).toEqual({ focused: false, where: "process 40 in Warp" });
    expect(await focusProcess(50)).toEqual({ focused: false, where: "process 50" });
    expect(mac.scripts()).toEqual([]);
  });

  it("passes on a refused permission", async () => {
    under("/Applications/iTerm.app/Contents/MacOS/iTerm2", { stderr: "Not authorized. (-1743)" });
    expect(await focusProcess(30)).toEqual({
      focused: false,
      where: "ttys004 in iTerm2",
      problem: expect.stringContaining("Automation"),
    });
  });
});
