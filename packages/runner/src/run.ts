import { setMaxListeners } from "node:events";
import { join, resolve } from "node:path";
import {
  type Attempt,
  type AttemptId,
  InputError,
  kindOf,
  METRICS,
  type Metric,
  runLayout,
  timeLimits,
  withLock,
} from "@ui2app/core";
import { saveInventory, saveSet } from "@ui2app/dataset";
import { checkLanguages } from "@ui2app/ocr";
import { writeRunPage } from "@ui2app/report";
import pLimit from "p-limit";
import { type Dispatch, runAttempt } from "./attempt.ts";
import { checkPriced, openBudget } from "./budget.ts";
import type { Task } from "./contestant.ts";
import { type Judge, type JudgeSettings, resolveJudge } from "./judge.ts";
import { Judging } from "./judging.ts";
import { claimRunFolder, recordCommand } from "./run-store.ts";
import { localJobs, openWorkshop } from "./workshop.ts";

export type RunEvent<A = Attempt> =
  | { type: "planned"; attempts: AttemptId[] }
  | { type: "stage"; id: AttemptId; stage: string }
  | { type: "finished"; attempt: A; reused: boolean }
  | { type: "note"; text: string };

export interface RunSettings extends JudgeSettings {
  /** The run folder. Giving that of an earlier run resumes it. */
  out: string;
  /** EXEC is always measured. Default: all. */
  metrics?: readonly Metric[];
  /** How many attempts are under way at once. Builds and tabs are limited by the cores besides. */
  concurrency?: number;
  /** In US dollars, counting the replies that these attempts have stored already. */
  maxCost?: number;
  /** Scores the stored answers again, and asks no model. */
  rescore?: boolean;
  /** Tesseract's names of the languages in sets of pictures only. Default: `eng`. */
  ocrLanguages?: string[];
  signal?: AbortSignal;
  onEvent?(event: RunEvent): void;
}

/** Makes the attempts, in the run folder and under its lock. */
export async function runTasks(
  tasks: readonly Task[],
  settings: RunSettings,
  openDispatch?: (runDir: string, judge: Judge | null) => Promise<Dispatch>,
): Promise<Attempt[]> {
  const { out, maxCost, ocrLanguages, rescore = false, onEvent = () => {} } = settings;
  const metrics = METRICS.filter(
    (metric) => metric === "exec" || (settings.metrics?.includes(metric) ?? true),
  );
  const runDir = resolve(out);
  const limits = timeLimits();
  const note = (text: string): void => onEvent({ type: "note", text });
  if (settings.judge !== undefined && !metrics.includes("iis"))
    throw new InputError("--judge rates interactions, which --metrics leaves out.\nAdd iis to --metrics.");
  const judge = await resolveJudge(settings, {
    sets: tasks.map(({ set }) => set),
    offline: rescore || openDispatch !== undefined,
    onNote: note,
  });
  if (maxCost !== undefined)
    checkPriced([...tasks.map((task) => task.contestant), ...(judge ? [judge.model] : [])]);
  if (ocrLanguages) await checkLanguages(ocrLanguages);
  await claimRunFolder(out);

  // Every attempt listens to this signal.
  const signal = AbortSignal.any(settings.signal ? [settings.signal] : []);
  setMaxListeners(0, signal);
  const onWait = (): void => note(`Another process is working in ${out}; waiting for it to end.`);
  return withLock(join(runDir, runLayout.lock), { signal, onWait }, async () => {
    const ids = tasks.map(({ id }) => id);
    const models = [...new Set(ids.map(({ model }) => model))];
    const samples = ids.reduce((most, { sample }) => Math.max(most, sample), 1);
    await recordCommand(runDir, {
      models,
      apps: [...new Set(ids.map(({ app }) => app))],
      samples,
      metrics,
      limits,
      ocrLanguages,
      judge: judge ? { name: judge.model.name, ...judge.limits } : undefined,
    });
    for (const set of new Set(tasks.map((task) => task.set))) {
      const copy = join(runDir, runLayout.set(set.id, set.key));
      if (!(await kindOf(join(copy, "manifest.json")))) await saveSet(set, copy);
      // The inventory is no part of the set's key: it is in the key of an attempt's scores.
      if (set.inventory) await saveInventory(copy, set.inventory);
    }
    const budget = maxCost === undefined ? null : await openBudget(maxCost, tasks, runDir, judge);
    onEvent({ type: "planned", attempts: ids });

    const workshop = await openWorkshop(signal, note, ocrLanguages);
    const judging = judge && new Judging(judge, { runDir, budget, signal, withCore: workshop.withCore });
    const dispatch = await openDispatch?.(runDir, judge);
    const limit = pLimit(settings.concurrency ?? Math.max(8, 2 * localJobs(), 4 * models.length));
    const work = tasks.map((task) =>
      limit(async () => {
        signal.throwIfAborted();
        const onStage = (stage: string): void => onEvent({ type: "stage", id: task.id, stage });
        const outcome = await runAttempt(task, {
          runDir,
          metrics,
          rescore,
          budget,
          judging,
          workshop,
          signal,
          onStage,
          dispatch,
        });
        onEvent({ type: "finished", ...outcome });
        return outcome.attempt;
      }),
    );
    // The lock is held until the last attempt has stopped writing.
    await Promise.allSettled(work);
    await workshop.close();
    const attempts = await Promise.all(work);
    await writeRunPage(runDir, signal);
    return attempts;
  });
}
