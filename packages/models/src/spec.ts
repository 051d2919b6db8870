import { basename, isAbsolute } from "node:path";
import { InputError } from "@ui2app/core";
import type { Config } from "./config/schema.ts";
import type { Model } from "./model.ts";
import { oracle } from "./oracle.ts";
import { replayModel } from "./replay.ts";

export interface ResolveOptions {
  config?: Config;
  onNote?: (note: string) => void;
  offline?: boolean;
}

/** Turns what follows `--model` into a model. */
export async function resolveModel(spec: string, _options: ResolveOptions = {}): Promise<Model> {
  const [, scheme, rest = ""] = /^([^:]*):(.+)$/s.exec(spec) ?? [];
  if (spec === "oracle") return oracle;
  // A run holds no absolute path.
  if (scheme === "replay") return replayModel(isAbsolute(rest) ? `replay:${basename(rest)}` : spec, rest);
  if (scheme === "openai") return (await import("./openai.ts")).openaiModel(spec, rest);
  throw new InputError(`Unknown model "${spec}".\nUse openai:NAME, replay:DIR or oracle.`);
}
