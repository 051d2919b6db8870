import { chatChunk, event } from "./provider.ts";

const named = (value) => `event: ${value.type}\n${event(value)}`;
const halves = (text) => [text.slice(0, 3), text.slice(3)].filter(Boolean);

/*
 * Each provider's replies as its documentation shows them. Every reply used 1,000 input tokens, 400 of them
 * cached, and 100 output tokens, 30 of them reasoning. `events` gives the `start` of a stream and its `end`.
 */

const chatUsage = {
  prompt_tokens: 1000,
  completion_tokens: 100,
  total_tokens: 1100,
  prompt_tokens_details: { cached_tokens: 400 },
  completion_tokens_details: { reasoning_tokens: 30 },
};

const chat = {
  entry: { provider: "openai" },
  events: ({ text, reasoning, finish }) => ({
    start: [
      ": OPENROUTER PROCESSING\n\n",
      event({ id: "", object: "", created: 0, model: "", choices: [], prompt_filter_results: [] }),
      chatChunk({ role: "assistant", content: "", reasoning_content: reasoning }),
      ...halves(text).map((content) => chatChunk({ content })),
    ],
    end: [
      chatChunk({}, { stop: "stop", length: "length", refusal: "content_filter" }[finish] ?? finish),
      event({ choices: [], usage: chatUsage }),
      "data: [DONE]\n\n",
    ],
  }),
  whole: (content) => ({
    id: "chatcmpl-1",
    object: "chat.completion",
    choices: [{ index: 0, message: { role: "assistant", content }, finish_reason: "stop" }],
    usage: chatUsage,
  }),
  errorEvent: event({
    error: { code: 502, message: "Overloaded" },
    choices: [{ index: 0, delta: { content: "" }, finish_reason: "error" }],
  }),
  pictures: (body) => body.messages[0].content.flatMap((part) => part.image_url?.url.split(",")[1] ?? []),
};

const response = {
  id: "resp_1",
  object: "response",
  created_at: 1,
  model: "m",
  status: "completed",
  incomplete_details: null,
  usage: {
    input_tokens: 1000,
    input_tokens_details: { cached_tokens: 400 },
    output_tokens: 100,
    output_tokens_details: { reasoning_tokens: 30 },
    total_tokens: 1100,
  },
};

const responses = {
  entry: { provider: "openai", api: "responses" },
  events({ text, reasoning, finish }) {
    const thought = { output_index: 0, item: { type: "reasoning", id: "rs_1", summary: [] } };
    const message = {
      output_index: 1,
      item: { type: "message", id: "msg_1", role: "assistant", content: [] },
    };
    const summary = { item_id: "rs_1", output_index: 0, summary_index: 0 };
    const reason = { length: "max_output_tokens", refusal: "content_filter" }[finish];
    const ending = reason
      ? {
          type: "response.incomplete",
          response: { ...response, status: "incomplete", incomplete_details: { reason } },
        }
      : { type: "response.completed", response };
    return {
      start: [
        { type: "response.created", response: { ...response, status: "in_progress", usage: null } },
        { type: "response.output_item.added", ...thought },
        { type: "response.reasoning_summary_text.delta", ...summary, delta: reasoning ?? "" },
        { type: "response.output_item.done", ...thought },
        { type: "response.output_item.added", ...message },
        ...halves(text).map((delta) => ({
          type: "response.output_text.delta",
          item_id: "msg_1",
          output_index: 1,
          delta,
        })),
      ].map(named),
      end: [{ type: "response.output_item.done", ...message }, ending].map(named),
    };
  },
  whole: (text) => ({
    ...response,
    output: [
      {
        type: "message",
        id: "msg_1",
        role: "assistant",
        content: [{ type: "output_text", text, annotations: [] }],
      },
    ],
  }),
  errorEvent: named({
    type: "response.failed",
    sequence_number: 9,
    response: { ...response, status: "failed", error: { code: "server_error", message: "Overloaded" } },
  }),
  pictures: (body) => body.input[0].content.flatMap((part) => part.image_url?.split(",")[1] ?? []),
};

const message = {
  id: "msg_1",
  type: "message",
  role: "assistant",
  model: "m",
  content: [],
  stop_reason: null,
  usage: { input_tokens: 600, cache_read_input_tokens: 400, output_tokens: 1 },
};

const anthropic = {
  entry: { provider: "anthropic" },
  events: ({ text, reasoning, finish }) => ({
    start: [
      { type: "message_start", message },
      { type: "ping" },
      { type: "content_block_start", index: 0, content_block: { type: "thinking", thinking: "" } },
      { type: "content_block_delta", index: 0, delta: { type: "thinking_delta", thinking: reasoning ?? "" } },
      { type: "content_block_stop", index: 0 },
      { type: "content_block_start", index: 1, content_block: { type: "text", text: "" } },
      ...halves(text).map((text) => ({
        type: "content_block_delta",
        index: 1,
        delta: { type: "text_delta", text },
      })),
    ].map(named),
    end: [
      { type: "content_block_stop", index: 1 },
      {
        type: "message_delta",
        delta: {
          stop_reason: { stop: "end_turn", length: "max_tokens" }[finish] ?? finish,
          stop_sequence: null,
        },
        usage: { output_tokens: 100 },
      },
      { type: "message_stop" },
    ].map(named),
  }),
  whole: (text) => ({
    ...message,
    content: [{ type: "text", text }],
    stop_reason: "end_turn",
    usage: { ...message.usage, output_tokens: 100 },
  }),
  errorEvent: named({ type: "error", error: { type: "overloaded_error", message: "Overloaded" } }),
  pictures: (body) => body.messages[0].content.flatMap((part) => part.source?.data ?? []),
};

const candidate = (part, finishReason) => ({
  candidates: [{ content: { role: "model", parts: [part] }, finishReason, index: 0 }],
  usageMetadata: {
    promptTokenCount: 1000,
    cachedContentTokenCount: 400,
    candidatesTokenCount: 70,
    thoughtsTokenCount: 30,
    totalTokenCount: 1100,
  },
});
const crlfEvent = (value) => `data: ${JSON.stringify(value)}\r\n\r\n`;

const google = {
  entry: { provider: "google" },
  events: ({ text, reasoning, finish }) => ({
    start: [{ text: reasoning ?? "", thought: true }, ...halves(text).map((text) => ({ text }))].map((part) =>
      crlfEvent(candidate(part)),
    ),
    end: [
      crlfEvent(
        candidate({ text: "" }, { stop: "STOP", length: "MAX_TOKENS", refusal: "SAFETY" }[finish] ?? finish),
      ),
    ],
  }),
  whole: (text) => candidate({ text }, "STOP"),
  errorEvent: crlfEvent({ error: { code: 503, message: "Overloaded", status: "UNAVAILABLE" } }),
  pictures: (body) => body.contents[0].parts.flatMap((part) => part.inlineData?.data ?? []),
};

export const formats = { chat, responses, anthropic, google };
