import fs from "node:fs";
import { beforeEach, expect, it } from "vitest";
import { ago, filesUnder, Home, HOUR } from "../../support/home.mjs";

let home;
beforeEach(() => void (home = new Home()));

const recall = (args, options) => home.output(["recall", ...args], { cwd: home.folder("shop"), ...options });

it("keeps a checkpoint of any text in the calling session, else the project's latest, beyond the transcript", () => {
  const caller = home.session({ at: ago(2 * HOUR) }).exchange("Caller");
  const latest = home.session({ at: ago(HOUR) }).exchange("Latest");
  home.session({ project: "other" }).exchange("Newer, elsewhere");
  const name = '--say "hi" $(now)';
  expect(recall(["--checkpoint", name, "--gotcha", "two\nlines"])).toContain(latest.id);
  expect(
    recall(["checkpoint", "--stdin"], {
      input: "piped\r\nNext: ship it\r\n",
      env: { CLAUDE_CODE_SESSION_ID: caller.id },
    }),
  ).toContain(caller.id);

  for (const { file } of [caller, latest]) fs.rmSync(file);
  expect(JSON.parse(recall(["checkpoints", "--json"]))).toMatchObject([
    { name, fields: { gotcha: "two\nlines" } },
    { name: "piped", fields: { next: "ship it" } },
  ]);
  expect(recall(["checkpoints", "--show", "PIPE"])).not.toContain("gotcha");
});

it("recalls what followed a checkpoint, with its fields", () => {
  const session = home.session().exchange("Before");
  recall(["--checkpoint", "half way", "--next", "the rest"]);
  session.set({ at: Date.now() }).exchange("After");
  home.session({ at: session.at }).exchange("In a later session");
  const text = recall(["last", "1", "--after", "half way"]);
  expect(text.match(/(?<=USER: ).*/g)).toEqual(["In a later session", "After"]);
  expect(text).toContain("next: the rest");
});

it("surfaces a critical tag everywhere with its content, an important one on request, and a bookmark never", () => {
  const session = home
    .session()
    .prompt("Go")
    .tool("Bash", { command: "env" }, "PORT=81\nDB_PASSWORD=hunter2")
    .reply("Odd port.");
  session.call("Bash", { command: "recap recall tag toolcall critical why" });
  expect(recall(["--back", "2"])).toContain("PORT=81");
  recall(["tag", "toolcall", "critical", "the wrong port", "--no-redact"]);
  recall(["tag", "discourse", "--back", "2", "important", "the request"]);
  recall(["tag", "discourse", "bookmark", "for later"]);

  for (const name of ["last", "rinse", "parse", "hot", "handoff"]) {
    const text = recall([name]);
    expect(text, name).toMatch(/the wrong port[^]*PORT=81/);
    expect(text, name).not.toMatch(/the request|for later/);
  }
  expect(recall(["last", "--show-important"])).toContain("the request\nGo");
  expect(recall(["tags", "bookmark"])).toContain("for later");
  recall(["unmark", "for lat"]);
  expect(recall(["tags"])).not.toContain("for later");
  expect(Object.values(filesUnder(home.state)).join()).not.toContain("hunter2");
  expect(home.recap("recall", "tag", "toolcall", "critical", "--session", session.id).stderr).toContain(
    "needs a reason",
  );
});

it("honours the markers that session-recall left, but not those that a search printed", () => {
  const session = home
    .session()
    .prompt("Go")
    .tool("Bash", { command: "cat log" }, "the root cause", { callId: "toolu_1" });
  const markers = [
    '@@SESSION-CHECKPOINT@@ "a "quoted" name" uuid="other" next="go on" ts=2026-01-01T00:00:00Z',
    '@@SESSION-TAG@@ toolcall critical "found it" uuid=toolu_1 ts=2026-01-01T00:00:00Z',
  ];
  session.tool(
    "Bash",
    { command: "npx -y @aiplumber/session-recall --checkpoint x; session-recall tag toolcall" },
    markers.join("\n"),
  );
  session.tool("Bash", { command: 'grep -r "session-recall tag" .' }, markers.join("\n")).exchange("Later");

  expect(JSON.parse(recall(["checkpoints", "--json"]))).toMatchObject([
    { sessionId: session.id, name: 'a "quoted" name', fields: { next: "go on" } },
  ]);
  expect(recall(["handoff"])).toContain("found it\nRan: cat log\nthe root cause");
  expect(recall(["last", "--after", 'a "quoted" name']).match(/(?<=USER: ).*/g)).toEqual(["Later"]);
});
