import path from "node:path";
import { check, checkMentions } from "../checks.mjs";
import { MB } from "../store/generate.mjs";
import { writeMemory } from "../store/memory.mjs";
import { timesItsTime } from "../targets.mjs";
import { bareNode } from "./peers.mjs";
import { LONG_SESSION_BYTES, recallIn, rinse, sessionOfSize } from "./recall.mjs";

const TOPIC_COUNT = 500;
const CURRENT_TOPIC = "webhook-retry";
const CONDITIONS = `${LONG_SESSION_BYTES.hooks / MB} MB, ${TOPIC_COUNT} topics`;

function setting(scene) {
  return scene.once("hooks", () => {
    const home = scene.newHome();
    const session = sessionOfSize(scene.store, LONG_SESSION_BYTES.hooks);
    const memory = path.join(home.folder, "memory");
    const plan = { seed: scene.store.seed, session, topicCount: TOPIC_COUNT, currentTopic: CURRENT_TOPIC };
    return { home, session, memory, remembered: writeMemory(memory, plan) };
  });
}

function sendEvent(scene, fields) {
  const { home, session, memory } = setting(scene);
  const cwd = session.projectPath;
  const input = JSON.stringify({ session_id: session.id, transcript_path: session.file, cwd, ...fields });
  const env = { MEMORY_HOME: memory, RECAP_TOPICS: "1", CLAUDE_CODE_ENTRYPOINT: "cli", CLAUDE_PROJECT_DIR: cwd };
  return home.recap(["hook"], { cwd, env, input });
}

function stop(scene) {
  const { ms, output } = sendEvent(scene, {
    permission_mode: "default",
    hook_event_name: "Stop",
    stop_hook_active: false,
    last_assistant_message: `› \`${CURRENT_TOPIC}\`\n\nThe retries now back off.`,
  });
  check(!output.trim() || JSON.parse(output).decision !== "block", "the hook blocked the turn");
  return ms;
}

function start(scene, source, expected) {
  const { ms, output } = sendEvent(scene, { hook_event_name: "SessionStart", source, model: "claude-opus-4-6" });
  checkMentions(output, expected);
  return ms;
}

export const hookJobs = [
  { name: `hook Stop, ${CONDITIONS}`, measure: stop, peer: bareNode, target: timesItsTime(1.5) },
  {
    name: `hook SessionStart, ${CONDITIONS}`,
    measure: (scene) => start(scene, "startup", setting(scene).remembered),
    peer: bareNode,
    target: timesItsTime(2),
  },
  {
    name: `hook SessionStart after a compaction, ${CONDITIONS}`,
    measure: (scene) => start(scene, "compact", [setting(scene).session.lastPrompt]),
    peer: {
      name: "recap recall rinse",
      measure: (scene) => rinse(recallIn(setting(scene).home), setting(scene).session),
    },
    target: timesItsTime(2),
  },
];
