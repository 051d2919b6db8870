import { join } from "node:path";
import {
  type Attempt,
  attemptLayout,
  FORMAT,
  hashValue,
  METRICS,
  type Metric,
  messageOf,
  overallOf,
  readResult,
  type Source,
  timeLimits,
  VERSION,
  writeStored,
} from "@ui2app/core";
import {
  type CheckContext,
  checkSource,
  installedVersions,
  type RepairLoop,
  runRepairLoop,
} from "@ui2app/exec";
import { createRepair } from "@ui2app/generate";
import { PROPOSAL_VERSION } from "@ui2app/interaction";
import { costOf } from "@ui2app/models";
import { extraDependencies, loadTemplate } from "@ui2app/scaffold";
import { clearScoring, openAttempt, storeRound } from "./attempt-folder.ts";
import type { Budget } from "./budget.ts";
import { Calls, type OnStored, storedReplies } from "./calls.ts";
import type { Task } from "./contestant.ts";
import type { Judging } from "./judging.ts";
import { measure } from "./measure.ts";
import { needsOcr } from "./references.ts";
import { shareable } from "./secrets.ts";
import { usageOf } from "./usage.ts";
import type { Workshop } from "./workshop.ts";

/** Raise this with any change that can move a score, so that stored results are worked out again. */
export const SCORING_VERSION = 6;

export interface AttemptContext {
  runDir: string;
  metrics: readonly Metric[];
  /** Whether to score again even what has a current result. */
  rescore: boolean;
  /** Leaves out the pictures that explain the scores, where nobody will see them. */
  scoresOnly?: boolean;
  budget: Budget | null;
  judging: Judging | null;
  workshop: Workshop;
  signal: AbortSignal;
  onStage(stage: string): void;
  onStored?: OnStored;
  dispatch?: Dispatch;
}

/** Has another machine make an attempt, and brings its files to `dir`. `blank` has its keys and metrics. */
export type Dispatch = (
  task: Task,
  dir: string,
  blank: Attempt,
  onStage: (stage: string) => void,
) => Promise<Attempt>;

export interface Outcome {
  attempt: Attempt;
  reused: boolean;
}

/** Takes one attempt from its request to its result, unless that is stored already. Throws only if aborted. */
export async function runAttempt(task: Task, context: AttemptContext): Promise<Outcome> {
  const blank = unscored(task, context);
  const failed = (error: unknown): Attempt => {
    context.signal.throwIfAborted();
    return { ...blank, error: shareable(messageOf(error), { "<run>": context.runDir }) };
  };
  try {
    const dir = await openAttempt(context.runDir, task);
    const resultPath = join(dir, attemptLayout.result);
    const stored = await readResult(dir);
    const isCurrent =
      stored?.status === "scored" && stored.keys.scores === blank.keys.scores && !stored.judge?.error;
    if (isCurrent && !context.rescore && context.metrics.every((metric) => stored.metrics.includes(metric))) {
      // Prices and the size may have been added since.
      const costUsd = costOf(task.contestant.prices, stored.usage) ?? stored.usage.costUsd;
      const { billionParameters } = blank;
      const attempt = { ...stored, billionParameters, usage: { ...stored.usage, costUsd } };
      if (costUsd !== stored.usage.costUsd || billionParameters !== stored.billionParameters)
        await writeStored(resultPath, attempt);
      return { attempt, reused: true };
    }

    // Asking for fewer metrics than before loses none.
    const metrics = METRICS.filter(
      (name) => context.metrics.includes(name) || stored?.metrics.includes(name),
    );
    if (context.dispatch) {
      const attempt = await context
        .dispatch(task, dir, { ...blank, metrics }, context.onStage)
        .catch(async (error) => ({
          ...failed(error),
          metrics,
          usage: usageOf(await storedReplies(dir), task.contestant.prices),
        }));
      await writeStored(resultPath, attempt);
      return { attempt, reused: false };
    }
    const calls = openCalls(dir, task, context);
    const scored = await score(task, dir, calls, { ...context, metrics }).catch(failed);
    const attempt: Attempt = {
      ...blank,
      ...scored,
      metrics,
      usage: (scored.imported && scored.usage) || usageOf(calls.replies, task.contestant.prices),
    };
    if (attempt.kind !== "imported") attempt.timings = { model: calls.durationMs, ...attempt.timings };
    await writeStored(resultPath, attempt);
    return { attempt, reused: false };
  } catch (error) {
    return { attempt: failed(error), reused: false };
  }
}

function openCalls(
  dir: string,
  { contestant, entry }: Task,
  { budget, signal, onStage, onStored }: AttemptContext,
): Calls {
  return new Calls(
    dir,
    (request) => {
      const send = async (): ReturnType<Calls["ask"]> => {
        signal.throwIfAborted();
        onStage(request.step.kind);
        return entry.reply?.(request, signal) ?? null;
      };
      return budget ? budget.spend(contestant, request, send) : send();
    },
    onStored,
  );
}

