import fs from "node:fs";
import path from "node:path";
import { beforeEach, describe, expect, it } from "vitest";
import { ago, DAY, Home, HOUR } from "../../support/home.mjs";
import { git, makeRepository } from "../../support/repository.mjs";

let home;
beforeEach(() => void (home = new Home()));

const recall = (args, options) => home.output(["recall", ...args], { cwd: home.folder("shop"), ...options });
const rowsOf = (...args) => recall(args).trimEnd().split("\n").map(JSON.parse);
const said = (...args) => rowsOf("rinse", ...args).map(({ content }) => content);

describe("the conversation", () => {
  it("has every prompt and reply whole, across a compaction", () => {
    const long = "word ".repeat(4000).trim();
    const session = home.session().prompt([
      { type: "text", text: "<ide_opened_file>a</ide_opened_file>" },
      { type: "text", text: "git is broken" },
    ]);
    session
      .tool("Bash", { command: "git status" })
      .queued("Also this")
      .reply(long)
      .compact()
      .skill("review", "42")
      .reply("Done.");
    expect(said()).toEqual(["git is broken", "Also this", long, "/review 42", "Done."]);
    expect(rowsOf("rinse")[0]).toEqual({ role: "user", ts: expect.stringMatching(/Z$/), content: "git is broken" });
    expect(rowsOf("parse")[0]).toEqual({
      type: "user",
      timestamp: expect.stringMatching(/Z$/),
      content: "git is broken",
    });
  });

  it("leaves out rewound turns and counts them", () => {
    const session = home
      .session()
      .exchange("Plan")
      .attachment("environment", { content: "x".repeat(300_000) });
    const fork = session.parent;
    session.exchange("Option A", "A it is").rewindTo(fork).exchange("Option B", "B it is");
    expect(said()).toEqual(["Plan", "Done.", "Option B", "B it is"]);
    expect(recall(["rinse", "-f", "text"])).toContain("Left out: 1 rewound turn.");
    expect(JSON.parse(recall(["hot", "-l", "3"])).exchanges.map(({ content }) => content)).toEqual([
      "Done.",
      "Option B",
      "B it is",
    ]);
  });

  it("follows the tab that quit last, and ignores a leaf that only lags", () => {
    const session = home.session().exchange("Start");
    const fork = session.parent;
    const leafB = session.exchange("Tab B").parent;
    session.rewindTo(fork).exchange("Tab A").note("last-prompt", { leafUuid: leafB });
    expect(said()).toEqual(["Start", "Done.", "Tab B", "Done."]);
    session.rewindTo(leafB).exchange("On").note("last-prompt", { leafUuid: leafB });
    expect(said()).toContain("On");
  });

  it("loses nothing to a damaged line, parallel calls, or a command hung from an old caveat", () => {
    const session = home.session().prompt("Caveat", { isMeta: true });
    const caveat = session.parent;
    session.exchange("First").raw('{"parentUuid":"torn\n').set({ parent: "the-torn-line" }).prompt("Second");
    const firstCall = session.call("Bash", { command: "one" }, { callId: "one" }).parent;
    session
      .call("Bash", { command: "two" })
      .result("no", { failed: true })
      .rewindTo(firstCall)
      .result("ok", { callId: "one" });
    session.rewindTo(caveat).prompt("<bash-input>ls</bash-input>");
    expect(said("--gotime")).toEqual([
      "First",
      "Done.",
      "Second",
      "[one Ran: one]",
      expect.stringMatching(/Ran: two\] \(failed\)$/),
      "! ls",
    ]);
    expect(recall(["rinse", "-f", "text"])).toContain("1 damaged line");
  });

  it("folds reads, shows results with their calls, and keeps what the user said through a tool", () => {
    const session = home.session().prompt("Go");
    for (const name of ["a.js", "b.js"])
      session.tool("Read", { file_path: `${session.cwd}/${name}` }, `text of ${name}`);
    session.tool(
      "Edit",
      { file_path: "/etc/x" },
      "The user doesn't want to proceed. To tell you how to proceed, the user said:\nNot there",
      { failed: true },
    );
    expect(said("-c").slice(1)).toEqual([
      "[2 reads: a.js, b.js]",
      expect.stringMatching(/Edit: \/etc\/x\] \(refused\)$/),
      "(in answer to Edit) Not there",
    ]);
    expect(said("--logistics").slice(1, 3)).toEqual([expect.stringMatching(/Read: a.js\]$/), "text of a.js"]);
  });

  it("keeps the ends of a long paste and masks secrets, unless told not to", () => {
    const paste = `Start ${"x ".repeat(100_000)}end`;
    home.session().exchange(paste, "Use DB_PASSWORD=hunter2");
    const [prompt, reply] = said();
    const [, start, count, end] = /^(Start[^]*)\n\[… ([\d,]+) characters of a long paste left out …\]\n([^]*end)$/.exec(
      prompt,
    );
    expect(start.length + Number(count.replace(",", "")) + end.length).toBe(paste.length);
    expect(reply).toBe("Use DB_PASSWORD=[masked]");
    expect(said("--full", "--no-redact")).toEqual([paste, "Use DB_PASSWORD=hunter2"]);
  });
});

