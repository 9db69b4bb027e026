// A stand-in for Raycast. It runs a built command in a worker with a 100 MB heap, in a process with its own home.
//
//   afterEach(closeAll);
//   const app = await openCommand("recap", { home, preferences: { terminal: "tmux" } });
//   await app.type("billing");
//   const screen = await app.until((screen) => screen.rows.length === 1);
//   await app.press("cmd+c");
//   expect(app.clipboard).toEqual(["cd …"]);
//
// app.mjs has all that a person can do, worker/screen.mjs what they see, and launch.mjs the options.
import { App } from "./app.mjs";
import { Launch } from "./launch.mjs";

export { closeAll } from "./launch.mjs";

/** Resolves once a view or menu has first rendered, or once a no-view command has finished or asks a question. */
export async function openCommand(name, options = {}) {
  const launch = new Launch("commands", name, options);
  await launch.request("start");
  return new App(launch);
}

/**
 * Runs an AI tool and gives `{ result, confirmation, ...records }`.
 * The tool's confirmation is accepted unless `options.confirm` is false.
 */
export async function runTool(name, input = {}, { confirm = true, ...options } = {}) {
  const launch = new Launch("tools", name, options);
  try {
    const outcome = await launch.request("runTool", input, confirm);
    return { ...outcome, ...launch.records };
  } finally {
    await launch.close();
  }
}
