// The commands for checkpoints and tags.
import { callingSessionId, isSessionId } from "../../core/claude/session-id";
import { projectRootOf } from "../../core/git/repository";
import {
  CHECKPOINT_FIELDS,
  deleteMark,
  describeMark,
  type Mark,
  type Place,
  saveCheckpoint,
  saveTag,
  TAG_LEVELS,
  TAG_TYPES,
} from "../../core/recall/marks";
import { Omissions } from "../../core/recall/omissions";
import { projectMarks } from "../../core/recall/project-marks";
import { targetBack } from "../../core/recall/tag-targets";
import { dateAndTime } from "../../core/sessions/days";
import { projectRootAround } from "../../core/sessions/find";
import { shortId } from "../../core/sessions/session";
import { InputError } from "../../core/system/errors";
import { masked } from "../../core/system/secrets";
import { clip, fold, oneLine, plural } from "../../core/system/text";
import { choiceOf, command, countOf } from "../arguments";
import { print, printJson, remark } from "../output/streams";
import { JSON_FLAG, STDIN_FLAG } from "../shared-flags";
import { readStdin, textOf } from "../stdin";
import { withIndex } from "../with-index";
import { isoTime } from "./printing";
import { foldersOf, oneRecall, optionsOf, RECALL_FLAGS, recallOf, type RecallValues, subjectsOf } from "./subjects";

const PREVIEW_LENGTH = 600;
const FIELD_LINE = new RegExp(`^(${CHECKPOINT_FIELDS.join("|")}):[ \\t]*`, "im");

const SESSION_FLAG = {
  session: { value: "SESSION", help: "Which session (default the calling one, else the project's latest)" },
} as const;
const field = (help: string): { value: "TEXT"; freeText: true; help: string } => ({
  value: "TEXT",
  freeText: true,
  help,
});

/** The calling session counts even before it has a transcript. */
async function placeOf(values: RecallValues, named?: string): Promise<Place> {
  const caller = callingSessionId();
  if (named === undefined && caller && isSessionId(caller)) {
    return withIndex(values, async (index) => ({
      sessionId: caller,
      project: projectRootAround(index, (await index.find(caller))?.projectPath ?? process.cwd()),
    }));
  }
  const [subject] = await subjectsOf(values, { named });
  return {
    sessionId: subject!.id,
    project: projectRootOf(subject!.projectPath ?? (await recallOf(values, subject!)).projectPath),
  };
}

export const checkpoint = command(
  {
    usage: "recap recall --checkpoint NAME [flags]",
    about:
      "Notes where the work stands. On stdin, the first line is the name and a line such as `next: …` begins a field.",
    words: 1,
    flags: {
      checkpoint: field("The checkpoint's name"),
      stopped_at: field("Where the work stopped"),
      next: field("The next step"),
      blocker: field("What is in the way"),
      decision: field("What was decided, and why"),
      gotcha: field("A trap for the next session"),
      ...STDIN_FLAG,
      ...SESSION_FLAG,
      ...RECALL_FLAGS,
    },
    examples: ['recap recall --checkpoint "research done" --next "write the migration"'],
  },
  async (values, [word]) => {
    const [head = "", ...rest] = values.stdin ? (await readStdin()).split(FIELD_LINE) : [];
    const piped = Object.fromEntries(
      rest.flatMap((name, index) => (index % 2 ? [] : [[name.toLowerCase(), rest[index + 1]!.trim()]])),
    );
    const name = values.checkpoint ?? word ?? head.trim();
    const place = await placeOf(values, values.session);
    saveCheckpoint(foldersOf(values), place, name, { ...piped, ...values });
    print(`Saved checkpoint "${masked(name)}" in session ${place.sessionId}.`);
  },
);

export const back = command(
  {
    usage: "recap recall --back N [TYPE] [flags]",
    about: `Shows the Nth latest message, before you tag it. TYPE is one of ${TAG_TYPES.join(", ")}.`,
    words: 1,
    flags: { back: { value: "N", help: "1 is the latest" }, ...SESSION_FLAG, ...RECALL_FLAGS },
    examples: ["recap recall --back 2 toolcall"],
  },
  async (values, [type]) => {
    const recall = await oneRecall(values, { named: values.session, prefersCaller: true });
    const target = targetBack(
      recall,
      countOf("--back", values.back) ?? 1,
      type === undefined ? undefined : choiceOf("TYPE", type, TAG_TYPES),
    );
    const content = new Omissions(optionsOf(values)).mask(target.content());
    print(
      `Session: ${recall.id}\nType: ${target.type}\nTime: ${isoTime(target.time)}\nContent: ${clip(content, PREVIEW_LENGTH)}`,
    );
  },
);

