import path from "node:path";
import { nextUuid } from "../../support/transcript.mjs";
import { BulkTranscript } from "./bulk-transcript.mjs";

const KB = 1024;
const COMPACT_EVERY = 2048 * KB;
const MODELS = ["claude-opus-4-6", "claude-sonnet-4-6"];

/** Writes a session of about `bytes`, with its subagents, and gives what is true of it. */
export function writeSession(materials, { id, cwd, bytes, endsBy, logsRequests }) {
  const { random, needles, configDir, now } = materials;
  // A line takes a second, and lines average well over 500 bytes.
  const common = { id, cwd, at: endsBy - 2 * bytes, model: random.oneOf(MODELS) };
  const transcript = new BulkTranscript(configDir, common);
  const truth = new Author(materials, transcript, { bytes, logsRequests }).writeMain();

  const subagents = needles.isWaiting(id, "subagent") || random.happens(0.2) ? random.between(1, 4) : 0;
  for (let number = 0; number < subagents; number++) {
    const file = path.join(path.dirname(transcript.file), id, "subagents", `agent-a${random.uuid().slice(-12)}.jsonl`);
    const side = new BulkTranscript(configDir, { ...common, file, sidechain: true });
    new Author(materials, side, { bytes: random.around(100 * KB, 0.8, 2048 * KB) }).writeSubagent();
  }

  // Backups and editors touch files, so a date does not tell which session is newest.
  transcript.dated(random.happens(0.05) ? random.between(transcript.at, now) : transcript.at);
  return { id, projectPath: cwd, ...truth, file: path.relative(path.dirname(configDir), transcript.file) };
}

class Author {
  truth = { turns: 0 };

  constructor({ random, text, needles, history }, transcript, { bytes, logsRequests }) {
    Object.assign(this, { random, text, needles, history, transcript, bytes, logsRequests });
  }

  get progress() {
    return this.transcript.length / this.bytes;
  }

  writeMain() {
    const { random, text, transcript, truth } = this;
    const aiTitle = random.happens(0.85) ? text.phrase() : undefined;
    const customTitle = random.happens(0.1) ? text.phrase() : undefined;
    const repeatsTitle = random.happens(0.8);
    transcript.note("permission-mode", { permissionMode: "default" });

    for (let turn = 0, compactions = 0, isLast = false; !isLast; turn++) {
      if (random.happens(0.03)) transcript.command("model");
      if (transcript.length > (compactions + 1) * COMPACT_EVERY && ++compactions)
        transcript.compact(text.prose(6 * KB));
      this.#ask();
      if (turn === 0) this.#logSetup();
      if (aiTitle && (turn === 0 || repeatsTitle)) transcript.title(aiTitle);
      for (let steps = random.around(4, 1, 60); steps > 0 && this.progress < 1; steps--) this.#useTool();
      isLast = this.progress >= 1;
      // This step takes any needle that still waits for tool output.
      if (isLast) this.#useTool();
      this.#answer();
      transcript.system("turn_duration", { durationMs: random.between(500, 90_000) });
      transcript.note("last-prompt", { lastPrompt: truth.lastPrompt.slice(0, 200) });
    }
    if (customTitle) transcript.rename(customTitle);
    transcript.flush();
    return { ...truth, title: customTitle ?? aiTitle ?? truth.firstPrompt };
  }

  writeSubagent() {
    this.transcript.prompt(this.#speech(300));
    while (this.progress < 1) this.#useTool();
    this.#answer();
    this.transcript.flush();
  }

  #withNeedles(text, place) {
    const { id, sidechain } = this.transcript;
    return this.needles.plant(text, { id, place: sidechain ? "subagent" : place, progress: this.progress });
  }

  #speech(medianLength) {
    const prose = this.text.prose(this.random.around(medianLength, 0.85, 16 * KB));
    return (this.truth.lastMessage = this.#withNeedles(prose, "conversation"));
  }

  #ask() {
    const { transcript, truth } = this;
    truth.lastPrompt = this.#speech(130);
    truth.firstPrompt ??= truth.lastPrompt;
    transcript.note("file-history-snapshot", { snapshot: { messageId: nextUuid(), trackedFileBackups: {} } });
    transcript.prompt(truth.lastPrompt, { permissionMode: "default" });
    const { at: timestamp, cwd: project, id: sessionId } = transcript;
    this.history.push({ display: truth.lastPrompt, pastedContents: {}, timestamp, project, sessionId });
    truth.turns++;
  }

  /** Recent versions of Claude Code log their whole request after the first prompt, part of it shaped as a message. */
  #logSetup() {
    const { text, transcript } = this;
    transcript.attachment("skill_listing", { content: text.source(9 * KB) });
    if (!this.logsRequests) return;
    transcript.note("api-request-shape", { shape: { tools: text.source(50 * KB) } });
    transcript.note("api-request-blob", { message: { role: "user", content: text.source(10 * KB) } });
    transcript.attachment("prompt_snapshot", { content: text.source(60 * KB) });
  }

  #send(blocks) {
    if (this.logsRequests) this.transcript.note("api-request", { requestDigest: this.text.base64(KB) });
    this.transcript.message(blocks);
    this.truth.turns++;
    this.truth.lastActive = new Date(this.transcript.at).toISOString();
  }

  #answer() {
    this.#send([{ type: "text", text: this.#speech(1150) }]);
  }

  #useTool() {
    const { random, text, transcript } = this;
    const blocks = [];
    if (random.happens(0.3)) blocks.push({ type: "thinking", thinking: "", signature: text.base64(900) });
    if (random.happens(0.55)) blocks.push({ type: "text", text: this.#speech(160) });
    const output = this.#withNeedles(text.source(random.around(1100, 1.4, 60 * KB)), "tool");
    const filePath = `${transcript.cwd}/lib/${text.word()}.ts`;
    const { toolUseResult, ...call } = random.oneOf([
      { name: "Read", input: { file_path: filePath }, toolUseResult: { file: { filePath, content: output } } },
      { name: "Bash", input: { command: `make ${text.word()}` }, toolUseResult: { stdout: output, stderr: "" } },
      { name: "Edit", input: { file_path: filePath, old_string: text.source(300), new_string: text.source(500) } },
    ]);
    const id = `toolu_${nextUuid()}`;
    this.#send([...blocks, { type: "tool_use", id, ...call }]);

    // Screenshots are much of what makes a long session large.
    const isLong = this.bytes > 20 * COMPACT_EVERY;
    const content = random.happens(isLong ? 0.003 : 0.0005)
      ? [{ type: "text", text: output }, this.#image(isLong ? 2048 * KB : 200 * KB)]
      : output;
    transcript.prompt([{ tool_use_id: id, type: "tool_result", content }], { toolUseResult });
    if (random.happens(0.25)) transcript.attachment("task_reminder", { content: text.source(200) });
  }

  #image(medianLength) {
    const data = this.text.base64(this.random.around(medianLength, 0.5));
    return { type: "image", source: { type: "base64", media_type: "image/png", data } };
  }
}
