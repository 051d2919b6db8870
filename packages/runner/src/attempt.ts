import { homedir, tmpdir } from "node:os";
import { join } from "node:path";
import {
  type Attempt,
  type AttemptId,
  attemptLayout,
  cachePath,
  FORMAT,
  hashValue,
  METRICS,
  type Metric,
  messageOf,
  type Source,
  VERSION,
  writeStored,
} from "@ui2app/core";
import type { ScreenshotSet } from "@ui2app/dataset";
import { type CheckContext, checkSource, runRepairLoop } from "@ui2app/exec";
import { createRepair } from "@ui2app/generate";
import { loadTemplate } from "@ui2app/scaffold";
import { clearScoring, openAttempt, readResult, storeRound } from "./attempt-folder.ts";
import { type Calls, openCalls } from "./calls.ts";
import type { Contestant, Entry } from "./contestant.ts";
import { measure } from "./measure.ts";
import type { Workshop } from "./workshop.ts";

/** Raise this with any change that can move a score, so that stored results are worked out again. */
const SCORING_VERSION = 1;

export interface Task {
  contestant: Contestant;
  entry: Entry;
  set: ScreenshotSet;
  sample: number;
}

export interface AttemptContext {
  runDir: string;
  metrics: readonly Metric[];
  workshop: Workshop;
  signal: AbortSignal;
  onStage(stage: string): void;
}

export function idOf({ contestant, set, sample }: Task): AttemptId {
  return { model: contestant.name, app: set.id, sample };
}

/** Takes one attempt from its request to its result, unless that is stored already. */
export async function runAttempt(
  task: Task,
  context: AttemptContext,
): Promise<{ attempt: Attempt; reused: boolean }> {
  const { runDir, signal } = context;
  const attempt = unscored(task, context.metrics);
  let dir: string | undefined;
  let calls: Calls | undefined;
  try {
    dir = await openAttempt(runDir, idOf(task), attempt.keys.answer);
    const stored = await readResult(dir);
    if (stored?.status === "scored" && stored.keys.scores === attempt.keys.scores) {
      if (context.metrics.every((metric) => stored.metrics.includes(metric)))
        return { attempt: stored, reused: true };
      attempt.metrics = METRICS.filter((metric) => [...stored.metrics, ...context.metrics].includes(metric));
    }
    await clearScoring(dir);
    calls = openCalls(dir, task.entry.respondent, signal);
    Object.assign(attempt, await score(task, { dir, calls, attempt }, context));
  } catch (error) {
    signal.throwIfAborted();
    attempt.error = withoutPaths(messageOf(error), runDir);
  }
  if (calls) {
    attempt.usage = calls.usage();
    attempt.timings.model = calls.durationMs();
  }
  try {
    if (dir) await writeStored(join(dir, attemptLayout.result), attempt);
  } catch (error) {
    const reason = `The result could not be stored: ${withoutPaths(messageOf(error), runDir)}`;
    return { attempt: { ...unscored(task, context.metrics), error: attempt.error ?? reason }, reused: false };
  }
  return { attempt, reused: false };
}

async function score(
  { entry, set }: Task,
  { dir, calls, attempt }: { dir: string; calls: Calls; attempt: Readonly<Attempt> },
  { workshop, signal, onStage }: AttemptContext,
): Promise<Partial<Attempt>> {
  // First, so that no model is paid while the machine cannot score.
  const { tools, versions } = await workshop.ready();
  const timings: Attempt["timings"] = {};
  const checking: CheckContext = {
    tools,
    signal,
    siteDir: join(dir, attemptLayout.site),
    async time(stage, work) {
      onStage(stage);
      const start = performance.now();
      const result = await work();
      timings[stage] = (timings[stage] ?? 0) + Math.round(performance.now() - start);
      return result;
    },
  };
  const ask: Calls["ask"] = (request) => {
    onStage(request.step.kind);
    return calls.ask(request);
  };
  const locally = <T>(work: () => Promise<T>): Promise<T> => {
    onStage("waiting");
    return workshop.withCore(work);
  };

  const { exec, source } = await runRepairLoop(await entry.answer(ask), {
    check: (candidate) => locally(() => checkSource(candidate, checking)),
    repair: entry.respondent && createRepair(ask),
    record: (round, candidate, problem) => storeRound(dir, round, candidate, problem),
  });
  const measures = await locally(() =>
    measure({ set, source, exec, metrics: attempt.metrics, dir }, checking),
  );
  return {
    status: "scored",
    exec,
    ...measures,
    files: [...Object.keys(source.files), ...Object.keys(source.assets)],
    ignoredFiles: Object.keys(source.ignoredFiles),
    dependencies: source.dependencies,
    warnings: [...sourceWarnings(source), ...measures.warnings],
    timings,
    versions,
  };
}

function unscored(task: Task, metrics: readonly Metric[]): Attempt {
  const { contestant, entry, set } = task;
  const scores = hashValue([entry.answerKey, set.key, loadTemplate().key, VERSION, SCORING_VERSION]);
  return {
    format: FORMAT,
    ...idOf(task),
    category: set.category,
    kind: contestant.kind,
    status: "error",
    error: null,
    metrics: [...metrics],
    exec: null,
    vfs: null,
    vfsStrict: null,
    nrs: null,
    iis: null,
    files: [],
    ignoredFiles: [],
    dependencies: {},
    warnings: [],
    usage: { requests: 0, inputTokens: null, outputTokens: null },
    timings: {},
    versions: {},
    keys: { answer: entry.answerKey, set: set.key, scores },
  };
}

function sourceWarnings({ dependencies, truncatedFile }: Source): string[] {
  const { versions } = loadTemplate();
  const fixed = Object.keys(dependencies).filter((name) => Object.hasOwn(versions, name));
  return [
    ...fixed.map(
      (name) => `${name}@${dependencies[name]} was declared; the scaffold's ${versions[name]} was used.`,
    ),
    ...(truncatedFile ? [`The answer breaks off in ${truncatedFile}.`] : []),
  ];
}

/** A run is shared, so it names none of this machine's folders. */
function withoutPaths(text: string, runDir: string): string {
  const places: [string, string][] = [
    [runDir, "<run>"],
    [cachePath(), "<cache>"],
    [process.cwd(), "."],
    [tmpdir(), "<tmp>"],
    [homedir(), "~"],
  ];
  return places
    .filter(([path]) => path.length > 1)
    .sort(([a], [b]) => b.length - a.length)
    .reduce((rest, [path, name]) => rest.replaceAll(path, name), text);
}
