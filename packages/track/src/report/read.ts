import { relative, sep } from "node:path";
import {
  attemptFolders,
  attemptLayout,
  compareText,
  groupBy,
  hashValue,
  InputError,
  kindOf,
  runLayout,
  trackOf,
} from "@ui2app/core";
import { counted, StoredFiles } from "@ui2app/report";
import { z } from "zod";
import { readAttempt } from "../result.ts";
import type { Entry, Track, TrackTask } from "../track.ts";

const names = z.array(z.string());
const commandsSchema = z.object({
  commands: z.array(z.object({ models: names, tasks: names, samples: z.int().min(1).max(1_000) })),
});

/** Every attempt of these runs, whichever command made it. `notes` tell what is left out, or does not belong together. */
export async function readEntries<T extends TrackTask, S, R>(
  track: Track<T, S, R>,
  runs: readonly string[],
): Promise<{ entries: Entry<T, S, R>[]; notes: string[] }> {
  const entries = new Map<string, Entry<T, S, R>>();
  const damaged: string[] = [];
  const planned = new Set<string>();
  const identitySchema = z.object({ task: track.schemas.task, taskSet: z.string().optional() });
  for (const runDir of new Set(runs)) {
    if ((await trackOf(runDir)) !== track.name) {
      const cause = (await kindOf(runDir)) ? `is not a run of ${track.name}` : "does not exist";
      throw new InputError(`${runDir}: ${cause}.\nGive the --out folder of "${track.name} run".`);
    }
    const files = new StoredFiles(runDir);
    for (const folder of plannedFolders(files)) planned.add(folder);
    for (const dir of await attemptFolders(runDir)) {
      const folder = relative(runDir, dir).split(sep).join("/");
      const { task, taskSet } = files.json(`${folder}/${attemptLayout.identity}`, identitySchema) ?? {};
      const attempt = task && (await readAttempt(track, dir));
      if (!task || !attempt) {
        if (files.names(folder).length > 0) damaged.push(folder);
        continue;
      }
      const twin = entries.get(folder);
      if (twin) {
        throw new InputError(
          `${twin.runDir} and ${runDir} both hold ${attempt.model}'s attempt at ${attempt.task}.\nReport them apart.`,
        );
      }
      entries.set(folder, { attempt, task, taskSet, runDir, folder });
    }
  }
  const inOrder = [...entries.values()].sort(
    ({ attempt: a }, { attempt: b }) =>
      a.task.localeCompare(b.task, "en", { numeric: true }) ||
      compareText(a.model, b.model) ||
      a.sample - b.sample,
  );
  const lost = `Left out, since they cannot be read: ${damaged.join(", ")}. Repeat the run's command.`;
  const unbegun = [...planned].filter((folder) => !entries.has(folder) && !damaged.includes(folder)).length;
  const notes = [
    ...describeMixture(inOrder),
    damaged.length > 0 && lost,
    unbegun > 0 &&
      `The run is unfinished. Never begun, and counted nowhere: ${counted(unbegun, "attempt")}. Repeat the run's command.`,
  ];
  return { entries: inOrder, notes: notes.filter((note) => note !== false) };
}

/** The attempts that the run's commands set out to make. */
function plannedFolders(files: StoredFiles): string[] {
  return (files.json(runLayout.settings, commandsSchema)?.commands ?? []).flatMap(
    ({ models, tasks, samples }) =>
      models.flatMap((model) =>
        tasks.flatMap((app) =>
          Array.from({ length: samples }, (_none, at) => runLayout.attempt({ model, app, sample: at + 1 })),
        ),
      ),
  );
}

/** Task files number their tasks alike, so an id alone does not say that two tasks are the same. */
function describeMixture(entries: readonly Entry<TrackTask, unknown, unknown>[]): string[] {
  const sets = [...new Set(entries.flatMap(({ taskSet }) => taskSet ?? []))];
  const unlike = [...groupBy(entries, ({ task }) => task.id)].flatMap(([id, own]) =>
    new Set(own.map(({ task }) => hashValue(task))).size > 1 ? id : [],
  );
  return [
    sets.length > 1 &&
      `These figures mix the tasks of ${sets.join(" and ")}. Give each its own --out to keep them apart.`,
    unlike.length > 0 &&
      `These attempts had different tasks under the same id (${counted(unlike.length, "id")}, such as ${unlike[0]}), so their figures cannot be compared.`,
  ].filter((note) => note !== false);
}
