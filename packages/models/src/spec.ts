import { basename, isAbsolute } from "node:path";
import { InputError } from "@ui2app/core";
import { cheatModel } from "./cheats/model.ts";
import { type Config, splitSpec } from "./config/schema.ts";
import { closest } from "./config/suggest.ts";
import { facade } from "./facade.ts";
import type { Model } from "./model.ts";
import { oracle } from "./oracle.ts";
import { redact } from "./redact.ts";
import { type RemoteOptions, remoteModel } from "./remote/remote-model.ts";
import { replayModel } from "./replay.ts";
import { traceModel } from "./trace.ts";

export interface ResolveOptions extends RemoteOptions {
  config?: Config;
  /** The languages that `trace` and the cheats read. */
  ocrLanguages?: readonly string[];
}

/** Turns what follows `--model` into a model. */
export async function resolveModel(spec: string, options: ResolveOptions = {}): Promise<Model> {
  const [, scheme, rest = ""] = /^([^:]*):(.+)$/s.exec(spec) ?? [];
  if (spec === "oracle") return oracle;
  if (spec === "facade") return facade;
  if (spec === "trace") return traceModel(options.ocrLanguages);
  if (spec.startsWith("cheat:")) return cheatModel(rest, options.ocrLanguages);
  // A run holds no absolute path.
  if (scheme === "replay") return replayModel(isAbsolute(rest) ? `replay:${basename(rest)}` : spec, rest);

  const named = options.config?.models ?? {};
  const entry = {
    provider: "openai" as const,
    ...splitSpec(spec),
    ...(Object.hasOwn(named, spec) && named[spec]),
  };
  if (entry.model) return remoteModel(spec, { ...entry, model: entry.model }, options);

  const names = Object.keys(named);
  const meant = closest(spec, names);
  const configured = names.length > 0 ? `${options.config?.path}: ${names.join(", ")}` : "a config file";
  throw new InputError(
    redact(
      `Unknown model "${spec}".\nUse openai:NAME, anthropic:NAME, google:NAME, command:PROGRAM, replay:DIR, ` +
        `oracle, facade, trace, cheat:NAME, or a name from ${configured}.${meant ? ` Did you mean "${meant}"?` : ""}`,
    ),
  );
}