describe("naming a session", () => {
  it("takes an id, its start or a file, and says when none fits", () => {
    const { id, file } = home.session({ project: "other" }).exchange("Wanted");
    for (const named of [id, id.slice(0, 8).toUpperCase(), file]) expect(said(named)[0]).toBe("Wanted");
    expect(home.recap("recall", "rinse", "zzz")).toMatchObject({ status: 2, stderr: expect.stringContaining("zzz") });
    expect(home.recap("recall", "rinse", home.write("notes.txt", "Hello\n")).stderr).toContain(
      "not a Claude Code transcript",
    );
  });

  it("finds the project from a subfolder or a worktree, and passes over the session that asks", () => {
    const repository = makeRepository({ folder: home.folder("billing_service v2") });
    const worktree = path.join(home.path, "elsewhere");
    git(repository, "worktree", "add", worktree);
    home.session({ cwd: repository, at: ago(HOUR) }).exchange("In the repository");
    home.session({ project: "docs site", at: ago(HOUR) }).exchange("In a plain folder");
    const caller = home.session({ cwd: worktree }).exchange("In the worktree");

    const env = { CLAUDE_CODE_SESSION_ID: caller.id };
    expect(recall(["last"], { cwd: home.folder("billing_service v2/src") })).toContain("USER: In the worktree");
    expect(recall(["last"], { cwd: worktree, env })).toContain("USER: In the repository");
    expect(recall(["last"], { cwd: home.folder("docs site/a/b") })).toContain("USER: In a plain folder");
    expect(recall(["last", "3", "--all", "-d"]).match(/^Session /gm)).toHaveLength(3);
  });

  it("takes a folder's sessions, but more than 50,000 tokens only with --yolo", () => {
    const { file } = home
      .session({ at: ago(DAY) })
      .exchange("Older", "word ".repeat(30_000))
      .dated();
    home.session().exchange("Newer", "word ".repeat(30_000));
    expect(home.recap("recall", "rinse", path.dirname(file))).toMatchObject({ status: 2, stdout: "" });
    expect(said(path.dirname(file), "--yolo").filter((text) => text.length < 9)).toEqual(["Older", "Newer"]);
  });
});

it("tells of compactions, and recalls the calling session's phases", () => {
  const session = home
    .session({ at: ago(HOUR) })
    .exchange("One")
    .compact()
    .exchange("Two")
    .compact()
    .exchange("Three");
  home.session().exchange("Another session");
  const prompts = (...args) =>
    recall(["last", ...args], { env: { CLAUDE_CODE_SESSION_ID: session.id } }).match(/(?<=USER: ).*/g);
  expect(prompts("--before-compaction")).toEqual(["Two"]);
  expect(prompts("1", "--before-compaction", "1", "-f", "text")).toEqual(["One"]);
  expect(prompts("2", "--compactions")).toEqual(["Two", "Three"]);
  expect(home.json("recall", "compactions", session.id)).toMatchObject([
    { number: 1, trigger: "manual", messages: 2 },
    { number: 2 },
  ]);
});

it("lists tool calls, shows one whole, and counts and prices a session", () => {
  const output = "line\n".repeat(500).trim();
  const session = home
    .session({ at: ago(DAY) })
    .prompt("Go")
    .tool("Bash", { command: "make" }, output, { callId: "toolu_01GD2cLBTeAxyzxyzxyz" });
  home.session().exchange("A later session");
  expect(recall(["tools", session.id])).toMatch(/_01GD2cLBTeA .* ok +Ran: make/);
  expect(recall(["tools", "--show", "GD2cLB"])).toContain(output);
  expect(home.json("recall", "state", session.file)).toMatchObject({
    prompts: 1,
    toolCalls: 1,
    lines: { user: 2, assistant: 1 },
  });
  expect(home.json("recall", "cost", session.file).map(({ messages }) => messages)).toEqual([1, 1, 2, 3]);
});

it("handles a 200 MB transcript in a 100 MB heap with every command", () => {
  const session = home.session().prompt("Begin");
  const [start, text] = [fs.statSync(session.file).size, "некий текст\n".repeat(400)];
  for (let turn = 0; fs.statSync(session.file).size - start < 200 * 2 ** 20; turn++) {
    session
      .prompt(`Step ${turn}`)
      .tool("Write", { file_path: `f${turn}`, content: text })
      .tool("Bash", { command: text }, text)
      .reply("Done.");
  }
  for (const args of [
    ["handoff"],
    ["last"],
    ["rinse", "--logistics"],
    ["parse"],
    ["hot"],
    ["state"],
    ["cost"],
    ["tools"],
    ["compactions"],
    ["--back", "1"],
  ]) {
    expect(recall(args), args[0]).not.toBe("");
  }
});
