import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { beforeEach, describe, expect, it } from "vitest";
import { filesUnder, HOUR, idsOf, MINUTE } from "../support/home.mjs";
import { hook, hookCall, tagged } from "../support/hooks.mjs";
import { Machine } from "../support/machine.mjs";

let machine;
beforeEach(() => void (machine = new Machine()));

const log = () => fs.readFileSync(path.join(machine.state, "hooks.log"), "utf8");

it("gives a compacted session its own words and marks back, with topics off, within 10,000 characters", () => {
  const session = machine.session().prompt("Never touch the billing table");
  for (let turn = 0; turn < 40; turn++) session.reply("长".repeat(2000)).prompt(`Correction ${turn}`);
  machine.session().exchange("Another session");
  machine.output(["recall", "--checkpoint", "half way", "--session", session.id]);
  machine.write(".memory/REMEMBER.md", `- Be brief\n- ${"x".repeat(9000)}\n`);

  const context = hook(machine, session.compact(), "SessionStart", { source: "compact" });
  expect(context).toMatch(
    /Checkpoint: half way[^]*Never touch the billing table[^]*Correction 0[^]*Correction 39[^]*Be brief/,
  );
  expect(context).not.toMatch(/Another session|topic tags/);
  expect(context.length).toBeLessThanOrEqual(10_000);
});

it("does nothing in a headless run, and keeps topics off beside claude-recap", () => {
  const session = machine.session().exchange("Hi");
  machine.write(".memory/REMEMBER.md", "- Be brief\n");
  const events = [
    ["SessionStart", { source: "startup" }],
    ["Stop", { last_assistant_message: tagged("a-b", "Hi") }],
  ];
  const told = (env) =>
    events.map(([name, fields]) => hook(machine, session, name, fields, { RECAP_TOPICS: "1", ...env })).join("");
  expect(told({ CLAUDE_CODE_ENTRYPOINT: "sdk-cli" })).toBe("");
  machine.write(".claude/settings.json", '{"enabledPlugins":{"claude-recap@claude-recap-marketplace":true}}');
  expect(told()).toMatch(/^# Recap: what the user asked[^›]*Be brief[^›]*$/);
  expect(Object.keys(filesUnder(path.join(machine.path, ".memory")))).toEqual(["REMEMBER.md"]);
});

it("succeeds whatever goes wrong, logs it, and still does its other steps", () => {
  const session = machine.session();
  machine.write(".memory/REMEMBER.md", "- Be brief\n");
  expect(machine.run(["hook"], { input: "not JSON" })).toMatchObject({ status: 0, stdout: "", stderr: "" });
  expect(hook(machine, { ...session, id: "../escape" }, "SessionEnd")).toBe("");
  expect(hook(machine, { ...session, file: "/no/transcript" }, "SessionStart", { source: "compact" })).toContain(
    "Be brief",
  );
  expect(log().trimEnd().split("\n")).toEqual(
    [/JSON/, /no session id/, /no\/transcript is gone/].map((cause) => expect.stringMatching(cause)),
  );
});

it("makes a restore exact with no listing at all, and tells Ctrl-D from a shutdown", async () => {
  machine.rewind(HOUR);
  const [ctrlD, killed, ...tabs] = [1, 2, 3, 4].map(() => machine.open());
  const tell = (process, name, fields) =>
    hook(machine, process.transcript, name, fields, { CLAUDE_PID: String(process.child.pid) });
  for (const each of [ctrlD, killed, ...tabs]) tell(each, "SessionStart", { source: "startup" });
  for (const each of [ctrlD, ...tabs]) {
    await each.hangUp();
    tell(each, "SessionEnd", { reason: each === ctrlD ? "prompt_input_exit" : "other" });
  }
  await killed.kill();
  fs.rmSync(killed.entryFile);
  machine.rewind(0);
  machine.boot(Date.now() - MINUTE);
  const { source, open } = machine.json("restore", "--dry-run");
  expect([source, idsOf(open).sort()]).toEqual(["was-open", idsOf([killed, ...tabs]).sort()]);
});

describe("the launcher, with no node on PATH", () => {
  function launch(args) {
    const plugin = path.join(machine.state, "plugin");
    fs.cpSync(path.resolve(import.meta.dirname, "../../assets/claude-plugin"), plugin, { recursive: true });
    machine.write(".memory/REMEMBER.md", "- Be brief\n");
    const { input } = hookCall(machine.session(), "SessionStart");
    const env = { ...machine.env, PATH: machine.folder("empty"), RECAP_NODE: "/removed/node" };
    return spawnSync("/bin/sh", [path.join(plugin, "plugin", "recap"), ...args], { env, input, encoding: "utf8" });
  }

  it.each(["node/runtime/abc", "NodeJS/runtime/22.14.0"])("finds Raycast's own in %s", (runtime) => {
    const bin = machine.folder(`../Library/Application Support/com.raycast.macos/${runtime}/bin`);
    fs.symlinkSync(process.execPath, path.join(bin, "node"));
    expect(launch(["hook"]).stdout).toContain("Be brief");
  });

  it("logs that there is none, and breaks no session", () => {
    expect(launch(["hook"])).toMatchObject({ status: 0, stdout: "" });
    expect(log()).toContain("found no Node");
    expect(launch(["--json"]).status).toBe(1);
  });
});
