import { setMaxListeners } from "node:events";
import { join, resolve } from "node:path";
import { type AttemptId, InputError, runLayout, withLock } from "@ui2app/core";
import { counted } from "@ui2app/report";
import {
  type Budget,
  budgetAfter,
  checkPriced,
  claimRunFolder,
  findAttempt,
  localJobs,
  openWorkshop,
  type Payer,
  type QueueSettings,
  type RunEvent,
  recordCommand,
  withCoordinator,
} from "@ui2app/runner";
import pLimit from "p-limit";
import { type Maker, makeHere, settleAttempt } from "./attempt.ts";
import { type Job, type Lineup, planJobs } from "./plan.ts";
import { payerOf } from "./players.ts";
import { makeOnQueue } from "./queue/dispatch.ts";
import { describeAttempt, type Standings, standingsOf } from "./report/tables.ts";
import { writeRunPage } from "./report/write.ts";
import { type TrackAttempt, trackLayout } from "./result.ts";
import type { Track, TrackTask } from "./track.ts";

export interface TrackOptions<T, S> extends Lineup<T, S>, Omit<QueueSettings, "queue" | "onEvent"> {
  /** The run folder. Giving that of an earlier run resumes it. */
  out: string;
  /** Grades the stored answers again, and asks no model. */
  rescore?: boolean;
  /** A Redis URL. Workers there make the attempts, with their own keys. */
  queue?: string;
  onEvent?(event: RunEvent<AttemptId & { outcome: string }>): void;
}

export interface TrackRun<S, R> extends Standings {
  attempts: TrackAttempt<S, R>[];
}

/** Has each model attempt each task, and writes the run's page. All input is checked before the first request. */
export async function runTrack<T extends TrackTask, S, R>(
  track: Track<T, S, R>,
  options: TrackOptions<T, S>,
): Promise<TrackRun<S, R>> {
  const { queue, rescore = false } = options;
  if (queue === undefined && options.queueWait !== undefined)
    throw new InputError("--queue-wait is given without a queue.\nAdd --queue URL.");
  const onNote = (text: string): void => options.onEvent?.({ type: "note", text });
  const jobs = await planJobs(track, options, { onNote, offline: rescore || queue !== undefined });
  const players = [
    ...new Set(jobs.flatMap(({ contestant, roles }) => [contestant, ...Object.values(roles)])),
  ];
  const hasPerson = players.some(({ kind }) => kind === "person");
  if (queue !== undefined) {
    if (hasPerson) throw new InputError("A person cannot answer a worker.\nLeave out --queue.");
    return withCoordinator({ ...options, queue }, (coordinator, settings) =>
      runJobs(track, jobs, { ...options, ...settings }, makeOnQueue(track, coordinator, rescore)),
    );
  }
  if (options.maxCost !== undefined) checkPriced(players.map(payerOf));
  // A person holds one conversation at a time.
  return runJobs(track, jobs, hasPerson ? { ...options, concurrency: 1 } : options, makeHere(track));
}

async function runJobs<T extends TrackTask, S, R>(
  track: Track<T, S, R>,
  jobs: readonly Job<T, S>[],
  options: TrackOptions<T, S>,
  make: Maker<T, S, R>,
): Promise<TrackRun<S, R>> {
  const { out, maxCost, rescore = false, onEvent = () => {} } = options;
  const runDir = resolve(out);
  const note = (text: string): void => onEvent({ type: "note", text });
  await claimRunFolder(out, track.name);
  // Every attempt listens to this signal.
  const signal = AbortSignal.any(options.signal ? [options.signal] : []);
  setMaxListeners(0, signal);
  const onWait = (): void => note(`Another process is working in ${out}; waiting for it to end.`);
  return withLock(join(runDir, runLayout.lock), { signal, onWait }, async () => {
    const ids = jobs.map(({ id }) => id);
    const models = [...new Set(ids.map(({ model }) => model))];
    await recordCommand(runDir, {
      models,
      tasks: [...new Set(ids.map(({ app }) => app))],
      samples: options.samples ?? 1,
      roles: Object.fromEntries(Object.entries(jobs[0]?.roles ?? {}).map(([role, { name }]) => [role, name])),
      settings: options.settings,
    });
    const budget = maxCost === undefined ? null : await openBudget(maxCost, jobs, runDir);
    onEvent({ type: "planned", attempts: ids });

    const workshop = await openWorkshop(signal, note);
    const limit = pLimit(options.concurrency ?? Math.max(8, 2 * localJobs(), 4 * models.length));
    const work = jobs.map((job) =>
      limit(async () => {
        signal.throwIfAborted();
        const onStage = (stage: string): void => onEvent({ type: "stage", id: job.id, stage });
        const bench = { runDir, budget, workshop, signal, onStage, rescore };
        const { attempt, reused } = await settleAttempt(track, job, bench, make);
        onEvent({
          type: "finished",
          attempt: { ...job.id, outcome: describeAttempt(track, attempt) },
          reused,
        });
        return attempt;
      }),
    );
    // The lock is held until the last attempt has stopped writing.
    await Promise.allSettled(work);
    await workshop.close();
    const attempts = await Promise.all(work);
    const earlier = (await writeRunPage(track, runDir, signal)).attempts.length - attempts.length;
    if (earlier > 0) note(`The run's report also counts ${counted(earlier, "attempt")} of earlier commands.`);
    return { attempts, ...standingsOf(track, attempts) };
  });
}

/** Counts the stored replies, so that repeating a command does not spend the limit twice. */
async function openBudget<T, S>(
  limitUsd: number,
  jobs: readonly Job<T, S>[],
  runDir: string,
): Promise<Budget> {
  const payers = new Map<string, Payer>();
  for (const { id, keys, contestant, roles } of jobs) {
    const dir = await findAttempt(runDir, id, keys.answer);
    if (dir === null) continue;
    payers.set(dir, payerOf(contestant));
    for (const [role, helper] of Object.entries(roles))
      payers.set(join(dir, trackLayout.role(role, helper.key)), payerOf(helper));
  }
  return budgetAfter(limitUsd, payers);
}
