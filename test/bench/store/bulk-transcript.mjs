import { nextUuid, Transcript } from "../../support/transcript.mjs";

const BUFFERED_CHARACTERS = 1 << 20;

/** A transcript that is written in large pieces, with replies as bulky as Claude Code's. */
export class BulkTranscript extends Transcript {
  /** Characters so far, which is nearly the size in bytes. */
  length = 0;
  #buffer = "";

  raw(text) {
    this.length += text.length;
    this.#buffer += text;
    return this.#buffer.length < BUFFERED_CHARACTERS ? this : this.flush();
  }

  flush() {
    super.raw(this.#buffer);
    this.#buffer = "";
    return this;
  }

  /** One message, of which each block gets a line. */
  message(blocks) {
    const id = `msg_${nextUuid()}`;
    const tokens = Math.round(this.length / 4) % 150_000;
    const usage = {
      input_tokens: 3,
      cache_creation_input_tokens: tokens % 3000,
      cache_read_input_tokens: tokens,
      output_tokens: tokens % 800,
      server_tool_use: { web_search_requests: 0, web_fetch_requests: 0 },
      service_tier: "standard",
      cache_creation: { ephemeral_1h_input_tokens: tokens % 3000, ephemeral_5m_input_tokens: 0 },
    };
    const ending = { stop_reason: blocks.at(-1).type === "tool_use" ? "tool_use" : "end_turn", stop_sequence: null };
    const head = { model: this.model, id, type: "message", role: "assistant" };
    for (const block of blocks) {
      const message = { ...head, content: [block], ...ending, usage };
      this.line({ message, requestId: `req_${id.slice(4)}`, type: "assistant" });
    }
  }
}
