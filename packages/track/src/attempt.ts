import { readdir } from "node:fs/promises";
import { join } from "node:path";
import {
  attemptLayout,
  HarnessError,
  isInside,
  messageOf,
  type Reply,
  readStored,
  removeFolder,
  type Usage,
  VERSION,
  writeAtomic,
  writeStored,
} from "@ui2app/core";
import { costOf } from "@ui2app/models";
import {
  type Budget,
  Calls,
  type OnStored,
  placeAttempt,
  shareable,
  storedReplies,
  usageOf,
  type Workshop,
} from "@ui2app/runner";
import { z } from "zod";
import { type Job, storedTask } from "./plan.ts";
import { type Player, payerOf } from "./players.ts";
import { KEPT_FOLDERS, readAttempt, type TrackAttempt, trackLayout } from "./result.ts";
import { type AttemptContext, type Seat, type Track, type TrackTask, Unscored } from "./track.ts";

/** What an attempt needs of the process that makes it. */
export interface Bench {
  runDir: string;
  budget: Budget | null;
  rescore: boolean;
  workshop: Workshop;
  signal: AbortSignal;
  onStage(stage: string): void;
  onStored?: OnStored;
  /** Marks the attempt as unfinished, and removes all but what is kept. It comes before any other writing. */
  clear?(): Promise<void>;
}

/** Makes an attempt in `dir`, here or on another machine. Throws only if aborted. */
export type Maker<T, S, R> = (job: Job<T, S>, dir: string, bench: Bench) => Promise<TrackAttempt<S, R>>;

/** Takes one attempt to its stored result, unless it has a current one. Throws only if aborted. */
export async function settleAttempt<T extends TrackTask, S, R>(
  track: Track<T, S, R>,
  job: Job<T, S>,
  bench: Bench,
  make: Maker<T, S, R>,
): Promise<{ attempt: TrackAttempt<S, R>; reused: boolean }> {
  const blank = unscored(track, job);
  try {
    const dir = await placeAttempt(bench.runDir, job.id, job.keys.answer);
    const resultPath = join(dir, attemptLayout.result);
    const stored = await readAttempt(track, dir);
    await writeStored(join(dir, attemptLayout.identity), {
      answerKey: job.keys.answer,
      task: storedTask(job.task),
      taskSet: job.taskSet,
    });
    if (isCurrent(stored, job) && !bench.rescore) {
      const attempt = withPrices(stored, job);
      if (JSON.stringify(attempt) !== JSON.stringify(stored)) await writeStored(resultPath, attempt);
      return { attempt, reused: true };
    }
    const clear = async (): Promise<void> => {
      await writeStored(resultPath, { ...blank, error: "The attempt was interrupted." });
      const spared = [...KEPT_FOLDERS, attemptLayout.identity, attemptLayout.result];
      for (const name of await readdir(dir)) if (!spared.includes(name)) await removeFolder(join(dir, name));
    };
    const attempt = await make(job, dir, { ...bench, clear });
    await writeStored(resultPath, attempt);
    return { attempt, reused: false };
  } catch (error) {
    return { attempt: { ...blank, error: explain(error, bench) }, reused: false };
  }
}

export function isCurrent<S, R>(
  stored: TrackAttempt<S, R> | null,
  { keys }: Pick<TrackAttempt, "keys">,
): stored is TrackAttempt<S, R> {
  return stored?.status === "scored" && stored.keys.scores === keys.scores;
}

