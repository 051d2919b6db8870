import { bitsOf, matchShort, type ShortText } from "./short-match.ts";

/** difflib treats frequent characters as "popular" once the second text is this long. */
const POPULAR_FROM_LENGTH = 200;
const TARGETS_AT_ONCE = 32;

/** The second text of a comparison, indexed once and then compared with any number of first texts. */
export interface Target {
  points: Int32Array;
  /** Where each character stands, last place first. Popular characters are left out. */
  places: Map<number, number[]>;
  /** Scratch space: the length of the run that ends before each place, and the tick that wrote it. */
  runs: Int32Array;
  ticks: Float64Array;
  tick: number;
  /** For a text that the quicker way can take. */
  short: ShortText | null;
}

/** Half-open ranges of the two texts: `[aStart, aEnd, bStart, bEnd]`. */
type Window = [number, number, number, number];

// Python counts code points, so an emoji is one character and not two.
export const codePoints = (text: string): Int32Array =>
  Int32Array.from(text, (char) => char.codePointAt(0) ?? 0);

export function prepareTarget(points: Int32Array): Target {
  const places = new Map<number, number[]>();
  points.forEach((point, place) => {
    const known = places.get(point);
    if (known) known.push(place);
    else places.set(point, [place]);
  });
  const most = points.length >= POPULAR_FROM_LENGTH ? Math.floor(points.length / 100) + 1 : Infinity;
  for (const [point, list] of places) {
    if (list.length > most) places.delete(point);
    else list.reverse();
  }
  const size = points.length + 1;
  return {
    points,
    places,
    runs: new Int32Array(size),
    ticks: new Float64Array(size),
    tick: 0,
    short: bitsOf(points),
  };
}

/** The longest common run in the window; of equals, the earliest in `a`, then the earliest in `b`. */
function longestRun(a: Int32Array, target: Target, [aStart, aEnd, bStart, bEnd]: Window): Window {
  const { points: b, places, runs, ticks } = target;
  let length = 0;
  let aTo = aStart;
  let bTo = bStart;
  // Skipping a tick makes the runs of earlier searches stale, which is cheaper than clearing them.
  let tick = target.tick + 1;
  for (let i = aStart; i < aEnd; i++) {
    tick++;
    const list = places.get(a[i] as number);
    if (!list) continue;
    // Going backwards lets one array hold both the previous character's runs and this one's.
    for (const j of list) {
      if (j >= bEnd) continue;
      if (j < bStart) break;
      const run = ticks[j] === tick - 1 ? (runs[j] as number) + 1 : 1;
      runs[j + 1] = run;
      ticks[j + 1] = tick;
      if (run > length || (run === length && aTo === i + 1)) {
        length = run;
        aTo = i + 1;
        bTo = j + 1;
      }
    }
  }
  target.tick = tick;

  // A popular character cannot found a run, but it does lengthen one, even an empty one.
  let aFrom = aTo - length;
  let bFrom = bTo - length;
  while (aFrom > aStart && bFrom > bStart && a[aFrom - 1] === b[bFrom - 1]) {
    aFrom--;
    bFrom--;
  }
  while (aTo < aEnd && bTo < bEnd && a[aTo] === b[bTo]) {
    aTo++;
    bTo++;
  }
  return [aFrom, aTo, bFrom, bTo];
}

export function ratio(a: Int32Array, target: Target): number {
  const total = a.length + target.points.length;
  if (total === 0) return 1;
  if (target.short) return (2 * matchShort(a, target.short)) / total;
  let matched = 0;
  const pending: Window[] = [[0, a.length, 0, target.points.length]];
  for (let window = pending.pop(); window; window = pending.pop()) {
    const [aStart, aEnd, bStart, bEnd] = window;
    const [aFrom, aTo, bFrom, bTo] = longestRun(a, target, window);
    if (aFrom === aTo) continue;
    matched += aTo - aFrom;
    if (aStart < aFrom && bStart < bFrom) pending.push([aStart, aFrom, bStart, bFrom]);
    if (aTo < aEnd && bTo < bEnd) pending.push([aTo, aEnd, bTo, bEnd]);
  }
  return (2 * matched) / total;
}

/** Python's `difflib.SequenceMatcher(None, a, b).ratio()`, from 0 to 1. The order of the texts matters. */
export function similarity(a: string, b: string): number {
  return ratio(codePoints(a), prepareTarget(codePoints(b)));
}

/** `similarity(rows[i], columns[j])` at `[i][j]`. Equal texts are compared once, and equal rows are shared. */
export function similarityMatrix(rows: readonly string[], columns: readonly string[]): (readonly number[])[] {
  const targets = [...new Set(columns)].map((text) => ({ text, target: prepareTarget(codePoints(text)) }));
  const indexOf = new Map(targets.map(({ text }, index) => [text, index]));
  const indices = columns.map((text) => indexOf.get(text) as number);
  const distinct = [...new Set(rows)].map((text) => ({
    text,
    points: codePoints(text),
    ratios: new Float64Array(targets.length),
  }));
  // A few targets at a time, so that they stay in the processor's cache.
  for (let first = 0; first < targets.length; first += TARGETS_AT_ONCE) {
    const some = targets.slice(first, first + TARGETS_AT_ONCE).map(({ target }) => target);
    for (const { points, ratios } of distinct) {
      for (let at = 0; at < some.length; at++) ratios[first + at] = ratio(points, some[at] as Target);
    }
  }
  const known = new Map<string, number[]>();
  for (const { text, ratios } of distinct) {
    const row = new Array<number>(indices.length).fill(Number.NaN);
    for (let at = 0; at < row.length; at++) row[at] = ratios[indices[at] as number] as number;
    known.set(text, row);
  }
  return rows.map((text) => known.get(text) as number[]);
}
