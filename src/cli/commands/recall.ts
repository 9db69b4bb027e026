import { version } from "../../../package.json";
import { command, lazily, subcommands } from "../arguments";
import { print } from "../output/streams";

const reading = lazily(() => import("../recall/reading"));
const inspecting = lazily(() => import("../recall/inspecting"));
const tagging = lazily(() => import("../recall/tagging"));
const marks = lazily(() => import("../recall/marks"));
const checkpoint = lazily(() => import("../recall/checkpoint"))("checkpoint");

const overview = command(
  {
    usage: "recap recall COMMAND [flags]",
    about:
      "Carries a conversation into a new session. A SESSION is an id, the start of one, or a file; by default this project's latest.",
    commands: {
      handoff: "What a new session needs, within a budget",
      last: "The last sessions as text",
      rinse: "Every prompt and reply",
      "hot, parse": "The last messages, or all, as JSON",
      tools: "Tool calls, and one's whole result",
      "state, cost, compactions": "What a transcript holds",
      "--checkpoint, checkpoints": "Note where the work stands",
      "--back, tag, tags": "Keep a message for later recalls",
      unmark: "Delete a checkpoint or tag",
    },
    flags: { version: { short: "v", help: "Print the version" } },
    examples: ["recap recall handoff", "recap recall last 2", "recap recall rinse --help"],
  },
  (values): Promise<void> | void => (values.version ? print(version) : overview(["--help"])),
);

/** session-recall spells two of its commands as flags. */
function flagOrOverview(args: string[]): Promise<void> {
  const has = (flag: string): boolean => args.some((arg) => arg === flag || arg.startsWith(`${flag}=`));
  return (has("--checkpoint") ? checkpoint : has("--back") ? tagging("back") : overview)(args);
}

export const run = subcommands(
  {
    handoff: lazily(() => import("../recall/handoff"))("handoff"),
    last: lazily(() => import("../recall/last"))("last"),
    rinse: reading("rinse"),
    parse: reading("parse"),
    hot: reading("hot"),
    tools: inspecting("tools"),
    state: inspecting("state"),
    cost: inspecting("cost"),
    compactions: inspecting("compactions"),
    checkpoint,
    checkpoints: marks("checkpoints"),
    tag: tagging("tag"),
    tags: marks("tags"),
    unmark: marks("unmark"),
  },
  flagOrOverview,
);
