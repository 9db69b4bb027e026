import { beforeEach, describe, expect, it, vi } from "vitest";
import { ago, CLI, DAY, HOUR, idsOf } from "../support/home.mjs";
import { Machine, rebootWithTwelveOpen } from "../support/machine.mjs";
import { needs } from "../support/programs.mjs";
import { foldersById, withTabs } from "../support/tabs.mjs";

const RESTORE = ["restore", "--terminal", "tmux"];

let machine;
beforeEach(() => void (machine = new Machine()));

const chosen = (...args) => machine.json("restore", "--dry-run", ...args).open.map((row) => row.summary);
const spokenAgo = (project, span, title) => machine.session({ project, at: ago(span) }).exchange(title);

describe("claude-resume's flags", () => {
  beforeEach(() => {
    for (const hours of [1, 2, 3, 4]) spokenAgo("a", hours * HOUR, `a${hours}`);
    machine.session({ cwd: "/gone", at: ago(5 * HOUR) }).exchange("gone");
    spokenAgo("b", 6 * HOUR, "b");
    spokenAgo("c", 3 * DAY, "c");
    spokenAgo("d", 40 * DAY, "d");
  });

  it.each([
    [
      ["--since", "2.5"],
      ["a1", "a2"],
    ],
    [
      ["--since", "4D"],
      ["a1", "a2", "a3", "b", "c"],
    ],
    [
      ["--limit", "2", "--per-dir", "1"],
      ["a1", "b"],
    ],
    [
      ["--per-dir", "1", "--list"],
      ["a1", "b", "c"],
    ],
    [
      ["--all-time", "--per-dir", "1", "--safe"],
      ["a1", "b", "c", "d"],
    ],
    [
      ["--since", "0", "--limit", "1"],
      ["a1", "a2", "a3"],
    ],
    [[], ["a1", "a2", "a3", "a4", "b"]],
  ])("%j choose %j", (args, titles) => expect(chosen(...args)).toEqual(titles));

  it("reads chatsPerDir however the file was saved, and names a fault in it", () => {
    machine.write(".claude-resume.json", '\ufeff{\r\n\t"chatsPerDir" : 2\r\n}\r\n');
    expect(chosen("--limit", "1")).toEqual(["a1", "a2"]);
    expect(machine.output(["restore", "--config"])).toContain("chatsPerDir: 2");
    machine.write(".claude-resume.json", '{ "chatsPerDir": -1 }');
    expect(machine.recap("restore", "--limit", "1")).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("chatsPerDir"),
    });
  });

  it("never bypass permissions", () => {
    expect(machine.output(["restore", "--since", "9", "-n"])).not.toContain("dangerously");
    expect(machine.recap("restore", "--safe", "--claude-flags", "--dangerously-skip-permissions").status).toBe(2);
  });
});

describe.skipIf(needs("tmux"))("opening", () => {
  it("brings back twelve of twelve once, however many restores run", async () => {
    const { resumed, tmux } = withTabs(machine, { stay: true });
    const twelve = await rebootWithTwelveOpen(machine);
    expect(machine.run(RESTORE)).toMatchObject({ status: 2, stdout: expect.stringContaining("Task 11") });

    await Promise.all([1, 2, 3].map(() => machine.start([...RESTORE, "--yes"])));
    expect(await resumed(12)).toEqual(foldersById(twelve));
    expect(machine.run([...RESTORE, "--yes"]).stderr).toContain("Nothing to open");
    expect(tmux.windows()).toHaveLength(12);
  });

  it("--pick reads numbers without a terminal", async () => {
    const { resumed } = withTabs(machine);
    const sessions = [1, 2, 3].map((hours) => spokenAgo("a", hours * HOUR, "Hi"));
    machine.output([...RESTORE, "--pick"], { input: "1, 3\n" });
    expect(await resumed(2)).toEqual(foldersById([sessions[0], sessions[2]]));
  });

  it("--pick is a folding tree in a terminal", async () => {
    const { resumed, tmux } = withTabs(machine);
    const sessions = ["a", "a", "b", "b"].map((project, index) =>
      spokenAgo(project, (index + 1) * HOUR, `Talk ${index}`),
    );
    tmux.start("main", machine.env);
    const window = tmux.run("new-window", "-P", process.execPath, CLI, ...RESTORE, "--pick");
    const see = (pattern) => vi.waitFor(() => expect(tmux.screen(window)).toMatch(pattern), { timeout: 15_000 });

    await see(/❯ ▾ 0\/2 ~\/code\/a\n.*\[ \].*Talk 0/);
    tmux.run("send-keys", "-t", window, "j", "Space", "Left", "Down", "Down", "Down", "Space");
    await see(/▸ 1\/2 ~\/code\/a\n.*▾ 1\/2 ~\/code\/b/);
    tmux.run("send-keys", "-t", window, "Enter");
    expect(await resumed(2)).toEqual(foldersById([sessions[0], sessions[3]]));
  });
});

describe("working sets", () => {
  it("are saved from what is running, then renamed, restored and deleted", async () => {
    const open = [machine.open(), machine.open()];
    machine.open({ entrypoint: "sdk-cli" });
    machine.output(["sets", "save", "../Friday night"]);
    for (const each of open) await each.exit();

    machine.output(["sets", "rename", "../friday  NIGHT", "周一"]);
    const plan = machine.json("restore", "--set", "周一", "--dry-run");
    expect([plan.source, idsOf(plan.open).sort()]).toEqual(["saved", idsOf(open).sort()]);
    expect(machine.output(["sets"])).toBe("周一: 2 sessions, saved now\n");
    machine.output(["sets", "delete", "周一"]);
    expect(machine.recap("restore", "--set", "周一")).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("周一"),
    });
  });

  it("are saved from a filter, and never replaced unasked", () => {
    const [a] = ["a1", "b1"].map((project) => spokenAgo(project, HOUR, project));
    machine.output(["sets", "save", "one", "--project", "code/a1"]);
    machine.output(["sets", "save", "two", "--since", "1d"]);
    expect(machine.recap("sets", "save", "ONE", "--since", "1d").status).toBe(2);
    expect(machine.recap("sets", "rename", "two", "one").status).toBe(2);
    expect(machine.json("sets").find(({ name }) => name === "one").sessions).toEqual([
      { sessionId: a.id, cwd: a.cwd, host: "terminal" },
    ]);
  });
});
