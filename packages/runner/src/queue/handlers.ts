import { readFile } from "node:fs/promises";
import { join, relative, sep } from "node:path";
import { attemptLayout, hashValue, InputError, messageOf, withScratch } from "@ui2app/core";
import { loadSet, type ScreenshotSet } from "@ui2app/dataset";
import { type Assignment, type Handler, Refusal, readFiles, writeFiles } from "@ui2app/queue";
import { describeOutcome } from "@ui2app/report";
import { type AttemptContext, runAttempt, unscored } from "../attempt.ts";
import { openAttempt } from "../attempt-folder.ts";
import type { OnStored } from "../calls.ts";
import { type Judge, proposalFolder } from "../judge.ts";
import { type Docket, Judging, type JudgingContext } from "../judging.ts";
import type { Workshop } from "../workshop.ts";
import { admitEntry, admitJudge, type House } from "./admit.ts";
import { attemptOrderSchema, KINDS, proposalOrderSchema } from "./orders.ts";

export interface Post extends House {
  workshopFor(ocrLanguages?: string[]): Promise<Workshop>;
}

/** The kinds of job that a worker does. Each works in a run folder of its own, which is removed afterwards. */
export function createHandlers(post: Post): Map<string, Handler> {
  return new Map<string, Handler>([
    [KINDS.attempt, (job) => withScratch((scratch) => makeAttempt(job, scratch, post))],
    [KINDS.proposal, (job) => withScratch((scratch) => makeProposal(job, scratch, post))],
  ]);
}

async function makeAttempt(job: Assignment, scratch: string, post: Post): ReturnType<Handler> {
  const order = attemptOrderSchema.parse(job.payload);
  const { model, app, sample, kind, prices, billionParameters, metrics } = order;
  const set = { ...(await unpackSet(job, scratch)), inventory: order.inventory };
  const entry = await orRefuse(admitEntry(order, set, post));
  const judge = order.judge && (await orRefuse(admitJudge(order.judge, set, scratch, post)));
  const workshop = await orRefuse(post.workshopFor(order.ocrLanguages));

  const runDir = join(scratch, "run");
  const task = {
    id: { model, app, sample },
    contestant: { name: model, kind, prices, billionParameters },
    entry,
    set,
  };
  const dir = await openAttempt(runDir, task);
  const shared = { runDir, budget: null, signal: job.signal, onStored: keeper(job, dir) };
  const judging = judge && new Briefed(judge, { ...shared, withCore: workshop.withCore }, order.docket);
  const context: AttemptContext = {
    ...shared,
    metrics,
    rescore: true,
    judging,
    workshop,
    onStage: job.onStage,
  };
  if (hashValue(unscored(task, context).keys) !== hashValue(order.keys)) {
    throw new Refusal(
      "The worker would score with other time limits or OCR data than the run.\n" +
        "Give both the same UI2APP_BUILD_SECONDS, UI2APP_PAGE_SECONDS and UI2APP_TESSDATA.",
    );
  }
  await writeFiles(dir, job.kept);
  const { attempt } = await runAttempt(task, context);
  post.onNote(`${model} ${app} #${sample}: ${attempt.error ?? describeOutcome(attempt)}`);
  const files = await readFiles(dir);
  for (const name of [attemptLayout.identity, attemptLayout.result]) files.delete(name);
  return { value: attempt, files };
}

async function makeProposal(job: Assignment, scratch: string, post: Post): ReturnType<Handler> {
  const order = proposalOrderSchema.parse(job.payload);
  const set = { ...(await unpackSet(job, scratch)), inventory: null };
  const judge = await orRefuse(admitJudge(order.judge, set, scratch, post));
  const runDir = join(scratch, "run");
  const dir = proposalFolder(runDir, judge, set);
  await writeFiles(dir, job.kept);
  const context = { runDir, budget: null, signal: job.signal, onStored: keeper(job, dir) };
  const value = await new Judging(judge, { ...context, withCore: (work) => work() }).docket(set);
  const files = await readFiles(dir, attemptLayout.calls);
  return { value, files };
}

/** A judge that has been told its items. */
class Briefed extends Judging {
  readonly #docket: Docket | null;

  constructor(judge: Judge, context: JudgingContext, docket: Docket | null) {
    super(judge, context);
    this.#docket = docket;
  }

  override async docket(set: ScreenshotSet): Promise<Docket> {
    return this.#docket ?? super.docket(set);
  }
}

async function unpackSet({ input }: Assignment, scratch: string): Promise<ScreenshotSet> {
  await writeFiles(join(scratch, "set"), input);
  return loadSet(join(scratch, "set"));
}

export function keeper({ keep }: Assignment, dir: string): OnStored {
  return async (path) => keep(relative(dir, path).replaceAll(sep, "/"), await readFile(path));
}

/** What this worker lacks, such as a key, another may have. */
export function orRefuse<T>(work: Promise<T>): Promise<T> {
  return work.catch((cause) => {
    throw cause instanceof InputError ? new Refusal(messageOf(cause), { cause }) : cause;
  });
}
