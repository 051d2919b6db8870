import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import { HarnessError, InputError, type Message, messageOf, type Reply } from "@ui2app/core";
import { type ModelMessage, streamText } from "ai";
import { fitPicture } from "./fit-picture.ts";
import type { Model, Respondent } from "./model.ts";

const OPENAI_URL = "https://api.openai.com/v1";
const RETRIES = 8;
const FINISHES: Record<string, Reply["finish"]> = {
  stop: "stop",
  length: "length",
  "content-filter": "refusal",
};

/** A model behind the chat completions API, at `OPENAI_BASE_URL` or at OpenAI itself. */
export function openaiModel(name: string, id: string): Model {
  const baseURL = process.env.OPENAI_BASE_URL || OPENAI_URL;
  const apiKey = process.env.OPENAI_API_KEY;
  if (!apiKey && baseURL === OPENAI_URL) {
    throw new InputError(
      `${name}: OPENAI_API_KEY is not set.\nSet it, or set OPENAI_BASE_URL to your own endpoint.`,
    );
  }
  const model = createOpenAICompatible({ name: "openai", baseURL, apiKey, includeUsage: true })(id);
  const respondent: Respondent = {
    identity: { id, baseURL },
    async reply({ messages, maxTokens }, abortSignal) {
      const { fullStream } = streamText({
        model,
        messages: await Promise.all(messages.map(toModelMessage)),
        maxOutputTokens: maxTokens,
        maxRetries: RETRIES,
        abortSignal,
        // Errors are read from the stream below.
        onError: () => {},
      });
      let text = "";
      for await (const part of fullStream) {
        if (part.type === "text-delta") text += part.text;
        if (part.type === "error")
          throw new HarnessError(`${name}: ${messageOf(part.error)}`, { cause: part.error });
        const finish = part.type === "finish" && FINISHES[part.finishReason];
        if (!finish) continue;
        const { inputTokens = null, outputTokens = null } = part.totalUsage;
        return { text, finish, inputTokens, outputTokens };
      }
      throw new HarnessError(`${name}: the reply ended before it was finished.`);
    },
  };
  return { name, kind: "model", prices: null, pictureTokens: () => 0, prepare: async () => respondent };
}

async function toModelMessage(message: Message): Promise<ModelMessage> {
  if (message.role === "assistant") return { role: "assistant", content: message.text };
  const content = message.parts.map(async (part) => {
    if (part.type === "text") return part;
    const { bytes, mediaType } = await fitPicture(part);
    return { type: "image" as const, image: bytes, mediaType };
  });
  return { role: "user", content: await Promise.all(content) };
}