export function makeHere<T extends TrackTask, S, R>(track: Track<T, S, R>): Maker<T, S, R> {
  return async (job, dir, bench) => {
    const { budget, workshop, signal, onStage, onStored } = bench;
    await bench.clear?.();
    const heard = new Map<string, Reply[]>();
    const seat = (player: Player, role: string): Seat => {
      const send: Seat["ask"] = (request, ofRequest = signal) => {
        const ask = (): Promise<Reply | null> => {
          ofRequest.throwIfAborted();
          return player.reply(request, ofRequest);
        };
        return budget ? budget.spend(payerOf(player), request, ask) : ask();
      };
      const calls = new Calls(join(dir, role && trackLayout.role(role, player.key)), send, onStored);
      heard.set(role, calls.replies);
      return { name: player.name, kind: player.kind, key: player.key, ask: calls.ask };
    };
    const context: AttemptContext<S> = {
      settings: job.settings,
      sample: job.id.sample,
      rescore: bench.rescore,
      contestant: { ...seat(job.contestant, ""), spec: job.contestant.spec },
      roles: Object.fromEntries(
        Object.entries(job.roles).map(([role, player]) => [role, seat(player, role)]),
      ),
      dir,
      ...keeping(dir, onStored),
      workshop,
      signal,
      onStage,
    };
    let outcome: Partial<TrackAttempt<S, R>>;
    try {
      outcome = {
        status: "scored",
        result: track.schemas.result.parse(await track.attempt(job.task, context)),
      };
    } catch (error) {
      outcome = {
        error: explain(error, bench),
        result: error instanceof Unscored ? (error.partial as R) : null,
      };
    }
    // What `once` has kept asks nothing after a resume, and its replies were paid for all the same.
    for (const [role, { key }] of Object.entries({ ...job.roles, "": job.contestant })) {
      if (role && !track.roles[role]?.shapesAnswer) continue;
      heard.set(role, await storedReplies(join(dir, role && trackLayout.role(role, key))));
    }
    return { ...unscored(track, job, heard), ...outcome };
  };
}

/** `heard` has the replies by role, the contestant's under `""`. */
export function unscored<T extends TrackTask, S, R>(
  track: Track<T, S, R>,
  { id, task, settings, contestant, roles, keys }: Job<T, S>,
  heard: ReadonlyMap<string, readonly Reply[]> = new Map(),
): TrackAttempt<S, R> {
  const helpers = Object.entries(roles).map(
    ([role, { name, kind, key, prices }]) =>
      [role, { name, kind, key, usage: usageOf(heard.get(role) ?? [], prices) }] as const,
  );
  return {
    track: track.name,
    model: id.model,
    kind: contestant.kind,
    task: task.id,
    sample: id.sample,
    groups: task.groups,
    status: "error",
    error: null,
    keys,
    usage: usageOf(heard.get("") ?? [], contestant.prices),
    roles: Object.fromEntries(helpers),
    versions: { ui2app: VERSION, [track.name]: String(track.version) },
    settings,
    result: null,
  };
}

/** The message to store. An interruption is thrown on, since it is no outcome. */
export function explain(error: unknown, { signal, runDir }: Bench): string {
  signal.throwIfAborted();
  return shareable(messageOf(error), { "<run>": runDir });
}

function keeping(dir: string, onStored?: OnStored): Pick<AttemptContext<unknown>, "once" | "keep"> {
  const folder = join(dir, trackLayout.kept);
  const pathOf = (name: string): string => {
    if (isInside(folder, join(folder, name))) return join(folder, name);
    throw new HarnessError(`"${name}" is no name for a kept file.`);
  };
  return {
    async once<V>(name: string, schema: z.ZodType<V>, make: () => Promise<V>): Promise<V> {
      const path = pathOf(`${name}.json`);
      const stored = await readStored(folder, `${name}.json`, z.object({ value: schema }));
      if (stored) return stored.value;
      const value = await make();
      await writeStored(path, { value });
      await onStored?.(path);
      return value;
    },
    async keep(name, content) {
      await writeAtomic(pathOf(name), content);
      await onStored?.(pathOf(name));
      return `${trackLayout.kept}/${name}`;
    },
  };
}

/** Prices may have been added to the config since. */
function withPrices<T, S, R>(
  attempt: TrackAttempt<S, R>,
  { contestant, roles }: Job<T, S>,
): TrackAttempt<S, R> {
  const priced = (usage: Usage, player?: Player): Usage => ({
    ...usage,
    costUsd: costOf(player?.prices ?? null, usage) ?? usage.costUsd,
  });
  const helpers = Object.entries(attempt.roles).map(
    ([role, helper]) => [role, { ...helper, usage: priced(helper.usage, roles[role]) }] as const,
  );
  return { ...attempt, usage: priced(attempt.usage, contestant), roles: Object.fromEntries(helpers) };
}
