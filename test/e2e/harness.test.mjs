// The parts of the harness that depend on how Claude Code behaves, so that a new pin shows what it changed.
import { expect, it } from "vitest";
import { apiError, structured, text, toolUse } from "./harness/replies.mjs";
import { createWorld } from "./harness/world.mjs";

it("runs a scripted tool call and hands its result back", async () => {
  const world = await createWorld({ settings: { permissions: { allow: ["Bash"] } } });
  world.reply(({ kind, toolResults: [result] }) => {
    if (kind !== "turn") return;
    return result ? `It is ${result}` : [text("Looking."), toolUse("Bash", { command: "command -v claude" })];
  });
  const session = await world.start("shop");

  await session.say("Which claude is this?");

  expect(session.screen()).toContain(`It is ${world.home.path}/bin/claude`);
  expect(session.transcript()).toContainEqual(expect.objectContaining({ aiTitle: "Scripted title" }));
});

it("answers a call that has a JSON schema", async () => {
  const world = await createWorld();
  world.reply(({ kind }) => kind === "structured" && structured({ colour: "teal" }));
  const schema = JSON.stringify({ type: "object", properties: { colour: { type: "string" } } });

  const { stdout } = await world.claude(["-p", "--output-format", "json", "--json-schema", schema], { input: "Pick" });

  expect(JSON.parse(stdout).structured_output).toEqual({ colour: "teal" });
});

it("shows a scripted error, and carries on after it", async () => {
  const world = await createWorld();
  world.reply(({ kind, prompt }) => kind === "turn" && prompt.endsWith("Fail") && apiError(500, "Out of order"));
  const session = await world.start("shop");

  await session.say("Fail");
  expect(session.screen()).toContain("Out of order");
  await session.say("Try again");
  expect(session.screen()).toContain("Done.");
});

it("compacts a conversation", async () => {
  const world = await createWorld();
  const session = await world.start("shop");
  await session.say("The colour is teal");
  await session.say("The shape is round");
  world.reply(() => "<summary>We chose things.</summary>");

  await session.command("/compact");

  const request = await session.say("What next?");
  expect(request.text).toContain("We chose things.");
  expect(request.text).not.toContain("The colour is teal");
});