async function score(
  task: Task,
  dir: string,
  calls: Calls,
  context: AttemptContext,
): Promise<Partial<Attempt>> {
  const { entry, set } = task;
  const { workshop, judging, metrics, scoresOnly, signal, onStage } = context;
  // First, so that no model is paid while the machine cannot score.
  const { tools, versions, fonts } = await workshop.ready();
  await clearScoring(dir, unscored(task, context));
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
  const locally = <T>(work: () => Promise<T>): Promise<T> => {
    onStage("waiting");
    return workshop.withCore(work);
  };

  const answer = await entry.answer({ calls, scaffoldModules: tools.scaffoldModules, signal, onStage });
  const loop: RepairLoop = {
    check: (candidate) => locally(() => checkSource(candidate, checking)),
    repair: entry.reply && createRepair(calls.ask, calls.answered),
    record: (round, candidate, problem) => storeRound(dir, round, candidate, problem),
  };
  const { exec, source, ...takenOver } = await (entry.takeOver?.(answer, loop, calls) ??
    runRepairLoop(answer, loop));
  const sourceKey = hashValue([source.files, source.assets, source.dependencies]);
  const docket = judging && (await checking.time("judge", () => judging.docket(set)));
  const listed = docket ? { ...set, inventory: docket.inventory } : set;
  const measures = await locally(() =>
    measure({ set: listed, source, exec, metrics, dir, scoresOnly }, workshop.ocr, checking),
  );
  const probed = measures.iis;
  // The judge takes a core for each move, and none while it thinks.
  const judged =
    docket && probed
      ? await checking.time("judge", () =>
          judging.hear({
            set,
            docket,
            probed,
            source: exec.at3 ? sourceKey : null,
            dir,
            chromium: tools.chromium,
          }),
        )
      : null;
  return {
    status: "scored",
    exec,
    ...takenOver,
    ...measures,
    ...judged,
    overall: overallOf({ ...measures, ...judged }),
    source: sourceKey,
    files: [...Object.keys(source.files), ...Object.keys(source.assets)],
    ignoredFiles: Object.keys(source.ignoredFiles),
    dependencies: source.dependencies,
    warnings: [...calls.warnings, ...answerWarnings(source, calls), ...measures.warnings],
    timings,
    versions: { ...(await installedVersions(extraDependencies(source.dependencies))), ...versions },
    fonts,
  };
}

export function unscored(
  { id, contestant, entry, set }: Task,
  { metrics, workshop, judging }: AttemptContext,
): Attempt {
  const judge = judging?.keys(set);
  const keyOf = (parts: unknown[], more?: string): string => hashValue(more ? [...parts, more] : parts);
  const settings = keyOf(
    [entry.settingsKey, loadTemplate().key, timeLimits(), VERSION, SCORING_VERSION],
    judge?.settings,
  );
  const scores = keyOf(
    [settings, entry.answerKey, set.key, needsOcr(set) && workshop.ocr.key, itemsOf(set)],
    judge?.scores,
  );
  return {
    format: FORMAT,
    ...id,
    category: set.category,
    kind: contestant.kind,
    billionParameters: contestant.billionParameters ?? null,
    status: "error",
    error: null,
    metrics: [...metrics],
    exec: null,
    vfs: null,
    vfsStrict: null,
    nrs: null,
    iis: null,
    overall: null,
    scoringVersion: SCORING_VERSION,
    judge: null,
    source: null,
    files: [],
    ignoredFiles: [],
    dependencies: {},
    warnings: [],
    usage: usageOf([], null),
    timings: {},
    versions: {},
    fonts: {},
    keys: { answer: entry.answerKey, set: set.key, pictures: set.picturesKey, scores, settings },
  };
}

/** What the prober's IIS depends on in a set's inventory. Its notes are for people and judges. */
function itemsOf({ inventory }: Task["set"]): unknown {
  if (!inventory) return PROPOSAL_VERSION;
  return [inventory.source, inventory.items.map(({ note: _note, ...item }) => item)];
}

function answerWarnings({ dependencies, truncatedFile }: Source, { replies }: Calls): string[] {
  const { versions } = loadTemplate();
  const fixed = Object.keys(dependencies).filter((name) => Object.hasOwn(versions, name));
  const starved = replies.some(({ finish, text }) => finish === "length" && text.trim() === "");
  return [
    ...fixed.map(
      (name) => `${name}@${dependencies[name]} was declared; the scaffold's ${versions[name]} was used.`,
    ),
    ...(truncatedFile ? [`The answer breaks off in ${truncatedFile}.`] : []),
    ...(replies[0]?.finish === "length" ? ["The plan was cut off by its token limit."] : []),
    ...(starved
      ? ["A reply used all its tokens before any text. A reasoning model may need higher limits."]
      : []),
    ...(replies.some(({ finish }) => finish === "refusal")
      ? ["The provider refused or filtered a reply."]
      : []),
  ];
}
