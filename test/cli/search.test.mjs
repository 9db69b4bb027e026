import path from "node:path";
import { beforeEach, describe, expect, it } from "vitest";
import { ago, DAY, Home, HOUR, idsOf, MINUTE } from "../support/home.mjs";

let home;
beforeEach(() => void (home = new Home()));

const titlesFor = (...args) => home.json("search", ...args).map((row) => row.summary);

describe("words", () => {
  beforeEach(() => {
    const said = [
      "The webhooks keep\nretrying",
      "Die Überprüfung der Straße",
      "Cafe\u0301 ＡＰＩ",
      'Call useStore.flush("now")',
      "明天做数据迁移",
      "データベースの移行",
      "ПРИВЕТ мир",
    ];
    for (const text of said)
      home
        .session({ at: ago(21 * DAY) })
        .exchange("Begin", text)
        .title("Untitled");
  });

  it.each([
    ["RETRY webhook", "The «webhook»s keep «retry»ing"],
    ["Where did we fix the webhook retry?", "The «webhook»s keep «retry»ing"],
    ['Where did we say "keep retry"?', "The webhooks «keep retry»ing"],
    ["`webhook`", "The «webhook»s keep retrying"],
    ['"keep retry"', "The webhooks «keep retry»ing"],
    ["strasse uberprüf", "Die «Überprüf»ung der «Straße»"],
    ["café api", "«Cafe\u0301» «ＡＰＩ»"],
    ['usestore.flush("now")', 'Call «useStore.flush("now")»'],
    ["迁移", "明天做数据«迁移»"],
    ["ベース", "データ«ベース»の移行"],
    ["привет", "«ПРИВЕТ» мир"],
  ])("%s is found and marked in its original spelling", (query, snippet) => {
    expect(home.output(["search", query]).match(/Claude: .*/g)).toEqual([`Claude: ${snippet}`]);
  });

  it.each(['"retrying keep"', "webhook migration", "ヘース"])("%s is not found", (query) =>
    expect(titlesFor(query)).toEqual([]),
  );
});

it("ranks titles first, then words close together, then recency, at any limit", () => {
  const far = " filler".repeat(30);
  const write = (hours, title, ...texts) =>
    home
      .session({ at: ago(hours * HOUR) })
      .exchange(...texts)
      .title(title);
  write(1, "scattered", "pool", "leak");
  write(2, "one message", `pool${far} leak`);
  write(4, "near, older", `pool${far} leak of the pool`);
  write(3, "near", "Hi", "the pool has a leak");
  write(5, "A pool", "Hi", "a leak");
  write(6, "Leak in the pool", "Hi");
  const ranking = ["Leak in the pool", "A pool", "near", "near, older", "one message", "scattered"];
  for (const limit of [3, 1, 6])
    expect(titlesFor("pool", "leak", "--limit", String(limit))).toEqual(ranking.slice(0, limit));
  expect(home.recap("search", "pool", "--limit", "2").stderr).toContain("--limit");
});

it("gives rows with a snippet, and filters by project, branch and age", () => {
  const wanted = home.session({ project: "my app", branch: "fix/Login" }).exchange(`${"Before ".repeat(20)}the needle`);
  home.session({ project: "blog", at: ago(HOUR) }).exchange("needle");
  home.session({ project: "blog", at: ago(9 * DAY) }).exchange("needle");
  const [row] = home.json("search", "needle", "project:my app");
  expect(row).toMatchObject({
    sessionId: wanted.id,
    snippetSource: "user",
    snippet: expect.stringMatching(/^…Before.*needle$/),
  });
  expect(row.snippet.slice(...row.snippetMarks[0])).toBe("needle");
  expect(idsOf(home.json("search", "branch:login"))).toEqual([wanted.id]);
  expect(home.json("search", "needle since:1w project:blog")).toHaveLength(1);
  expect(home.recap("search", "since:soon").status).toBe(2);
  expect(home.recap("search", "x".repeat(1001))).toMatchObject({ status: 2, stderr: expect.stringContaining("1000") });
});

it("searches what was said; --deep adds tools and subagents; injected text is never searched", () => {
  const places = {
    queued: (session) => session.queued("needle"),
    call: (session) => session.tool("Bash", { command: "grep NEEDLE" }),
    output: (session) => session.tool("Read", {}, "a nééDle"),
    spilled: (session) =>
      home.write(path.join(session.file.replace(".jsonl", ""), "tool-results", "big.txt"), "one\nneedle"),
    subagent: (session) => session.subagent().exchange("Look", "needle"),
    oldSubagent: (session) =>
      home
        .session({ id: session.id, sidechain: true, file: path.join(session.file, "../agent-1.jsonl") })
        .exchange("needle"),
    meta: (session) => session.prompt("needle", { isMeta: true }).compact("needle"),
    reminder: (session) => session.tool("Read", {}, "<system-reminder>needle</system-reminder>"),
    bookkeeping: (session) =>
      session
        .attachment("skill_listing", { content: "needle" })
        .note("api-request-blob", { message: { role: "user", content: "needle" } }),
  };
  for (const [title, write] of Object.entries(places)) write(home.session().exchange(title));
  expect(titlesFor("needle")).toEqual(["queued"]);
  expect(titlesFor("needle", "--deep").sort()).toEqual([
    "call",
    "oldSubagent",
    "output",
    "queued",
    "spilled",
    "subagent",
  ]);
  expect(titlesFor("needle", "grep", "call", "--deep")).toEqual(["call"]);
});

describe("--grep", () => {
  it("filters the timeline by the conversation, in any letter case", () => {
    const wanted = home.session({ at: ago(DAY) }).exchange("Hi", "First line\nError 503 again");
    home
      .session({ at: ago(MINUTE) })
      .exchange("Hi")
      .tool("Bash", {}, "error 500");
    expect(idsOf(home.json("--grep", "^error 5\\d\\d", "--limit", "1"))).toEqual([wanted.id]);
  });

  it("names a bad pattern, and stops one that runs away", () => {
    home.session().exchange(`${"a".repeat(60)}!`);
    expect(home.recap("--grep", "(open")).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/--grep.*Unterminated group/),
    });
    expect(home.recap("--grep", "(a+)+$")).toMatchObject({ status: 2, stderr: expect.stringContaining("2 seconds") });
  });
});
