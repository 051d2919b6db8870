import { type Api, PROTOCOL_MAX_SIDE, type Provider } from "./provider.ts";

const generateContent: Api = {
  name: "generateContent",
  open: async (id, options) => (await import("@ai-sdk/google")).createGoogleGenerativeAI(options).chat(id),
  fields: ({ reasoningEffort: thinkingLevel, reasoningBudget: thinkingBudget }) =>
    (thinkingLevel ?? thinkingBudget) === undefined
      ? {}
      : { generationConfig: { thinkingConfig: { thinkingLevel, thinkingBudget } } },
};

export const google: Provider = {
  defaultUrl: "https://generativelanguage.googleapis.com/v1beta",
  urlVariables: [
    "GOOGLE_BASE_URL",
    "GEMINI_BASE_URL",
    "GOOGLE_GEMINI_BASE_URL",
    "GOOGLE_GENERATIVE_AI_BASE_URL",
  ],
  keyVariables: ["GEMINI_API_KEY", "GOOGLE_API_KEY", "GOOGLE_GENERATIVE_AI_API_KEY"],
  // Google's own clients take the address without its version, and the AI SDK with it.
  basePath: (path) => (/\/v\d\w*(\/|$)/.test(path) ? path : `${path}/v1beta`),
  keyHeader: (key) => ["x-goog-api-key", key],
  api: () => generateContent,
  pictures: { maxSide: PROTOCOL_MAX_SIDE, maxBytes: 20e6, maxRequestBytes: 20e6, maxCount: 3_600 },
  /** Gemini 3 at its default resolution, whatever the size. */
  pictureTokens: () => 1_120,
};
