import { join, resolve } from "node:path";
import {
  type Attempt,
  type AttemptId,
  kindOf,
  METRICS,
  type Metric,
  runLayout,
  withLock,
  writeAtomic,
} from "@ui2app/core";
import { type ScreenshotSet, saveSet } from "@ui2app/dataset";
import { renderRunPage } from "@ui2app/report";
import pLimit from "p-limit";
import { idOf, runAttempt, type Task } from "./attempt.ts";
import type { Contestant } from "./contestant.ts";
import { claimRunFolder, readAttempts, recordCommand } from "./run-store.ts";
import { localJobs, openWorkshop } from "./workshop.ts";

export type RunEvent =
  | { type: "planned"; attempts: AttemptId[] }
  | { type: "stage"; id: AttemptId; stage: string }
  | { type: "finished"; attempt: Attempt; reused: boolean }
  | { type: "note"; text: string };

export interface RunSettings {
  /** The run folder. Giving that of an earlier run resumes it. */
  out: string;
  samples?: number;
  /** EXEC is always measured. Default: all. */
  metrics?: readonly Metric[];
  /** How many attempts are under way at once. Builds and tabs are limited by the cores besides. */
  concurrency?: number;
  signal?: AbortSignal;
  onEvent?(event: RunEvent): void;
}

/** Scores every contestant on every set. All input is checked before the first request. */
export async function runBenchmark(
  contestants: readonly Contestant[],
  sets: readonly ScreenshotSet[],
  settings: RunSettings,
): Promise<Attempt[]> {
  const { samples = 1, concurrency = Math.max(8, 2 * localJobs()) } = settings;
  const { signal = new AbortController().signal, onEvent = () => {} } = settings;
  const metrics = METRICS.filter(
    (metric) => metric === "exec" || (settings.metrics?.includes(metric) ?? true),
  );
  const runDir = resolve(settings.out);
  const tasks = await planTasks(contestants, sets, samples);
  await claimRunFolder(settings.out);

  const note = (text: string): void => onEvent({ type: "note", text });
  const onWait = (): void => note(`Another process is working in ${settings.out}; waiting for it to end.`);
  return withLock(join(runDir, runLayout.lock), { signal, onWait }, async () => {
    const models = contestants.map(({ name }) => name);
    await recordCommand(runDir, { models, apps: sets.map(({ id }) => id), samples, metrics });
    for (const set of sets) {
      const copy = join(runDir, runLayout.set(set.id, set.key));
      if (!(await kindOf(join(copy, "manifest.json")))) await saveSet(set, copy);
    }
    onEvent({ type: "planned", attempts: tasks.map(idOf) });

    const workshop = openWorkshop(signal, note);
    const limit = pLimit(concurrency);
    const work = tasks.map((task) =>
      limit(async () => {
        signal.throwIfAborted();
        const onStage = (stage: string): void => onEvent({ type: "stage", id: idOf(task), stage });
        const outcome = await runAttempt(task, { runDir, metrics, workshop, signal, onStage });
        onEvent({ type: "finished", ...outcome });
        return outcome.attempt;
      }),
    );
    // The lock is held until the last attempt has stopped writing.
    await Promise.allSettled(work);
    await workshop.close();
    const attempts = await Promise.all(work);
    await writeAtomic(join(runDir, runLayout.page), renderRunPage(await readAttempts(runDir)));
    return attempts;
  });
}

/** App by app, so that a run stopped early still compares the models. */
async function planTasks(
  contestants: readonly Contestant[],
  sets: readonly ScreenshotSet[],
  samples: number,
): Promise<Task[]> {
  const tasks: Task[] = [];
  for (const set of sets) {
    for (const contestant of contestants) {
      const entry = await contestant.enter(set);
      for (let sample = 1; sample <= samples; sample++) tasks.push({ contestant, entry, set, sample });
    }
  }
  return tasks;
}
