import { type Api, PROTOCOL_MAX_SIDE, type Provider } from "./provider.ts";

const messages: Api = {
  name: "messages",
  open: async (id, options) => (await import("@ai-sdk/anthropic")).createAnthropic(options).messages(id),
  fields({ reasoningEffort: effort, reasoningBudget: budget }) {
    const budgeted = budget ? { type: "enabled", budget_tokens: budget } : { type: "disabled" };
    return {
      thinking: budget === undefined ? effort && { type: "adaptive" } : budgeted,
      output_config: effort && { effort },
    };
  },
};

export const anthropic: Provider = {
  defaultUrl: "https://api.anthropic.com/v1",
  urlVariables: ["ANTHROPIC_BASE_URL"],
  keyVariables: ["ANTHROPIC_API_KEY"],
  // Anthropic's own clients take the address without its version, and the AI SDK with it.
  basePath: (path) => `${path.replace(/\/v1(\/messages)?$/, "")}/v1`,
  keyHeader: (key) => ["x-api-key", key],
  api: () => messages,
  pictures: {
    maxSide: PROTOCOL_MAX_SIDE,
    maxBytes: 5 * 2 ** 20,
    maxRequestBytes: 32e6,
    maxCount: 100,
    crowded: { count: 20, maxSide: 2_000 },
  },
  /** A token for 750 pixels, once the picture fits 1,568 px and 1,600 tokens. */
  pictureTokens(width, height) {
    const scale = Math.min(1, 1568 / Math.max(width, height));
    return Math.min(1600, Math.ceil((width * height * scale ** 2) / 750));
  },
};