export const tag = command(
  {
    usage: "recap recall tag TYPE LEVEL [REASON] [flags]",
    about: `Keeps a message for later recalls. TYPE: ${TAG_TYPES.join(", ")}. LEVEL: critical (always shown), important (on request), bookmark (only listed).`,
    words: Infinity,
    flags: {
      back: { value: "N", help: "Tag the Nth latest of that type (default 1)" },
      ...STDIN_FLAG,
      ...SESSION_FLAG,
      ...RECALL_FLAGS,
    },
    examples: [
      'recap recall tag toolcall critical "the failing query"',
      "recap recall tag discourse --back 3 bookmark",
    ],
  },
  async (values, [typedType, typedLevel, ...words]) => {
    const [type, level] = [choiceOf("TYPE", typedType, TAG_TYPES), choiceOf("LEVEL", typedLevel, TAG_LEVELS)];
    const reason = await textOf(values, words);
    const place = await placeOf(values, values.session);
    const recall = await oneRecall(values, { named: values.session ?? place.sessionId });
    const content = targetBack(recall, countOf("--back", values.back) ?? 1, type).content();
    saveTag(foldersOf(values), place, { type, level, reason, content });
    print(`Tagged as ${level} in session ${place.sessionId}: ${clip(oneLine(masked(content)), 100)}`);
  },
);

async function listMarks(
  values: RecallValues & { json?: true },
  isWanted: (mark: Mark) => boolean,
  none: string,
): Promise<void> {
  const marks = (
    await withIndex(values, (index) => projectMarks(index, projectRootAround(index, process.cwd())))
  ).filter(isWanted);
  const omissions = new Omissions(optionsOf(values));
  const maskStrings = (_: string, value: unknown): unknown =>
    typeof value === "string" ? omissions.mask(value) : value;
  if (values.json)
    printJson(
      JSON.parse(
        JSON.stringify(
          marks.map((mark) => ({ ...mark, at: isoTime(mark.at), file: undefined })),
          maskStrings,
        ),
      ),
    );
  else if (marks.length === 0) remark(none);
  else
    print(
      marks
        .map(
          (mark) =>
            `${dateAndTime(mark.at)}, session ${shortId(mark.sessionId)}\n${omissions.mask(describeMark(mark))}`,
        )
        .join("\n\n"),
    );
}

export const checkpoints = command(
  {
    usage: "recap recall checkpoints [flags]",
    about: "Lists this project's checkpoints.",
    flags: {
      show: { value: "NAME", freeText: true, help: "Only those with this in their name" },
      ...JSON_FLAG,
      ...RECALL_FLAGS,
    },
    examples: ["recap recall checkpoints --show research"],
  },
  async (values) => {
    const isWanted = (mark: Mark): boolean =>
      mark.kind === "checkpoint" && fold(mark.name).includes(fold(values.show ?? ""));
    await listMarks(
      values,
      isWanted,
      values.show ? `No checkpoint has "${values.show}" in its name.` : "This project has no checkpoints.",
    );
  },
);

export const tags = command(
  {
    usage: "recap recall tags [TYPE or LEVEL] [flags]",
    about: "Lists this project's tags.",
    words: 1,
    flags: { ...JSON_FLAG, ...RECALL_FLAGS },
    examples: ["recap recall tags critical"],
  },
  async (values, [typed]) => {
    const filter = typed === undefined ? undefined : choiceOf("TYPE or LEVEL", typed, [...TAG_TYPES, ...TAG_LEVELS]);
    await listMarks(
      values,
      (mark) => mark.kind === "tag" && (!filter || mark.type === filter || mark.level === filter),
      "This project has no such tags.",
    );
  },
);

export const unmark = command(
  {
    usage: "recap recall unmark TEXT [flags]",
    about: "Deletes the one checkpoint or tag of this project that has TEXT.",
    words: Infinity,
    flags: { ...STDIN_FLAG, ...RECALL_FLAGS },
    examples: ['recap recall unmark "research done"'],
  },
  async (values, words) => {
    const text = await textOf(values, words);
    const marks = await withIndex(values, (index) => projectMarks(index, projectRootAround(index, process.cwd())));
    const matches = marks.filter((mark) => mark.file && text !== "" && fold(describeMark(mark)).includes(fold(text)));
    if (matches.length !== 1)
      throw new InputError(`"${text}" is in ${plural(matches.length, "mark")}, and must be in exactly one.`);
    deleteMark(matches[0]!);
    print(`Deleted. ${masked(describeMark(matches[0]!)).split("\n", 1)[0]}`);
  },
);
