import type { Attempt } from "@ui2app/core";
import { DEFAULT_DATASET, loadApp, loadDataset } from "@ui2app/dataset";
import { type Summary, summarise } from "@ui2app/report";
import { contestantFromFolder, resolveContestants } from "./contestant.ts";
import { type RunSettings, runBenchmark } from "./run.ts";

export interface RunOptions extends RunSettings {
  /** Model specs, as `--model` takes them. */
  models: readonly string[];
  dataset?: string;
  apps?: readonly string[];
}

export interface RunResult {
  attempts: Attempt[];
  summary: Summary[];
}

/** What `ui2app run` does. */
export async function run(options: RunOptions): Promise<RunResult> {
  const contestants = await resolveContestants(options.models);
  const sets = await loadDataset(options.dataset ?? DEFAULT_DATASET, options.apps);
  const attempts = await runBenchmark(contestants, sets, options);
  return { attempts, summary: summarise(attempts) };
}

export interface ScoreOptions extends Omit<RunSettings, "samples" | "concurrency"> {
  /** The folder of a recorded answer or of a project. */
  answer: string;
  /** The folder of a screenshot set, or the id of a bundled app. */
  app: string;
}

/** What `ui2app score` does. */
export async function score(options: ScoreOptions): Promise<Attempt> {
  const contestant = await contestantFromFolder(options.answer);
  const [attempt] = await runBenchmark([contestant], [await loadApp(options.app)], {
    ...options,
    samples: 1,
  });
  return attempt as Attempt;
}
