import { execFileSync, spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { beforeEach, describe, expect, it, onTestFinished } from "vitest";
import { failureIn, openIn, titlesOf } from "../support/extension.mjs";
import { ago, CLI, filesUnder, Home, HOUR } from "../support/home.mjs";
import { needs, recordingProgram } from "../support/programs.mjs";
import { makeRepository } from "../support/repository.mjs";

// Root may read and write anything until it gives that up.
const IS_ROOT = process.getuid() === 0;
const AS_A_USER = IS_ROOT ? "setpriv --bounding-set=-dac_override,-dac_read_search" : "";

let home, fine, other;
beforeEach(() => {
  home = new Home();
  fine = home.session().exchange("Fine", "The needle");
  other = home.session({ project: "guarded/inside", at: ago(HOUR) }).exchange("Other", "The needle");
});

/** Runs a line of sh in which `recap` is the built command. */
function shell(line, wrapper = []) {
  const script = `recap() { ${AS_A_USER} "$NODE" "$CLI" "$@"; }; ${line}`;
  const [program, ...args] = [...wrapper, "sh", "-c", script];
  return spawnSync(program, args, {
    env: { ...home.env, NODE: process.execPath, CLI },
    cwd: home.path,
    encoding: "utf8",
  });
}

function expectListed(titles, remark, prefix = "") {
  for (const args of ["--json", "search needle --json"]) {
    const { status, stdout, stderr } = shell(`${prefix} recap ${args}`);
    expect([status, JSON.parse(stdout).map((row) => row.summary)], args).toEqual([0, titles]);
    if (args === "--json") expect(stderr).toMatch(remark);
  }
}

function forbid(file, mode = 0) {
  fs.chmodSync(file, mode);
  onTestFinished(() => fs.chmodSync(file, 0o700));
}

describe.skipIf(IS_ROOT && needs("setpriv"))("each costs only its own part", () => {
  it("a cache of garbage", () => {
    expectListed(["Fine", "Other"], /^$/);
    for (const name of Object.keys(filesUnder(home.cache)))
      fs.writeFileSync(path.join(home.cache, name), "garbage, and long enough");
    expectListed(["Fine", "Other"], /^$/);
  });

  it("a read-only cache", () => {
    fs.mkdirSync(home.cache, { recursive: true });
    forbid(home.cache, 0o500);
    expectListed(["Fine", "Other"], /^$/);
    expect(shell("recap doctor").stdout).toMatch(/✗ Cache .*permission denied/);
  });

  it.skipIf(needs("unshare"))("a full disk, on which saving says so and keeps what was there", () => {
    const { stdout, stderr } = shell(
      `mkdir disk && mount -t tmpfs -o size=64k tmpfs disk && export RECAP_HOME=~/disk MEMORY_HOME=~/disk
      recap memory remember old >/dev/null; cat /dev/zero >disk/filler 2>/dev/null
      recap --json; recap search needle --json; recap memory remember new; recap memory list; recap >>disk/filler`,
      ["unshare", "-rm"],
    );
    const [listed, found, ...rest] = stdout.split("\n");
    expect([JSON.parse(listed).length, JSON.parse(found).length, ...rest]).toEqual([2, 2, "- old", ""]);
    expect(stderr).toMatch(
      /^recap: Cannot write .*REMEMBER.md: no space left on device.\nrecap: Cannot write the output: no space.*\n$/,
    );
  });

  it("read-only state", () => {
    fs.mkdirSync(home.state, { recursive: true });
    forbid(home.state, 0o500);
    expectListed(["Fine", "Other"], /Cannot record the open sessions: permission denied/);
  });

  it("an unreadable transcript, project folder or registry", () => {
    forbid(other.file);
    expectListed(["Fine"], /Cannot read .*\.jsonl: permission denied/);
    forbid(path.dirname(other.file));
    forbid(path.dirname(home.write(".claude/sessions/1.json", "{}")));
    expectListed(["Fine"], /guarded-inside: permission denied[^]*sessions\)/);
  });

  it("a FIFO in place of a transcript", async () => {
    fs.rmSync(other.file);
    execFileSync("mkfifo", [other.file]);
    expectListed(["Fine"], /not a regular file/);
    expect(shell(`recap recall rinse '${other.file}'`).stderr).toContain("not a regular file");
    const app = await openIn(home, "recap");
    await app.until(() => failureIn(app));
    expect([titlesOf(await app.screen()), failureIn(app).message]).toEqual([
      ["Fine"],
      expect.stringContaining("not a regular file"),
    ]);
  });

  it.each(["openSync", "readSync"])("a transcript that vanishes at its first %s", (call) => {
    const vanish = home.write(
      "vanish.cjs",
      `const fs = require("node:fs"), real = fs.${call};
      fs.${call} = (target, ...rest) => {
        const isIt = typeof target === "number" ? fs.fstatSync(target).ino === ${fs.statSync(other.file).ino} : target.endsWith("${other.id}.jsonl");
        if (isIt) fs.rmSync(${JSON.stringify(other.file)}, { force: true });
        return real(target, ...rest);
      };`,
    );
    expectListed(["Fine"], /^$/, `export NODE_OPTIONS='--require ${vanish}';`);
  });

  it("a project in a folder that the user may not read, which is not called gone", () => {
    makeRepository({ folder: other.cwd });
    forbid(path.dirname(other.cwd));
    const { status, stdout } = shell("recap --dirty");
    expect([status, stdout.includes("Other"), stdout.includes("gone")]).toEqual([0, true, false]);
  });

  it("a git that is missing", () => {
    makeRepository({ folder: fine.cwd });
    const hide = home.write(
      "hide.cjs",
      `const fs = require("node:fs"), { accessSync } = fs;
      fs.accessSync = (file, mode) => accessSync(file.endsWith("/git") ? "/no/git" : file, mode);`,
    );
    const { status, stdout, stderr } = shell(`export NODE_OPTIONS='--require ${hide}'; recap --dirty`);
    expect([status, stdout.includes("Fine"), stderr]).toEqual([
      0,
      true,
      expect.stringContaining("git was not found. Install it"),
    ]);
  });

  it("a git that hangs", () => {
    makeRepository({ folder: fine.cwd });
    recordingProgram(home.folder("bin"), "git", "setTimeout(() => {}, 30_000);");
    const { status, stdout, stderr } = shell('PATH="$HOME/code/bin:$PATH" recap --dirty');
    expect([status, stdout.includes("Fine"), stderr]).toEqual([0, true, expect.stringMatching(/git .* 5 s/)]);
  });

  it("a reader that stops early", () => {
    fine.reply("word ".repeat(100_000));
    expect(shell(`{ recap recall rinse ${fine.id}; echo "status $?" >&2; } | head -c 1`)).toMatchObject({
      stdout: "{",
      stderr: "status 0\n",
    });
  });

  it("a line past the limit", () => {
    fine.raw("{");
    fs.truncateSync(fine.file, 129 * 2 ** 20);
    fine.raw("x\n").reply("After it");
    expect(home.json()[0].lastMessage).toBe("After it");
    expect(shell("recap doctor").stdout).toContain("1 unreadable line in 1 transcript");
  });
});
