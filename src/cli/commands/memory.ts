import { command, type Run, subcommands } from "../arguments";

const entries =
  (name: "remember" | "forget" | "list" | "ignore"): Run =>
  async (args) =>
    (await import("../memory/entries"))[name](args);
const topics =
  (name: "topics" | "briefing"): Run =>
  async (args) =>
    (await import("../memory/topics"))[name](args);
const saving =
  (name: "save" | "archive"): Run =>
  async (args) =>
    (await import("../memory/saving"))[name](args);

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
