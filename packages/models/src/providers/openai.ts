import { type Api, PROTOCOL_MAX_SIDE, type Provider } from "./provider.ts";

const chat: Api = {
  name: "chat",
  async open(id, options) {
    const { createOpenAICompatible } = await import("@ai-sdk/openai-compatible");
    return createOpenAICompatible({ ...options, name: "openai", includeUsage: true }).chatModel(id);
  },
  fields: ({ reasoningEffort, topK }) => ({ reasoning_effort: reasoningEffort, top_k: topK }),
  tokenLimitField: "max_tokens",
};

const responses: Api = {
  name: "responses",
  open: async (id, options) => (await import("@ai-sdk/openai")).createOpenAI(options).responses(id),
  fields: ({ reasoningEffort: effort }) => ({ store: false, reasoning: effort && { effort } }),
  tokenLimitField: "max_output_tokens",
};

export const openai: Provider = {
  defaultUrl: "https://api.openai.com/v1",
  urlVariables: ["OPENAI_BASE_URL"],
  keyVariables: ["OPENAI_API_KEY"],
  basePath: (path) => path.replace(/\/(chat\/completions|responses)$/, ""),
  keyHeader: (key) => ["authorization", `Bearer ${key}`],
  api: (entry, customUrl) => ({ chat, responses })[entry.api ?? (customUrl ? "chat" : "responses")],
  pictures: { maxSide: PROTOCOL_MAX_SIDE, maxBytes: 20e6, maxRequestBytes: 50e6, maxCount: 500 },
  /** GPT-4o's rule: 512 px tiles, once the picture fits 2,048 px and its short side 768 px. */
  pictureTokens(width, height) {
    const scale = Math.min(1, 2048 / Math.max(width, height), 768 / Math.min(width, height));
    const tiles = (side: number): number => Math.ceil(Math.max(1, Math.round(side * scale)) / 512);
    return 85 + 170 * tiles(width) * tiles(height);
  },
};
