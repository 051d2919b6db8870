import { codePoints, prepareTarget, ratio, type Target } from "./similarity.ts";

/** Letters are folded into this many classes. Confusing two letters can only raise the bound. */
const CLASSES = 128;
/** The sum of two words must fit a 32-bit integer. */
const WORD_BITS = 30;
const FULL_WORD = 2 ** WORD_BITS - 1;

/** A line's text, prepared for many comparisons. The optional fields are filled in when first needed. */
export interface LineText {
  readonly points: Int32Array;
  target?: Target;
  /** For each word of bits and each class of letter, the places where that class stands. */
  masks?: Int32Array;
}

/** Lines are compared in lower case and without white space. */
export const plainText = (text: string): string => text.toLowerCase().replace(/\s+/g, "");

export const prepareText = (plain: string): LineText => ({ points: codePoints(plain) });

/** The most that texts of these lengths can be alike. */
export const lengthBound = (a: number, b: number): number => (a === b ? 1 : (2 * Math.min(a, b)) / (a + b));

/** A closer bound. The ratio counts the letters of one common subsequence, so the longest bounds it. */
export function similarityBound(reference: LineText, generated: LineText): number {
  const total = reference.points.length + generated.points.length;
  return total === 0 ? 1 : (2 * commonLength(reference, generated.points)) / total;
}

/** The paper's ratio of two texts, or 0 where it is under `least`. Most such pairs are never aligned. */
export function similarityFrom(least: number, reference: LineText, generated: LineText): number {
  if (lengthBound(reference.points.length, generated.points.length) < least) return 0;
  if (similarityBound(reference, generated) < least) return 0;
  generated.target ??= prepareTarget(generated.points);
  const value = ratio(reference.points, generated.target);
  return value < least ? 0 : value;
}

function masksOf(points: Int32Array): Int32Array {
  const masks = new Int32Array(Math.ceil(points.length / WORD_BITS) * CLASSES);
  points.forEach((point, place) => {
    const index = Math.floor(place / WORD_BITS) * CLASSES + (point % CLASSES);
    masks[index] = (masks[index] as number) | (1 << (place % WORD_BITS));
  });
  return masks;
}

let carries = new Uint8Array(256);

/** The length of the longest common subsequence of letter classes, by Hyyrö's bit-parallel method. */
function commonLength(text: LineText, other: Int32Array): number {
  text.masks ??= masksOf(text.points);
  const { masks } = text;
  if (carries.length < other.length) carries = new Uint8Array(other.length);
  const carry = carries;
  let length = 0;
  for (let word = 0; word < masks.length; word += CLASSES) {
    let bits = FULL_WORD;
    for (let place = 0; place < other.length; place++) {
      const hits = bits & (masks[word + ((other[place] as number) & (CLASSES - 1))] as number);
      const total = (bits + hits + (word === 0 ? 0 : (carry[place] as number))) | 0;
      carry[place] = total >>> WORD_BITS;
      bits = (total | (bits ^ hits)) & FULL_WORD;
    }
    for (let zeros = bits ^ FULL_WORD; zeros !== 0; zeros &= zeros - 1) length++;
  }
  return length;
}
