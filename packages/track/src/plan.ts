import { type AttemptId, hashValue, InputError } from "@ui2app/core";
import { loadConfig, type ResolveOptions } from "@ui2app/models";
import { nameSpecs } from "@ui2app/runner";
import { type Casting, cast, ownPlayer, type Player, personPlayer } from "./players.ts";
import type { TrackAttempt } from "./result.ts";
import type { Track, TrackTask } from "./track.ts";

export interface Lineup<T, S> {
  tasks: readonly T[];
  /** Names where they came from, so that a report can tell when it mixes tasks from several places. */
  taskSet?: string;
  /** Ids of tasks, or their beginnings. Default: all. */
  only?: readonly string[];
  settings: S;
  /** Specs, as `--model` takes them. */
  models: readonly string[];
  /** A spec for each helper that the run is to have. */
  roles?: Partial<Record<string, string>>;
  /** By role, how to ask the person who plays it when its spec is `human`. */
  people?: Partial<Record<string, Player["reply"]>>;
  samples?: number;
  /** The file of named models. Default: `ui2app.config.json`, if there is one. */
  config?: string;
}

/** One attempt that is to be made. */
export interface Job<T, S> {
  id: AttemptId;
  task: T;
  taskSet?: string;
  settings: S;
  contestant: Player;
  roles: Record<string, Player>;
  keys: TrackAttempt["keys"];
}

/** Checks all input, and makes no request. Task by task, so that a run stopped early still compares the models. */
export async function planJobs<T extends TrackTask, S, R>(
  track: Track<T, S, R>,
  lineup: Lineup<T, S>,
  how: Omit<ResolveOptions, "config">,
): Promise<Job<T, S>[]> {
  const { models, settings, samples = 1 } = lineup;
  if (models.length === 0)
    throw new InputError("No model is given.\nAdd --model, as in --model openai:NAME.");
  const options = { ...how, config: await loadConfig(lineup.config) };
  const contestants: Casting[] = [];
  for (const [spec, name] of nameSpecs(models)) {
    const own = await track.ownContestant?.(spec, settings);
    contestants.push(own ? async () => ownPlayer(spec, name, own) : await cast(spec, name, "model", options));
  }
  const helpers = new Map<string, Casting>();
  for (const role of Object.keys(track.roles)) {
    const spec = lineup.roles?.[role];
    if (spec === undefined) continue;
    const person = spec === "human" && lineup.people?.[role];
    const name = nameSpecs([spec]).get(spec) ?? spec;
    helpers.set(role, person ? async () => personPlayer(person) : await cast(spec, name, role, options));
  }

  const jobs: Job<T, S>[] = [];
  for (const task of choose(lineup.tasks, lineup.only)) {
    for (const casting of contestants) {
      const contestant = await casting(task.id);
      const roles: Record<string, Player> = {};
      for (const [role, helper] of helpers) roles[role] = await helper(task.id, contestant);
      const job = { task, taskSet: lineup.taskSet, settings, contestant, roles };
      const keys = keysOf(track, job);
      for (let sample = 1; sample <= samples; sample++)
        jobs.push({ ...job, keys, id: { model: contestant.name, app: task.id, sample } });
    }
  }
  return jobs;
}

export function keysOf<T extends TrackTask, S, R>(
  track: Track<T, S, R>,
  { task, settings, contestant, roles }: Omit<Job<T, S>, "id" | "keys">,
): TrackAttempt["keys"] {
  const helpers = Object.entries(roles);
  const heard = helpers.filter(([role]) => track.roles[role]?.shapesAnswer).map(([, { key }]) => key);
  const answer = hashValue([contestant.key, track.answerKey(task, settings), heard]);
  // A recording's key differs from task to task.
  const who = helpers.map(([role, { kind, name, key }]) => [role, kind === "replay" ? name : key]);
  const rules = hashValue([track.version, settings, who]);
  const scores = hashValue([answer, rules, storedTask(task), helpers.map(([, { key }]) => key)]);
  return { answer, scores, rules };
}

/** A run holds no path of this machine. */
export function storedTask<T extends TrackTask>(task: T): T {
  return { ...task, dir: undefined };
}

function choose<T extends TrackTask>(tasks: readonly T[], only: readonly string[] | undefined): readonly T[] {
  if (!only) return tasks;
  const chosen = new Set(
    only.flatMap((wanted) => {
      const exact = tasks.filter(({ id }) => id === wanted);
      // The task 1 is not the beginning of the task 10.
      const begins = ({ id }: T): boolean =>
        !/^\d+$/.test(id) && id.toLowerCase().startsWith(wanted.toLowerCase());
      const found = exact.length > 0 ? exact : tasks.filter(begins);
      if (found.length > 0) return found;
      const some = tasks.slice(0, 5).map(({ id }) => id);
      throw new InputError(`--only: no task is named "${wanted}".\nGive ids such as ${some.join(", ")}.`);
    }),
  );
  return tasks.filter((task) => chosen.has(task));
}
