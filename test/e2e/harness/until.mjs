import { setTimeout as pause } from "node:timers/promises";

const TIMEOUT_MS = 60_000;
const INTERVAL_MS = 50;

/** Gives the first truthy result of `check`. `describe` is called on a timeout, to say what did not happen. */
export async function until(check, describe = () => String(check)) {
  const deadline = Date.now() + TIMEOUT_MS;
  for (;;) {
    const result = await check();
    if (result) return result;
    if (Date.now() > deadline) throw new Error(`Timed out waiting for ${describe()}`);
    await pause(INTERVAL_MS);
  }
}
