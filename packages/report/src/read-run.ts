import { basename, join, relative, resolve, sep } from "node:path";
import {
  type Attempt,
  attemptFolders,
  attemptLayout,
  attemptSchema,
  FORMAT,
  InputError,
  kindOf,
  overallOf,
  readResult,
  readStored,
  runLayout,
  trackOf,
} from "@ui2app/core";
import { z } from "zod";
import { type Entry, idOf, type Run } from "./entry.ts";
import { StoredFiles } from "./kit/stored-files.ts";

const settingsSchema = z.object({ commands: z.array(z.record(z.string(), z.unknown())) });
const identitySchema = attemptSchema.pick({ model: true, app: true, sample: true, kind: true });

export async function openRun(dir: string): Promise<Run> {
  const settings = await readStored(dir, runLayout.settings, settingsSchema);
  if (!settings) {
    const cause = (await kindOf(dir))
      ? `is not a run folder: it has no ${runLayout.settings}`
      : "does not exist";
    throw new InputError(`${dir}: ${cause}.\nGive the --out folder of "ui2app run".`);
  }
  const track = await trackOf(dir);
  if (track !== null)
    throw new InputError(`${dir}: is a run of ${track}, and not of UI2App.\nGive runs of one benchmark.`);
  return { dir, name: basename(resolve(dir)), files: new StoredFiles(dir), commands: settings.commands };
}

/** Every attempt of a run. `notes` name the folders that could not be counted. */
export async function readEntries(run: Run): Promise<{ entries: Entry[]; notes: string[] }> {
  const paths = await attemptFolders(run.dir);
  const results: (Attempt | null)[] = [];
  const folderOf = (path: string): string => relative(run.dir, path).split(sep).join("/");
  for (const path of paths) {
    // The first way is quicker. The second also reads a file that an editor saved, or that lies behind a link.
    results.push(
      run.files.json(join(folderOf(path), attemptLayout.result), attemptSchema) ?? (await readResult(path)),
    );
  }
  const families = new Map(
    results.flatMap((result) => (result ? [[result.app, result.category] as const] : [])),
  );

  const entries = new Map<string, Entry>();
  const notes: string[] = [];
  for (const [at, path] of paths.entries()) {
    if (!results[at] && (await kindOf(path)) !== "folder") continue;
    const folder = folderOf(path);
    const attempt = results[at] ?? unfinished(run, folder, families);
    if (!attempt) notes.push(`${folder} holds no readable attempt, and is not counted.`);
    else if (entries.has(idOf(attempt))) notes.push(`${folder} repeats another attempt, and is not counted.`);
    else entries.set(idOf(attempt), { attempt: withOverall(attempt), run, folder });
  }
  return { entries: [...entries.values()], notes };
}

/** A result from before there was an overall score stores none. */
const withOverall = (attempt: Attempt): Attempt => ({ ...attempt, overall: overallOf(attempt) });

/** An attempt whose result is absent or damaged is unscored. */
function unfinished(run: Run, folder: string, families: ReadonlyMap<string, string | null>): Attempt | null {
  const identity = run.files.json(join(folder, attemptLayout.identity), identitySchema);
  if (!identity) return null;
  return attemptSchema.parse({
    format: FORMAT,
    ...identity,
    category: families.get(identity.app) ?? null,
    status: "error",
    error: `Its ${attemptLayout.result} is absent or damaged. Repeat the run's command to score it.`,
    ...{ exec: null, vfs: null, vfsStrict: null, nrs: null, iis: null, source: null },
    ...{ metrics: [], files: [], ignoredFiles: [], warnings: [] },
    ...{ dependencies: {}, timings: {}, versions: {}, fonts: {} },
    usage: { requests: 0, inputTokens: null, outputTokens: null, costUsd: null },
    keys: { answer: "", set: "", pictures: "", scores: "", settings: "" },
  });
}
