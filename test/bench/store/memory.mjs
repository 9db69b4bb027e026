import fs from "node:fs";
import path from "node:path";
import { writeFiles } from "../../support/repository.mjs";
import { DAY } from "./generate.mjs";
import { Random } from "./random.mjs";
import { Text } from "./text.mjs";

const TOPICS_PER_SESSION = 4;
const SECTIONS = ["Status", "Decisions", "Failures", "Next Steps"];

/** Writes a project's memory as claude-recap does, and gives the texts that a briefing must hold. */
export function writeMemory(folder, { seed, session, topicCount, currentTopic }) {
  const random = new Random(`${seed} memory`);
  const text = new Text(random);
  const project = path.join(folder, "projects", session.projectPath.replaceAll("/", "-"));
  const [everywhere, here, newestDecision] = [text.phrase(8), text.phrase(8), text.phrase(8)];
  writeFiles(folder, { "REMEMBER.md": `# REMEMBER (Global)\n\n- ${everywhere}\n` });
  writeFiles(project, {
    "REMEMBER.md": `# REMEMBER (Project)\n\n- ${here}\n`,
    [`${session.id}/.current_topic`]: `${currentTopic}\n`,
  });

  let sessionId;
  for (let index = 0; index < topicCount; index++) {
    const number = (index % TOPICS_PER_SESSION) + 1;
    if (number === 1) sessionId = random.uuid();
    const slug = text.phrase(3).toLowerCase().replaceAll(" ", "-");
    const ended = new Date(Date.now() - ((topicCount - index) * DAY) / 8);
    const bodyOf = (title) => (title === "Decisions" && index === topicCount - 1 ? newestDecision : text.phrase(30));
    const sections = SECTIONS.map((title) => `## ${title}\n\n- ${bodyOf(title)}\n`);
    const period = `${minuteOf(ended - DAY / 24)} — ${minuteOf(ended)}`;
    const name = `${sessionId}/0${number}-${slug}.md`;
    writeFiles(project, { [name]: [`# Topic: ${slug}\n`, `> ${period}\n`, ...sections].join("\n") });
    for (const written of [name, sessionId]) fs.utimesSync(path.join(project, written), ended, ended);
  }
  return [everywhere, here, newestDecision];
}

const minuteOf = (time) => new Date(time).toISOString().slice(0, 16).replace("T", " ");
