import { join } from "node:path";
import { z } from "zod";
import { InputError } from "./errors.ts";
import { kindOf, readJson, validate, writeJson } from "./files.ts";
import { hashBytes } from "./hash.ts";
import { FORMAT } from "./result.ts";

export interface AttemptId {
  model: string;
  app: string;
  sample: number;
}

/** A name that is safe on every file system, and distinct for distinct texts even where case is ignored. */
export function folderName(text: string): string {
  if (/^[a-z0-9][a-z0-9_-]{0,59}$/.test(text)) return text;
  const readable = text.toLowerCase().replace(/[^a-z0-9_]+/g, "-");
  return `${readable.slice(-48).replace(/^-|-$/g, "") || "x"}.${hashBytes(text).slice(0, 8)}`;
}

/** The layout of a run folder, as POSIX paths from its top. */
export const runLayout = {
  settings: "run.json",
  /** Only the run of a companion track has it. */
  track: "track.json",
  lock: "lock",
  page: "index.html",
  labels: "labels.db",
  attempt: (id: AttemptId): string => `attempts/${folderName(id.model)}/${folderName(id.app)}/${id.sample}`,
  superseded: (id: AttemptId, answerKey: string): string =>
    `superseded/${folderName(id.model)}/${folderName(id.app)}/${id.sample}-${answerKey}`,
  set: (app: string, setKey: string): string => `sets/${folderName(app)}/${setKey}`,
  proposal: (app: string, judgeKey: string): string => `proposals/${folderName(app)}/${judgeKey}`,
};

/** The layout of an attempt's folder, as POSIX paths from its top. */
export const attemptLayout = {
  identity: "attempt.json",
  result: "result.json",
  calls: "calls",
  judge: "judge",
  rounds: "rounds",
  site: "site",
  pages: "pages",
  evidence: "evidence",
  captures: "pages/pages.json",
  overlay: (page: string): string => `pages/${page}.lines.png`,
  paint: (page: string): string => `pages/${page}.paint.png`,
  difference: (page: string): string => `pages/${page}.pixels.png`,
  picture: (page: string): string => `pages/${page}.png`,
};

export function writeStored(path: string, value: object): Promise<void> {
  return writeJson(path, { format: FORMAT, ...value });
}

const storedSchema = z.looseObject({ format: z.number() });

/** Reads a file that `writeStored` wrote. `null` if there is none. */
export async function readStored<T>(dir: string, name: string, schema: z.ZodType<T>): Promise<T | null> {
  const path = join(dir, name);
  if ((await kindOf(path)) === null) return null;
  const fix = "Restore the file, or delete it to have it made again.";
  const value = await readJson(path, storedSchema, fix);
  if (value.format > FORMAT) {
    throw new InputError(
      `${path}: has format ${value.format}, and this version reads up to ${FORMAT}.\nUpgrade ui2app-bench.`,
    );
  }
  return validate(path, value, schema, fix);
}
