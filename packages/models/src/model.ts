import type { ModelRequest, Reply } from "@ui2app/core";

/** The app that an attempt is for. Only recordings and baselines may look at it. */
export interface App {
  id: string;
  dir: string;
}

/** A model made ready for one app. */
export interface Respondent {
  /** Everything about the model that its answer depends on, as JSON. Never a key. */
  identity: unknown;
  reply(request: ModelRequest, signal: AbortSignal): Promise<Reply | null>;
}

export interface Model {
  /** As reports show it. */
  name: string;
  kind: "model" | "replay" | "baseline";
  /** Throws an `InputError` if the model cannot answer for this app. Makes no request. */
  prepare(app: App): Promise<Respondent>;
}
