import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { beforeEach, expect, it } from "vitest";
import { fakeClaude } from "../support/fake-claude.mjs";
import { ago, CLI, DAY, filesUnder, Home, idsOf, MINUTE } from "../support/home.mjs";

let home, session, projects;
beforeEach(() => {
  home = new Home();
  projects = path.join(home.configDir, "projects");
  session = home
    .session({ at: ago(26.5 * DAY) })
    .exchange("Keep this", "The needle")
    .dated();
  session.subagent().exchange("Look");
});

const sweep = () => fs.rmSync(path.dirname(session.file), { recursive: true });
const kept = () => Object.values(filesUnder(home.state)).join();

it("warns when fewer than seven days are left, by the user's own setting", () => {
  expect(home.output([])).toContain("3 days left");
  home.write(".claude/settings.json", '\ufeff{ "cleanupPeriodDays" : 90 }\r\n');
  expect(home.output([])).not.toContain("left");
  expect(home.only().daysLeft).toBe(63);
  home.write(".claude/settings.json", '{ "cleanupPeriodDays": 90, }');
  expect(home.recap().stderr).toMatch(/Cannot read ~\/.claude\/settings.json: .*JSON/);
});

it("keeps a session listed and searchable, and its resume line puts it back exactly", () => {
  home.output(["pin", session.id.slice(0, 6)]);
  session.exchange("Said after pinning").dated();
  home.json();
  const before = filesUnder(projects);
  sweep();
  expect(idsOf(home.json("search", "needle"))).toEqual([session.id]);
  expect(home.only()).toMatchObject({ pinned: true, daysLeft: null });
  expect(filesUnder(projects)).toEqual({});

  const claude = fakeClaude();
  execFileSync("sh", ["-c", `recap() { "${process.execPath}" "${CLI}" "$@"; }; ${home.only().resume}`], {
    env: { ...home.env, PATH: claude.env.PATH },
  });
  expect(claude.calls()).toMatchObject([{ args: ["-r", session.id] }]);
  expect(filesUnder(projects)).toEqual(before);
  expect(fs.statSync(session.file).mtimeMs).toBeGreaterThan(ago(MINUTE));
  expect(fs.statSync(session.file).mode & 0o777).toBe(0o600);
});

it("never gives up its copy for a shorter or a different transcript, nor writes over one", () => {
  home.output(["pin"], { cwd: session.cwd });
  fs.writeFileSync(session.file, "");
  session.prompt("Anew");
  const begunAgain = filesUnder(projects);
  home.json();
  home.output(["pin", "--put-back", session.id]);
  expect(filesUnder(projects)).toEqual(begunAgain);
  expect(kept()).not.toContain("Anew");

  session.reply("long ".repeat(999));
  home.json();
  expect(kept()).toMatch(/Anew[^]*Keep this/);
});

it("follows a transcript that moves", () => {
  home.output(["pin", session.id]);
  fs.renameSync(path.dirname(session.file), path.join(projects, "-moved"));
  home.json();
  const names = Object.keys(filesUnder(home.state)).filter((name) => name.endsWith(".jsonl"));
  expect(names.map((name) => name.includes("/-moved/"))).toEqual([true, true]);
});

it("asks before unpinning the only copy", () => {
  home.output(["pin", session.id]);
  home.output(["unpin", session.id]);
  home.output(["pin", session.id]);
  fs.rmSync(session.file.replace(".jsonl", ""), { recursive: true });
  expect(home.recap("unpin", session.id).status).toBe(2);
  sweep();
  expect(home.recap("unpin", session.id)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("only whole copy"),
  });
  expect(home.output(["pin", "--list"])).toContain("the only copy");
  home.output(["unpin", session.id, "--yes"]);
  expect(kept() + Object.values(filesUnder(home.cache))).not.toContain("Keep this");
});
