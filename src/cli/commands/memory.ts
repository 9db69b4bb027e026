import { command, lazily, type Run, subcommands } from "../arguments";

const entries = lazily(() => import("../memory/entries"));
const topics = lazily(() => import("../memory/topics"));
const saving = lazily(() => import("../memory/saving"));

const overview: Run = command(
  {
    usage: "recap memory COMMAND [flags]",
    about: "What Claude is told at the start of a session. It is plain Markdown in ~/.memory (MEMORY_HOME).",
    commands: {
      "remember, forget, list": "Entries that you want every session told",
      "topics, save-topic, ignore": "Decisions by topic",
      briefing: "Print what the next session will be told",
      archive: "Save topics that past sessions missed",
    },
    flags: {},
    examples: ['recap memory remember "Use pnpm, never npm"', "recap memory briefing"],
  },
  () => overview(["--help"]),
);

export const run = subcommands(
  {
    remember: entries("remember"),
    forget: entries("forget"),
    list: entries("list"),
    ignore: entries("ignore"),
    topics: topics("topics"),
    briefing: topics("briefing"),
    "save-topic": saving("save"),
    archive: saving("archive"),
  },
  overview,
);
