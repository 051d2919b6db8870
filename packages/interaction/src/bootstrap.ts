import { groupBy } from "@ui2app/core";
import { alphaOf, coincidences } from "./alpha.ts";

/** A 95% percentile interval of the ordinal alpha. */
export interface Interval {
  low: number;
  high: number;
  resampled: "apps" | "items";
}

/** An item with two ratings or more: how many there are at each point of the scale. */
export interface Unit {
  app: string;
  counts: number[];
}

const RESAMPLES = 1000;
const SEED = 0x5eed;
const MIN_APPS = 10;
const MIN_ITEMS = 5;
/** With more undefined resamples than this, the rest no longer describe 95% of them. */
const MAX_UNDEFINED = 0.05;

/**
 * Items of one app share its screenshots, and so whatever is unclear in them: apps are the independent
 * draws. A handful of apps has too few distinct resamples for percentiles, and then items are drawn.
 */
export function bootstrap(units: readonly Unit[], scale: readonly number[]): Interval | null {
  if (units.length < MIN_ITEMS) return null;
  const apps = [...groupBy(units, (unit) => unit.app).values()];
  const resampled = apps.length >= MIN_APPS ? "apps" : "items";
  const matrixOf = (group: readonly Unit[]): number[] =>
    coincidences(
      group.map((unit) => unit.counts),
      scale.length,
    );
  // Items with the same ratings share a matrix, so a resample only has to count its draws of each kind.
  const kinds =
    resampled === "apps"
      ? apps.map((group) => ({ matrix: matrixOf(group), size: 1 }))
      : [...groupBy(units, (unit) => unit.counts.join()).values()].map((group) => ({
          matrix: matrixOf(group.slice(0, 1)),
          size: group.length,
        }));
  const urn = Int32Array.from(kinds.flatMap(({ size }, kind) => new Array<number>(size).fill(kind)));

  const alphas: number[] = [];
  for (let round = 0; round < RESAMPLES; round++) {
    const total = new Array<number>(scale.length ** 2).fill(0);
    drawCounts(urn, kinds.length, round).forEach((count, kind) => {
      kinds[kind]?.matrix.forEach((value, cell) => {
        total[cell] = (total[cell] ?? 0) + count * value;
      });
    });
    const { ordinal } = alphaOf(total, scale);
    if (ordinal !== null) alphas.push(ordinal);
  }
  if (alphas.length < RESAMPLES * (1 - MAX_UNDEFINED)) return null;
  alphas.sort((a, b) => a - b);
  const tail = Math.round(0.025 * (alphas.length - 1));
  return { low: alphas[tail] ?? 0, high: alphas.at(-1 - tail) ?? 0, resampled };
}

/** How often each kind comes up when the whole urn is drawn with replacement. The generator is Mulberry32. */
function drawCounts(urn: Int32Array, kinds: number, round: number): Int32Array {
  const counts = new Int32Array(kinds);
  const step = 0x6d2b79f5;
  // Each round takes up the one sequence where the round before left it.
  let state = (SEED + Math.imul(round * urn.length, step)) | 0;
  for (let draw = 0; draw < urn.length; draw++) {
    state = (state + step) | 0;
    let bits = Math.imul(state ^ (state >>> 15), state | 1);
    bits ^= bits + Math.imul(bits ^ (bits >>> 7), bits | 61);
    const kind = urn[(((bits ^ (bits >>> 14)) >>> 0) * 2 ** -32 * urn.length) | 0] ?? 0;
    counts[kind] = (counts[kind] ?? 0) + 1;
  }
  return counts;
}
