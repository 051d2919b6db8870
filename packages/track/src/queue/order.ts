// What a track's run asks of a worker. Like UI2App's orders, it names models and never describes them.
import { z } from "zod";
import { kindSchema } from "../result.ts";

export const JOB_KIND = "track-attempt";

const playerSchema = z.object({
  name: z.string(),
  kind: kindSchema,
  key: z.string(),
  prices: z.object({ input: z.number(), output: z.number() }).nullable(),
  /** A recording is on the run's machine, so it travels with the job. */
  recording: z.record(z.string(), z.array(z.string())).optional(),
});

export const orderSchema = z.object({
  track: z.string(),
  task: z.unknown(),
  /** The job's input is the task's folder. */
  hasFolder: z.boolean(),
  settings: z.unknown(),
  sample: z.int().min(1),
  contestant: playerSchema,
  roles: z.record(z.string(), playerSchema),
  scoresKey: z.string(),
  /** Only stored replies may be used. */
  offline: z.boolean(),
});

export type Order = z.infer<typeof orderSchema>;
export type PlayerOrder = z.infer<typeof playerSchema>;
