import { compareText, groupBy, seededRandom } from "@ui2app/core";

/** A mean with its denominator and its 95% interval. One unit gives no interval. */
export interface Estimate {
  mean: number;
  n: number;
  low: number | null;
  high: number | null;
}

/** A value for each independent unit, such as an app or a task. */
export type UnitValues = ReadonlyMap<string, number>;

export const BOOTSTRAP = { resamples: 10_000, seed: 0x5eed } as const;

const FEW_UNITS = 10;

export function mean(values: readonly number[]): number | null {
  return values.length === 0 ? null : values.reduce((sum, value) => sum + value, 0) / values.length;
}

/** To one decimal, a half going away from zero even where floating point fell just short of it. */
export function toTenth(value: number): number {
  return (Math.sign(value) * Math.round(Math.abs(value) * 10 + 1e-9)) / 10 || 0;
}

/** Averages the samples of each unit, so that units weigh the same. A unit with no value is left out. */
export function meanByUnit<T>(
  samples: readonly T[],
  unitOf: (sample: T) => string,
  valueFor: (sample: T) => number | null | undefined,
): UnitValues {
  return new Map(
    [...groupBy(samples, unitOf)]
      .sort(([a], [b]) => compareText(a, b))
      .flatMap(([unit, own]) => {
        const value = mean(own.flatMap((sample) => valueFor(sample) ?? []));
        return value === null ? [] : [[unit, value] as const];
      }),
  );
}

/** The mean and its percentile bootstrap interval. The same values give the same interval, in any order. */
export function estimate(values: Iterable<number>): Estimate | null {
  const sorted = Float64Array.from(values).sort();
  const centre = mean([...sorted]);
  const n = sorted.length;
  if (centre === null) return null;
  if (n === 1) return { mean: centre, n, low: null, high: null };
  if (sorted[0] === sorted[n - 1]) return { mean: centre, n, low: centre, high: centre };
  return { mean: centre, n, ...middleOf(resampledMeans(sorted)) };
}

/** The mean of all values, where those of one cluster go together. The interval resamples whole clusters. */
export function clusteredEstimate(clusters: readonly (readonly number[])[]): Estimate | null {
  const all = clusters.flat();
  const centre = mean(all);
  if (centre === null) return null;
  if (clusters.length === 1) return { mean: centre, n: all.length, low: null, high: null };
  const totals = clusters
    .map((values) => ({ sum: values.reduce((sum, value) => sum + value, 0), size: values.length }))
    .sort((a, b) => a.sum - b.sum || a.size - b.size);
  // The draws depend only on the number of clusters, so both series pick the same ones.
  const sizes = resampledMeans(Float64Array.from(totals, ({ size }) => size));
  const sums = resampledMeans(Float64Array.from(totals, ({ sum }) => sum));
  return { mean: centre, n: all.length, ...middleOf(sums.map((sum, at) => sum / (sizes[at] as number))) };
}

function middleOf(means: Float64Array): Pick<Estimate, "low" | "high"> {
  means.sort();
  const tail = Math.round(0.025 * (means.length - 1));
  return { low: means[tail] as number, high: means.at(-1 - tail) as number };
}

/** Every estimate starts from the same seed, so the random numbers are made once. */
let draws = new Uint32Array(0);

function resampledMeans(values: Float64Array): Float64Array {
  const n = values.length;
  if (draws.length < BOOTSTRAP.resamples * n) {
    const random = seededRandom(BOOTSTRAP.seed);
    draws = new Uint32Array(BOOTSTRAP.resamples * n);
    for (let at = 0; at < draws.length; at++) draws[at] = random() * 2 ** 32;
  }
  const [bits, scale] = [draws, n / 2 ** 32];
  const means = new Float64Array(BOOTSTRAP.resamples);
  for (let round = 0; round < means.length; round++) {
    let sum = 0;
    for (let at = round * n, end = at + n; at < end; at++)
      sum += values[((bits[at] as number) * scale) | 0] as number;
    means[round] = sum / n;
  }
  return means;
}

/** What to tell a reader of means over these numbers of units, such as `apps`. */
export function fewUnitsNote(counts: readonly number[], units: string): string[] {
  const isFew = counts.some((count) => count > 1 && count < FEW_UNITS);
  return isFew ? [`Over fewer than ${FEW_UNITS} ${units}, a bootstrap interval is too narrow.`] : [];
}

/** `b − a` for each unit that both have. */
export function pairedDifferences(a: UnitValues, b: UnitValues): UnitValues {
  return new Map(
    [...a].flatMap(([unit, before]) => {
      const after = b.get(unit);
      return after === undefined ? [] : [[unit, after - before] as const];
    }),
  );
}
