const MAX_LENGTH = 32;
export const ASCII = 128;

/** A text of at most 32 characters. Each character has a word with a bit for each place where it stands. */
export interface ShortText {
  length: number;
  ascii: Int32Array;
  others: Map<number, number>;
}

export function bitsOf(points: Int32Array): ShortText | null {
  if (points.length > MAX_LENGTH) return null;
  const [ascii, others] = [new Int32Array(ASCII), new Map<number, number>()];
  points.forEach((point, place) => {
    if (point < ASCII) ascii[point] = (ascii[point] as number) | (1 << place);
    else others.set(point, (others.get(point) ?? 0) | (1 << place));
  });
  return { length: points.length, ascii, others };
}

/** For each character of the first text, its places in the second. Reused, since a page takes millions of calls. */
let places = new Int32Array(256);

/** How many characters difflib matches between `a` and `b`, working on all places of `b` at once. */
export function matchShort(a: Int32Array, b: ShortText): number {
  if (b.length === 0) return 0;
  if (places.length < a.length) places = new Int32Array(a.length);
  const { ascii, others } = b;
  for (let i = 0; i < a.length; i++) {
    const point = a[i] as number;
    places[i] = point < ASCII ? (ascii[point] as number) : (others.get(point) ?? 0);
  }
  return matchWithin(places, 0, a.length, 0, b.length);
}

/** The longest common run, of equals the earliest in `a` and then in `b`, plus the same on each side of it. */
function matchWithin(bits: Int32Array, aStart: number, aEnd: number, bStart: number, bEnd: number): number {
  const window = (-1 >>> (MAX_LENGTH - bEnd)) & (-1 << bStart);
  let length = 0;
  let aFrom = 0;
  let bStarts = 0;
  for (let i = aStart; i + length < aEnd; i++) {
    // The places of `b` at which a run of `size` that starts at `i` begins.
    let starts = (bits[i] as number) & window;
    // Only a run that also matches one past the best so far can beat it.
    starts &= ((bits[i + length] as number) & window) >>> length;
    for (let size = 1; starts !== 0; size++) {
      if (size > length) {
        length = size;
        aFrom = i;
        bStarts = starts;
      }
      if (i + size === aEnd || size === MAX_LENGTH) break;
      starts &= ((bits[i + size] as number) & window) >>> size;
    }
  }
  if (length === 0) return 0;
  const bFrom = 31 - Math.clz32(bStarts & -bStarts);
  const aTo = aFrom + length;
  const bTo = bFrom + length;
  const before = aStart < aFrom && bStart < bFrom ? matchWithin(bits, aStart, aFrom, bStart, bFrom) : 0;
  return before + length + (aTo < aEnd && bTo < bEnd ? matchWithin(bits, aTo, aEnd, bTo, bEnd) : 0);
}
