import { check, checkMentions } from "../checks.mjs";
import { MB } from "../store/generate.mjs";
import { timesAsFast } from "../targets.mjs";

export const LONG_SESSION_BYTES = { recall: 50 * MB, hooks: 200 * MB };
const HOT_MESSAGES = 10;

export const sessionOfSize = (store, bytes) =>
  store.sessions.toSorted((a, b) => Math.abs(a.bytes - bytes) - Math.abs(b.bytes - bytes))[0];

// These take `run(args)`, so that Recap and session-recall answer to the same checks.

function hot(run, { file, lastMessage }) {
  const { ms, output } = run(["hot", file, "--last", String(HOT_MESSAGES)]);
  const { exchanges } = JSON.parse(output);
  check(exchanges.length === HOT_MESSAGES, `${exchanges.length} messages instead of ${HOT_MESSAGES}`);
  checkMentions(exchanges.at(-1).content, [lastMessage]);
  return ms;
}

export function rinse(run, { file, firstPrompt, lastPrompt, lastMessage }) {
  const { ms, output } = run(["rinse", file, "--gotime"]);
  checkMentions(output, [firstPrompt, lastPrompt, lastMessage]);
  return ms;
}

export const recallIn = (home) => (args) => home.recap(["recall", ...args]);

function recallJob(name, command, target) {
  const sessionIn = ({ store }) => sessionOfSize(store, LONG_SESSION_BYTES.recall);
  const sessionRecallIn = (home) => (args) => home.node([home.programs.sessionRecall, ...args]);
  return {
    name: `recall ${name}, ${LONG_SESSION_BYTES.recall / MB} MB`,
    // session-recall keeps no cache, so Recap gets none.
    measure: (scene) => scene.inColdHome((home) => command(recallIn(home), sessionIn(scene))),
    peer: { name: "session-recall", measure: (scene) => command(sessionRecallIn(scene.peerHome), sessionIn(scene)) },
    target,
  };
}

export const recallJobs = [
  recallJob(`hot --last ${HOT_MESSAGES}`, hot, timesAsFast(6)),
  recallJob("rinse --gotime", rinse, timesAsFast(3)),
];
