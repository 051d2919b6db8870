import { type AttemptId, attemptLayout, InputError, readStored, usageSchema } from "@ui2app/core";
import { z } from "zod";
import type { Track, TrackTask } from "./track.ts";

/** What a track's attempt holds besides `attemptLayout`'s identity, result and calls. */
export const trackLayout = {
  kept: "kept",
  roles: "roles",
  role: (role: string, key: string): string => `roles/${role}/${key}`,
};

/** The folders that hold what is costly to make again. */
export const KEPT_FOLDERS: readonly string[] = [attemptLayout.calls, trackLayout.roles, trackLayout.kept];

export const kindSchema = z.enum(["model", "replay", "baseline", "agent", "person"]);
export type PlayerKind = z.infer<typeof kindSchema>;

const envelopeSchema = z.object({
  track: z.string(),
  model: z.string(),
  kind: kindSchema,
  task: z.string(),
  sample: z.number(),
  groups: z.record(z.string(), z.string()),
  status: z.enum(["scored", "error"]),
  /** Why the attempt is unscored. */
  error: z.string().nullable(),
  /** `rules` stands for the settings and the helpers: rows with the same one can be compared. */
  keys: z.object({ answer: z.string(), scores: z.string(), rules: z.string() }),
  usage: usageSchema,
  roles: z.record(
    z.string(),
    z.object({ name: z.string(), kind: kindSchema, key: z.string(), usage: usageSchema }),
  ),
  versions: z.record(z.string(), z.string()),
});

/** What `result.json` holds. Only a scored attempt's `result` counts. */
export type TrackAttempt<S = unknown, R = unknown> = z.infer<typeof envelopeSchema> & {
  settings: S;
  result: R | null;
};

export function attemptSchemaOf<T extends TrackTask, S, R>({
  schemas,
}: Track<T, S, R>): z.ZodType<TrackAttempt<S, R>> {
  const schema = envelopeSchema.extend({ settings: schemas.settings, result: schemas.result.nullable() });
  return schema as z.ZodType<TrackAttempt<S, R>>;
}

/** The stored result. One that is damaged counts as absent, since it can be worked out again for free. */
export async function readAttempt<T extends TrackTask, S, R>(
  track: Track<T, S, R>,
  dir: string,
): Promise<TrackAttempt<S, R> | null> {
  try {
    return await readStored(dir, attemptLayout.result, attemptSchemaOf(track));
  } catch (error) {
    if (error instanceof InputError) return null;
    throw error;
  }
}

export function idOf({ model, task, sample }: Pick<TrackAttempt, "model" | "task" | "sample">): AttemptId {
  return { model, app: task, sample };
}
