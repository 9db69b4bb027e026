// The state of the work, as a conversation's tool calls tell it.
import { fieldsOf, stringOf } from "../system/fields";
import { fileChangedBy, subjectOf } from "../transcript/describe-call";
import type { Recall } from "./recall";
import { type CallItem, isCall, resultOf, troubleWith } from "./tool-calls";

type Work = Pick<Recall, "items" | "file" | "projectPath">;

const succeeded = ({ items }: Work): CallItem[] => items.filter(isCall).filter((call) => !troubleWith(call));

/** The most recently changed first. */
export function changedFiles(work: Work): string[] {
  return [
    ...new Set(
      succeeded(work)
        .filter(fileChangedBy)
        .map((call) => subjectOf(call, work.projectPath))
        .reverse(),
    ),
  ];
}

/** The commands whose last run failed, the most recent first. */
export function failedCommands(work: Work): { command: string; error: string; wasRetried: boolean }[] {
  const [failures, seen, laterSuccesses] = [
    [] as ReturnType<typeof failedCommands>,
    new Set<string>(),
    new Set<string>(),
  ];
  for (const call of work.items
    .filter(isCall)
    .filter(({ name }) => name === "Bash")
    .reverse()) {
    const command = subjectOf(call, work.projectPath);
    const gist = command
      .replace(/^cd \S+ && /, "")
      .split(/\s+/, 2)
      .join(" ");
    if (!troubleWith(call)) laterSuccesses.add(gist);
    if (troubleWith(call) === "failed" && !seen.has(command))
      failures.push({ command, error: call.outcome?.error ?? "", wasRetried: laterSuccesses.has(gist) });
    seen.add(command);
  }
  return failures;
}

export function openTodos(work: Work): string[] {
  let list: { text?: string; status?: string }[] = [];
  const tasks = new Map<string, (typeof list)[number]>();
  for (const call of succeeded(work)) {
    const { todos, subject, status, taskId } = call.input;
    if (call.name === "TodoWrite" && Array.isArray(todos)) {
      list = todos.map(fieldsOf).map((todo) => ({ text: stringOf(todo.content), status: stringOf(todo.status) }));
    } else if (call.name === "TaskCreate") {
      tasks.set(/#(\w+)/.exec(resultOf(work.file, call) ?? "")?.[1] ?? call.id, { text: stringOf(subject) });
    } else if (call.name === "TaskUpdate") {
      const task = tasks.get(String(taskId));
      if (task) Object.assign(task, { text: stringOf(subject) ?? task.text, status: stringOf(status) ?? task.status });
    }
  }
  return [...list, ...tasks.values()]
    .filter(({ text, status }) => text && status !== "completed" && status !== "deleted")
    .map(({ text, status }) => `${text}${status === "in_progress" ? " (in progress)" : ""}`);
}

/** The last plan that Claude put forward, unless the user refused it. */
export function lastPlan({ items }: Work): string | undefined {
  const call = items.filter(isCall).findLast(({ name }) => name === "ExitPlanMode");
  return call && !call.outcome?.failed ? stringOf(call.input.plan) : undefined;
}
