import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";

/** A loopback server that lasts as long as the test. */
export async function listen(handler) {
  const server = createServer(handler);
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => {
    server.closeAllConnections();
    server.close();
  });
  return { server, origin: `http://127.0.0.1:${server.address().port}` };
}

export const event = (value) => `data: ${JSON.stringify(value)}\n\n`;

export function chatChunk(delta, finish = null) {
  const choices = [{ index: 0, delta, finish_reason: finish }];
  return event({ id: "chatcmpl-1", object: "chat.completion.chunk", created: 1, model: "scripted", choices });
}

/** Sends a reply as the chat completions API streams it. */
export function sendChat(response, content, finish = "stop") {
  response.writeHead(200, { "content-type": "text/event-stream" });
  response.write(chatChunk({ role: "assistant", content: content.slice(0, 10) }));
  response.write(chatChunk({ content: content.slice(10) }));
  response.write(chatChunk({}, finish));
  response.write(
    event({ choices: [], usage: { prompt_tokens: 1000, completion_tokens: 100, total_tokens: 1100 } }),
  );
  response.end("data: [DONE]\n\n");
}

/** A chat completions endpoint. `answer` gets each request's body and writes the response. */
export async function chatProvider(answer) {
  const requests = [];
  const { origin } = await listen(async (request, response) => {
    // A client that is killed while it sends has asked for nothing.
    const raw = await text(request).catch(() => null);
    if (raw === null) return;
    const body = JSON.parse(raw);
    requests.push({ url: request.url, headers: request.headers, body });
    await answer(body, response);
  });
  const env = { OPENAI_BASE_URL: `${origin}/v1`, OPENAI_API_KEY: "sk-test-7c1f9e4b2a6d8053" };
  return { requests, env };
}

const partsOf = ({ messages }) =>
  messages.flatMap(({ content }) =>
    typeof content === "string" ? { type: "text", text: content } : content,
  );

export const picturesOf = (body) =>
  partsOf(body)
    .filter((part) => part.type === "image_url")
    .map((part) => Buffer.from(part.image_url.url.split(",")[1], "base64"));

export const textOf = (body) =>
  partsOf(body)
    .map((part) => part.text ?? "")
    .join("\n");
