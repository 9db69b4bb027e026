import { Omissions } from "../../core/recall/omissions";
import { projectMarks } from "../../core/recall/project-marks";
import type { Recall, Subject } from "../../core/recall/recall";
import { markTurns, turnsAsText, turnsOf } from "../../core/recall/turns";
import { dateAndTime } from "../../core/sessions/days";
import { latestInProject, projectRootAround } from "../../core/sessions/find";
import { shortId } from "../../core/sessions/session";
import { InputError } from "../../core/system/errors";
import { absolutePath } from "../../core/system/paths";
import { maskedExcerpt } from "../../core/system/secrets";
import { oneLine, plural } from "../../core/system/text";
import type { Item } from "../../core/transcript/conversation";
import { command, countOf, type Run, type Values } from "../arguments";
import { print } from "../output/streams";
import { withIndex } from "../with-index";
import { describeSize, ESTIMATE_FLAG, tellOmissions } from "./printing";
import { isFolder, optionsOf, RECALL_FLAGS, recallOf, subjectsOf } from "./subjects";

const LATEST = "latest";

const MANUAL = {
  usage: "recap recall last [N] [SESSION or FOLDER] [flags]",
  about: "Prints the project's last N sessions (default 1) as text, newest first, leaving out the one that asks.",
  words: 2,
  flags: {
    all: { short: "a", help: "Choose among all projects" },
    after: { value: "NAME", freeText: true, help: "Only what followed that checkpoint" },
    "before-compaction": { value: "[K]", help: "Only what the Kth compaction replaced (default the latest)" },
    compactions: { help: "N counts the phases between compactions" },
    format: { short: "f", value: "ANY", help: "Accepted and ignored" },
    ...ESTIMATE_FLAG,
    ...RECALL_FLAGS,
  },
  examples: [
    "recap recall last",
    "recap recall last 3 -d",
    'recap recall last --after "research done"',
    "recap recall last --before-compaction",
  ],
} as const;

type Choices = Values<typeof MANUAL.flags>;

const run = command(MANUAL, async (values, words) => {
  const typedCount = words.find((word) => /^\d{1,3}$/.test(word));
  const named = words.find((word) => word !== typedCount);
  const count = countOf("N", typedCount) ?? 1;
  const isAboutCompaction = values.compactions || values["before-compaction"] !== undefined;
  if (values.after !== undefined && values.all)
    throw new InputError("--after works within one project, so not with --all.");

  const { subjects, since = 0 } =
    values.after === undefined
      ? {
          subjects: await subjectsOf(values, {
            named,
            count: isAboutCompaction ? 1 : count,
            allProjects: values.all,
            prefersCaller: isAboutCompaction,
          }),
          since: 0,
        }
      : await sinceCheckpoint(values, values.after, count, named);

  const omissions = new Omissions(optionsOf(values));
  for (const subject of subjects) {
    const recall = await recallOf(values, subject);
    const items = (isAboutCompaction ? phasesOf(recall, values, count) : recall.items).filter(
      ({ time = 0 }) => time >= since,
    );
    omissions.addFrom(recall);
    omissions.add(
      recall.items.filter(({ kind }) => kind === "prompt" || kind === "reply").length -
        items.filter(({ kind }) => kind === "prompt" || kind === "reply").length,
      "message outside this range",
      "messages outside this range",
    );
    const turns = [...turnsOf(recall, items, "calls", omissions), ...markTurns(recall, omissions)];
    const when = dateAndTime(items.findLast(({ time }) => time)?.time ?? Date.now());
    const heading = oneLine(
      `Session ${shortId(recall.id)}, ${when}, ${recall.projectPath}: ${maskedExcerpt(recall.title)}`,
    );
    print(values["dry-run"] ? `${heading}\n  ${describeSize(turns)}` : `=== ${heading} ===\n${turnsAsText(turns)}\n`);
  }
  if (values["dry-run"]) return;
  tellOmissions(omissions, "text");
  print("This is a record, with times in UTC. `recap recall tools --show ID` prints a tool call's result.");
});

/** `--before-compaction` is the one flag whose value may be left out. */
export const last: Run = (args) =>
  run(
    args.map((arg, index) =>
      arg === "--before-compaction" && !/^\d{1,3}$/.test(args[index + 1] ?? "") ? `${arg}=${LATEST}` : arg,
    ),
  );

function phasesOf({ items, id }: Recall, values: Choices, count: number): Item[] {
  const starts = [0, ...items.flatMap(({ kind }, index) => (kind === "compaction" ? index : []))];
  const before = values["before-compaction"];
  if (before === undefined) return items.slice(starts.at(-count) ?? 0);
  const number = before === LATEST ? starts.length - 1 : countOf("--before-compaction", before)!;
  if (number < 1 || number >= starts.length)
    throw new InputError(`Session ${shortId(id)} has ${plural(starts.length - 1, "compaction")}.`);
  return items.slice(starts[number - 1], starts[number]);
}

/** The checkpoint's own session, after up to `count - 1` later ones. */
function sinceCheckpoint(
  values: Choices,
  name: string,
  count: number,
  named?: string,
): Promise<{ subjects: Subject[]; since: number }> {
  return withIndex(values, async (index) => {
    const root = projectRootAround(index, isFolder(named) ? absolutePath(named!) : process.cwd());
    const checkpoint = (await projectMarks(index, root)).findLast(
      (mark) => mark.kind === "checkpoint" && mark.name === name.trim(),
    );
    if (!checkpoint)
      throw new InputError(
        `--after: this project has no checkpoint named "${name}". See \`recap recall checkpoints\`.`,
      );
    const own = await index.find(checkpoint.sessionId);
    if (!own)
      throw new InputError(`The transcript of "${name}" is gone. \`recap recall checkpoints --show\` has its fields.`);
    const later = (await latestInProject(index, root, count)).filter(
      ({ id, lastActive }) => id !== own.id && lastActive > checkpoint.at,
    );
    return { subjects: [...later.slice(0, count - 1), own], since: checkpoint.at };
  });
}
