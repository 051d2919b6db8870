import { readdir } from "node:fs/promises";
import { join } from "node:path";
import { z } from "zod";
import { InputError } from "./errors.ts";
import { kindOf } from "./files.ts";
import { compareText } from "./hash.ts";
import { type Attempt, attemptSchema } from "./result.ts";
import { attemptLayout, readStored, runLayout } from "./run-folder.ts";

/** The stored result. One that is damaged counts as absent, since it can be worked out again for free. */
export async function readResult(dir: string): Promise<Attempt | null> {
  try {
    return await readStored(dir, attemptLayout.result, attemptSchema);
  } catch (error) {
    if (error instanceof InputError) return null;
    throw error;
  }
}

/** The companion track whose run this is; `null` for any other folder. */
export async function trackOf(dir: string): Promise<string | null> {
  return (await readStored(dir, runLayout.track, z.object({ track: z.string() })))?.track ?? null;
}

/** The run in which `path` is an attempt's folder; else `path` itself. */
export async function runAround(path: string): Promise<string> {
  return (await kindOf(join(path, attemptLayout.identity))) ? join(path, "../../../..") : path;
}

/** The folder of every attempt in a run, whichever command made it. */
export async function attemptFolders(dir: string): Promise<string[]> {
  let folders = [join(dir, "attempts")];
  for (const _level of ["model", "app", "sample"])
    folders = (await Promise.all(folders.map(subfolders))).flat();
  return folders.sort(compareText);
}

export async function readAttempts(dir: string): Promise<Attempt[]> {
  const attempts: Attempt[] = [];
  for (const folder of await attemptFolders(dir)) {
    const attempt = await readResult(folder);
    if (attempt) attempts.push(attempt);
  }
  return attempts.sort(
    (a, b) => compareText(a.model, b.model) || compareText(a.app, b.app) || a.sample - b.sample,
  );
}

async function subfolders(dir: string): Promise<string[]> {
  return (await kindOf(dir)) === "folder" ? (await readdir(dir)).map((name) => join(dir, name)) : [];
}
