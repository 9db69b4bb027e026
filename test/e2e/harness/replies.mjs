// What the mock can answer, and how the Messages API would send it.
import { randomUUID } from "node:crypto";

export const text = (words) => ({ type: "text", text: words });
export const toolUse = (name, input) => ({ type: "tool_use", name, input });
/** The answer to a call made with `--json-schema`. */
export const structured = (value) => toolUse("StructuredOutput", value);
export const apiError = (status = 400, message = "Scripted failure") => ({ type: "error", status, message });

const newId = (prefix) => `${prefix}_${randomUUID().replaceAll("-", "")}`;

/** @param reply a string, one of the above, or a list of text and tool calls */
export function sendReply(response, { model, stream }, reply) {
  if (reply.type === "error") return sendError(response, reply);
  const content = [reply]
    .flat()
    .map((block) => (typeof block === "string" ? text(block) : block))
    .map((block) => (block.type === "tool_use" ? { id: newId("toolu"), ...block } : block));
  const message = {
    id: newId("msg"),
    type: "message",
    role: "assistant",
    model,
    content,
    stop_reason: content.some(({ type }) => type === "tool_use") ? "tool_use" : "end_turn",
    usage: { input_tokens: 100, output_tokens: 10 },
  };
  if (!stream) return sendJson(response, 200, message);
  response.writeHead(200, { "content-type": "text/event-stream" });
  for (const event of eventsOf(message)) response.write(`event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`);
  response.end();
}

function sendError(response, { status, message }) {
  const type = status >= 500 ? "api_error" : "invalid_request_error";
  // Claude Code would otherwise retry for minutes.
  response.setHeader("x-should-retry", "false");
  sendJson(response, status, { type: "error", error: { type, message } });
}

function sendJson(response, status, value) {
  response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(value));
}

function* eventsOf({ content, stop_reason, ...message }) {
  yield { type: "message_start", message: { ...message, content: [], stop_reason: null } };
  for (const [index, block] of content.entries()) {
    const [emptied, delta] =
      block.type === "text"
        ? [{ text: "" }, { type: "text_delta", text: block.text }]
        : [{ input: {} }, { type: "input_json_delta", partial_json: JSON.stringify(block.input) }];
    yield { type: "content_block_start", index, content_block: { ...block, ...emptied } };
    yield { type: "content_block_delta", index, delta };
    yield { type: "content_block_stop", index };
  }
  yield { type: "message_delta", delta: { stop_reason }, usage: message.usage };
  yield { type: "message_stop" };
}
