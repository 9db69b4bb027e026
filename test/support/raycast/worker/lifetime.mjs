import { workerData } from "node:worker_threads";
import { send } from "./channel.mjs";
import { describeScreen } from "./screen.mjs";
import { readTimings } from "./timings.mjs";

/** Ends the worker at once: nothing that the command had left to do is done. */
export function unload() {
  send({ last: { screen: describeScreen(), timings: readTimings() } });
  process.exit();
}

export function crash(error) {
  send({ crash: `The command crashed: ${error?.stack ?? error}` });
  process.exit();
}

/** Raycast 2 unloads a view command along with its window. */
export function closeWindow() {
  send({ windowClosed: true });
  if (workerData.mode === "view") unload();
}
