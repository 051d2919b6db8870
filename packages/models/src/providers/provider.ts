import type { OpenAICompatibleProvider } from "@ai-sdk/openai-compatible";
import type { Entry } from "../config/schema.ts";

/** The interface that the AI SDK's providers share. */
export type SdkModel = ReturnType<OpenAICompatibleProvider["chatModel"]>;

export type Body = Record<string, unknown>;

/** Sizes in bytes are those of base64, as sent. */
export interface PictureLimits {
  maxSide: number;
  maxBytes: number;
  maxRequestBytes: number;
  maxCount: number;
  /** A lower limit of sides for a request with more than `count` pictures. */
  crowded?: { count: number; maxSide: number };
}

/** The protocol scales down a picture with a longer side, whoever gets it. */
export const PROTOCOL_MAX_SIDE = 7_500;

/** One wire format. */
export interface Api {
  name: string;
  /** Imports the SDK. The key that it is given is a stand-in: the real one is added when a request is sent. */
  open(id: string, options: { baseURL: string; apiKey: string; fetch: typeof fetch }): Promise<SdkModel>;
  /** Fields to merge into the SDK's request, for settings that it would drop or judge by the model's name. */
  fields(entry: Entry): Body;
  /** The field that `tokenLimitField` renames. */
  tokenLimitField?: string;
}

export interface Provider {
  defaultUrl: string;
  /** Of each list, the first variable that is set counts. */
  urlVariables: [string, ...string[]];
  keyVariables: [string, ...string[]];
  /** The path to which the SDK appends, from the forms in which people give it. */
  basePath(path: string): string;
  keyHeader(key: string): [name: string, value: string];
  api(entry: Entry, customUrl: boolean): Api;
  pictures: PictureLimits;
  pictureTokens(width: number, height: number): number;
}
