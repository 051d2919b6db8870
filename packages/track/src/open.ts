import { resolve } from "node:path";
import { type AttemptId, InputError, runAround } from "@ui2app/core";
import { type OpenOptions, pickAttempt, type ServedApp, serveApp } from "@ui2app/report";
import { readEntries } from "./report/read.ts";
import { describeAttempt } from "./report/tables.ts";
import { idOf } from "./result.ts";
import type { Track, TrackTask } from "./track.ts";

/** What `ui2app open` does with a track's run, or with an attempt's folder in one. */
export async function openTrackApp<T extends TrackTask, S, R>(
  track: Track<T, S, R>,
  path: string,
  options: OpenOptions,
): Promise<ServedApp & { attempt: AttemptId }> {
  const runDir = await runAround(path);
  const choices = (await readEntries(track, [runDir])).entries.map(({ attempt, folder }) => ({
    attempt: idOf(attempt),
    outcome: describeAttempt(track, attempt),
    dir: resolve(runDir, folder),
  }));
  const own = choices.find(({ dir }) => dir === resolve(path));
  if (!own && runDir !== path)
    throw new InputError(
      `${path}: is not among the run's attempts.\nGive the run, or a folder in its attempts/.`,
    );
  const { attempt, outcome, dir } = own ?? pickAttempt(path, choices, options);
  const served = await serveApp(dir, options.port);
  if (served) return { ...served, attempt };
  throw new InputError(
    `${path}: the attempt by ${attempt.model} on ${attempt.app} (${outcome}) keeps no built app.\n` +
      "Its page in the run's index.html shows what it has.",
  );
}
