import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, it } from "vitest";
import { chooseTerminal } from "../../../src/core/terminals/choose";
import { fakeClaude } from "../../support/fake-claude.mjs";
import { needs } from "../../support/programs.mjs";
import { privateTmux } from "../../support/tmux.mjs";
import {
  AWKWARD_NAMES,
  expectedRuns,
  LEAKS,
  leaksIn,
  openOptions,
  runsOf,
  tabsIn,
  useEnvironment,
} from "./fixtures.mjs";

const PATIENCE = { timeout: 15_000 };
const open = (tabs, options) => chooseTerminal("tmux").open(tabs, openOptions(options));

function setUp(options) {
  const claude = fakeClaude(options);
  const tmux = privateTmux(claude.env);
  useEnvironment(tmux.env);
  return { claude, tmux };
}

async function expectShellIn(tmux, window, folderName) {
  const answer = () => {
    tmux.run("send-keys", "-t", window, `printf '<%s>\\n' "$PWD"`, "Enter");
    return tmux.screen(window);
  };
  await expect.poll(answer, { ...PATIENCE, interval: 200 }).toContain(`/${folderName}>`);
}

describe.skipIf(needs("tmux"))("tmux", () => {
  describe.each(["sh", "bash", "zsh", "fish"])("with %s", (shell) => {
    it.skipIf(needs(shell))(
      "finds claude through the profile and runs it in each folder, with nothing inherited",
      async () => {
        const { claude, tmux } = setUp({ shell });
        const inside = tmux.start("main", { ...LEAKS, NODE_ENV: "production", CLAUDE_CODE_USE_BEDROCK: "1" });
        useEnvironment({ ...inside, ...LEAKS, PATH: "/usr/bin:/bin" });
        const tabs = tabsIn(AWKWARD_NAMES);

        expect(await open(tabs)).toEqual({ failures: [] });
        const calls = await claude.waitForCalls(tabs.length);
        expect(runsOf(calls)).toEqual(expectedRuns(tabs));
        expect(calls.flatMap(({ env }) => leaksIn(env))).toEqual([]);
        expect(calls[0].env.NODE_ENV).toBeUndefined();
        expect(calls[0].env.CLAUDE_CODE_USE_BEDROCK).toBe("1");
        expect(tmux.windows().map(({ session }) => session)).toEqual(Array(5).fill("main"));
      },
    );

    it.skipIf(needs(shell)).each(["exit", "C-c"])("leaves a shell in the folder after %s", async (ending) => {
      const { claude, tmux } = setUp({ shell, stay: ending !== "exit" });
      await open(tabsIn(["project"]));
      await claude.waitForCalls(1);
      if (ending !== "exit") tmux.run("send-keys", "-t", "recap:", ending);
      await expectShellIn(tmux, "recap:", "project");
    });

    it.skipIf(needs(shell, "ps"))("does not lose the session to Ctrl-Z", async () => {
      const { claude, tmux } = setUp({ shell, stay: true });
      await open(tabsIn(["project"]));
      const [{ pid }] = await claude.waitForCalls(1);
      const state = () => execFileSync("ps", ["-o", "stat=", "-p", String(pid)], { encoding: "utf8" });
      for (let round = 0; round < 2; round++) {
        tmux.run("send-keys", "-t", "recap:", "C-z");
        // Fish gives a prompt. The others resume it by themselves, and not all of them say so.
        await sleep(200);
        if (shell === "fish") tmux.run("send-keys", "-t", "recap:", "fg", "Enter");
        await expect.poll(state, PATIENCE).toMatch(/^[SR].*\+/);
      }
    });
  });

  it("from outside, starts one session and says how to attach", async () => {
    const { tmux } = setUp();
    expect((await open(tabsIn(["a", "b"]))).note).toContain("tmux attach -t recap");
    await open(tabsIn(["c"]));
    expect(tmux.windows()).toMatchObject([
      { session: "recap", name: "a" },
      { session: "recap", name: "b" },
      { session: "recap", name: "c", active: true },
    ]);
  });

  it("from outside, joins the session that the user is looking at", async () => {
    const { tmux } = setUp();
    tmux.start("work");
    await tmux.attach("work");
    expect((await open(tabsIn(["a"]))).note).toBe("Opened in the attached tmux session work.");
    expect(tmux.windows().at(-1)).toMatchObject({ session: "work", name: "a", active: true });
  });

  it("keeps titles as text", async () => {
    const { tmux } = setUp();
    const titles = ["#{pid} #(true) #S", "ends;", "-t 日本", "a\x1b[31m\nb"];
    await open(tabsIn(["a", "b", "c", "d"]).map((tab, index) => ({ ...tab, title: titles[index] })));
    expect(tmux.windows().map(({ name }) => name)).toEqual([...titles.slice(0, 3), "a [31m b"]);
  });

  it("reports a folder that is gone and opens the rest", async () => {
    const { claude } = setUp();
    const [gone, kept] = tabsIn(["gone", "kept"]);
    fs.rmdirSync(gone.command.folder);
    expect((await open([gone, kept])).failures).toEqual([{ tab: gone, reason: expect.stringContaining("is gone") }]);
    expect(runsOf(await claude.waitForCalls(1))).toEqual(expectedRuns([kept]));
  });

  it("uses the command's store, whichever the profile names", async () => {
    const { claude } = setUp();
    fs.appendFileSync(path.join(claude.home, ".bash_profile"), "export CLAUDE_CONFIG_DIR=/profile NODE_ENV=mine\n");
    const [usual, other] = tabsIn(["usual", "other"]);
    other.command.env = { CLAUDE_CONFIG_DIR: "/other store" };
    await open([usual, other]);
    const seen = (await claude.waitForCalls(2)).map(({ args, env }) => [args[1], env.CLAUDE_CONFIG_DIR, env.NODE_ENV]);
    expect(seen.sort()).toEqual([
      ["id-0", undefined, "mine"],
      ["id-1", "/other store", "mine"],
    ]);
  });

  it("honours an alias", async () => {
    const { claude } = setUp();
    fs.appendFileSync(path.join(claude.home, ".bash_profile"), "alias claude='claude --aliased'\n");
    await open(tabsIn(["a"]));
    expect((await claude.waitForCalls(1))[0].args).toEqual(["--aliased", "-r", "id-0"]);
  });

  it("falls back on the claude that Recap can see when the profile drops it from PATH", async () => {
    const { claude } = setUp();
    fs.writeFileSync(path.join(claude.home, ".bash_profile"), `export PATH=${claude.home}\n`);
    await open(tabsIn(["a"]));
    expect((await claude.waitForCalls(1))[0].args).toEqual(["-r", "id-0"]);
  });

  it("prints the folder and the command when debugging", async () => {
    const { tmux } = setUp();
    const [tab] = tabsIn(["a"]);
    await open([tab], { debug: true });
    await expect.poll(() => tmux.screen("recap:"), PATIENCE).toContain(`cd ${tab.command.folder} && claude -r id-0`);
  });
});
