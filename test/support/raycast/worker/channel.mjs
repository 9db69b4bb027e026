import { parentPort } from "node:worker_threads";

/** As JSON, which is also how Raycast receives a view: functions drop out and dates become text. */
export const send = (message) => parentPort.postMessage(JSON.stringify(message));

/** Adds to one of the records in launch.mjs, or replaces the entry `at` a position. */
export const record = (name, value, at) => send({ record: name, value, at });
