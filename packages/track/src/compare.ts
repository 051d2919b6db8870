import { hashValue, InputError } from "@ui2app/core";
import {
  type CompareOptions,
  counted,
  type Estimate,
  fewUnitsNote,
  mean,
  NOISE,
  pairedDifferences,
  pairSides,
  type Side,
  type UnitValues,
} from "@ui2app/report";
import { estimateOver, valuesByTask } from "./report/measure.ts";
import { readEntries } from "./report/read.ts";
import type { TrackAttempt } from "./result.ts";
import type { Measure, Track, TrackTask } from "./track.ts";

interface Difference {
  metric: string;
  title: string;
  /** Each side's mean over the tasks that both have. */
  a: number;
  b: number;
  /** B less A, task by task. */
  difference: Estimate;
  higher: number;
  lower: number;
}

export interface TrackComparison {
  a: string;
  b: string;
  differences: Difference[];
  /** The measure that ranks the leaderboard, if it fell by more than `maxDrop`. */
  regressions: string[];
  /** B's unscored attempts. A regression could hide in them. */
  unchecked: number;
  notes: string[];
}

type Compared<R> = TrackAttempt<unknown, R> & { taskKey: string };

/** What `ui2app compare` does with a track's runs. */
export async function compareTrack<T extends TrackTask, S, R>(
  track: Track<T, S, R>,
  { a, b, maxDrop }: Pick<CompareOptions, "a" | "b" | "maxDrop">,
): Promise<{ comparisons: TrackComparison[] }> {
  const { pairs, notes } = await pairSides<Compared<R>>(a, b, async (dir) => {
    const { entries, notes } = await readEntries(track, [dir]);
    return {
      attempts: entries.map(({ attempt, task }) => ({ ...attempt, taskKey: hashValue(task) })),
      notes,
    };
  });
  const measures = track.measures.filter(({ per }) => !per);
  const comparisons = pairs.map(([one, other]) => compareSides(measures, one, other, maxDrop));
  return { comparisons: comparisons.map((own) => ({ ...own, notes: [...own.notes, ...notes] })) };
}

function compareSides<R>(
  measures: readonly Measure<R>[],
  a: Side<Compared<R>>,
  b: Side<Compared<R>>,
  maxDrop: number | undefined,
): TrackComparison {
  const asked = new Map(a.attempts.map(({ task, taskKey }) => [task, taskKey]));
  const unlike = new Set(
    b.attempts.flatMap(({ task, taskKey }) => ((asked.get(task) ?? taskKey) === taskKey ? [] : task)),
  );
  const [left = [], right = []] = [a, b].map(({ attempts }) =>
    attempts.filter(({ task, status }) => status === "scored" && !unlike.has(task)),
  );
  const both = [...left, ...right];
  const measured = measures.filter((one) => valuesByTask(one, both).size > 0);
  const differences = measured.flatMap((one) => differenceIn(one, left, right) ?? []);
  const missed = measured.filter(({ key }) => !differences.some(({ metric }) => metric === key));

  const tasks = new Set(left.map(({ task }) => task));
  const shared = new Set(right.flatMap(({ task }) => (tasks.has(task) ? task : []))).size;
  const alone = new Set(both.map(({ task }) => task)).size - shared;
  const [ofA = 0, ofB = 0] = [a, b].map(
    ({ attempts }) => attempts.filter(({ status }) => status !== "scored").length,
  );
  const notes = [
    alone > 0 && `Left out: ${counted(alone, "task")} that only one side has scored.`,
    unlike.size > 0 && `Left out: ${counted(unlike.size, "task")} with the same id and other content.`,
    ofA + ofB > 0 && `Unscored attempts, which are in no mean: ${ofA} of A and ${ofB} of B.`,
    shared > 0 &&
      missed.length > 0 &&
      `No task has on both sides: ${missed.map(({ title }) => title).join(", ")}.`,
    new Set(both.map(({ keys }) => keys.rules)).size > 1 &&
      "The attempts differ in their settings or helpers, so a difference need not be the models'.",
    both.some(({ roles }) => Object.values(roles).some(({ kind }) => kind === "replay")) &&
      "A helper's replies are a replay of recorded ones.",
    ...fewUnitsNote([shared], "tasks"),
  ].filter((note) => note !== false);

  const [ranking] = measured;
  const headline = differences.find(({ metric }) => metric === ranking?.key);
  if (differences.length === 0 || (maxDrop !== undefined && !headline)) {
    const what = shared > 0 ? `has ${ranking?.title}` : "is scored";
    throw new InputError(
      `${a.name} and ${b.name}: ${[`no task ${what} on both sides.`, ...notes].join(" ")}\nRun both on the same tasks, with the same helpers.`,
    );
  }
  const fell = headline && maxDrop !== undefined && -headline.difference.mean > maxDrop + NOISE;
  return {
    a: a.name,
    b: b.name,
    differences,
    regressions: fell ? [headline.metric] : [],
    unchecked: ofB,
    notes,
  };
}

function differenceIn<R>(one: Measure<R>, left: Compared<R>[], right: Compared<R>[]): Difference | null {
  const [before, after] = [valuesByTask(one, left), valuesByTask(one, right)];
  const paired = pairedDifferences(before, after);
  const difference = estimateOver(one, paired, left);
  const over = (values: UnitValues): number =>
    mean([...paired.keys()].map((task) => values.get(task) ?? 0)) ?? 0;
  const count = (sign: number): number =>
    [...paired.values()].filter((change) => sign * change > NOISE).length;
  const named = { metric: one.key, title: one.title };
  return (
    difference && {
      ...named,
      a: over(before),
      b: over(after),
      difference,
      higher: count(1),
      lower: count(-1),
    }
  );
}
