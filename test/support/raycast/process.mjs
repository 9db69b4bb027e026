// The process around the worker. A worker's own `env` changes neither os.homedir() nor the time zone.
import { Worker } from "node:worker_threads";

const endProcessGroup = () => process.kill(-process.pid, "SIGKILL");
process.on("disconnect", endProcessGroup);

process.once("message", (settings) => {
  const worker = new Worker(new URL("worker/main.mjs", import.meta.url), {
    workerData: settings,
    resourceLimits: { maxOldGenerationSizeMb: 100 },
  });
  process.on("message", (message) => (message.quit ? endProcessGroup() : worker.postMessage(message)));
  worker.on("message", (json) => process.send(JSON.parse(json)));
  worker.on("error", (error) => process.send({ crash: `The command crashed: ${error?.stack}`, code: error?.code }));
  // The empty message goes out after all the others.
  worker.on("exit", () => process.send({}, endProcessGroup));
});
