import { join } from "node:path";
import { InputError, kindOf, readStored, writeStored } from "@ui2app/core";
import { z } from "zod";

export const RECORD_FILE = "ui2app-pull.json";

/** Both kinds of slash count, so that a path is as safe on Windows as here. */
export function staysInside(path: string): boolean {
  return !/^[a-z]:|\p{Cc}/iu.test(path) && path.split(/[\\/]/).every((part) => !/^[. ]*$/.test(part));
}

const fileSchema = z.object({
  path: z.string().refine(staysInside, "must be inside the folder"),
  size: z.number(),
  algorithm: z.enum(["sha256", "git-sha1"]),
  checksum: z.string(),
});

const recordSchema = z.object({
  repo: z.string(),
  revision: z.string(),
  commit: z.string(),
  /** `false` while files are moved into place. `files` then holds those of both revisions. */
  complete: z.boolean(),
  files: z.array(fileSchema),
});

export type HubFile = z.infer<typeof fileSchema>;
export type PullRecord = z.infer<typeof recordSchema>;

/** What was pulled into `dir`; `null` for any other folder. */
export function readRecord(dir: string): Promise<PullRecord | null> {
  return readStored(dir, RECORD_FILE, recordSchema);
}

export function writeRecord(dir: string, record: PullRecord): Promise<void> {
  return writeStored(join(dir, RECORD_FILE), record);
}

/** Refuses a dataset, its `screenshots` or one of its sets while it may hold files of two revisions. */
export async function refuseHalfPulled(dir: string): Promise<void> {
  for (const top of [dir, join(dir, ".."), join(dir, "..", "..")]) {
    const record = (await kindOf(join(top, "screenshots"))) && (await readRecord(top));
    if (!record || record.complete) continue;
    throw new InputError(
      `${top}: a pull has not finished putting its files in place.\n` +
        `Run: ui2app dataset pull --repo ${record.repo} --revision ${record.commit} --out "${top}"`,
    );
  }
}
