import fs from "node:fs";
import path from "node:path";

/**
 * Answers for a program that worker/mac.mjs faked. The test's function for it may be async. What it returns is the
 * program's stdout. If it throws, the message is the stderr and the program fails. Without one, the program succeeds.
 */
export async function answerProgram({ program, args, mailbox }, answers) {
  const [stream, text] = await Promise.resolve(args)
    .then(answers[program] ?? (() => ""))
    .then(
      (output) => ["stdout", String(output ?? "")],
      (error) => ["stderr", error.message],
    );
  // The home may be gone by the time a slow answer comes.
  if (!fs.existsSync(mailbox)) return;
  fs.writeFileSync(path.join(mailbox, "draft"), text);
  fs.renameSync(path.join(mailbox, "draft"), path.join(mailbox, stream));
}
