import { recordingProgram } from "./programs.mjs";
import { scratchFolder } from "./scratch.mjs";
import fs from "node:fs";
import path from "node:path";

/**
 * Puts a `claude` on a home's PATH that answers a one-shot call. `answer` is the source of a function from the input to
 * what claude prints. Returns a function that lists the calls, each with its `input`.
 */
export function withModel(home, answer) {
  const bin = scratchFolder();
  const inputOf = (pid) => path.join(bin, `${pid}.input`);
  const calls = recordingProgram(
    bin,
    "claude",
    `const fs = require("node:fs");
    const input = fs.readFileSync(0, "utf8");
    fs.writeFileSync(${JSON.stringify(bin)} + "/" + process.pid + ".input", input);
    console.log(JSON.stringify((${answer})(input)));`,
  );
  home.env.PATH = `${bin}:/usr/bin:/bin`;
  return () =>
    calls().map((call) => ({
      ...call,
      input: fs.existsSync(inputOf(call.pid)) ? fs.readFileSync(inputOf(call.pid), "utf8") : "",
    }));
}

export const TITLES_EVERY_SESSION = `(input) => ({
  structured_output: { summaries: [...input.matchAll(/"id":"(\\w+)"/g)].map(([, id]) => ({ id, summary: "Smart " + id })) },
})`;

export const FAILS = `() => { process.exitCode = 1; return { is_error: true, result: "Credit balance is too low" }; }`;
