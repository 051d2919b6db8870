import type { Box } from "@ui2app/core";
import { groupBoxes, overlapX, overlapY, union } from "./boxes.ts";
import { findMarks, type Mark } from "./marks.ts";
import { colorDistance, quantile, type Raster } from "./raster.ts";

/** Marks in a row, which may be text. */
export interface Strip {
  box: Box;
  marks: Box[];
}

/** The low step finds faint text. The high one frees text from a photograph, a grid or a tight badge. */
const CONTRASTS = [22, 70];
const MIN_HEIGHT = 5;

/** Tesseract's own layout analysis is made for paper, and drops or merges much of an interface's text. */
export function findStrips(raster: Raster): Strip[] {
  return CONTRASTS.flatMap((contrast) => stripsOf(findMarks(raster, contrast)));
}

function stripsOf(marks: readonly Mark[]): Strip[] {
  const letters = marks.filter(({ box }) => box.h >= MIN_HEIGHT);
  const specks = marks.filter(({ box }) => box.h < MIN_HEIGHT).map(({ box }) => box);
  return groupBoxes(letters, ({ box }) => 2 * box.h, areNeighbours)
    .map((group) => group.map(({ box }) => box))
    .flatMap(splitIcons)
    .map((boxes) => withSpecks(boxes, specks))
    .map((boxes) => ({ box: union(boxes), marks: boxes }))
    .filter(({ box }) => box.h > MIN_HEIGHT && box.w >= 2);
}

function areNeighbours(a: Mark, b: Mark): boolean {
  const [low, high] = [Math.min(a.box.h, b.box.h), Math.max(a.box.h, b.box.h)];
  const gap = -overlapX(a.box, b.box);
  return (
    overlapY(a.box, b.box) >= 0.55 * low &&
    high <= 2.2 * low &&
    gap <= Math.min(1.25 * low, 0.6 * (low + high)) &&
    colorDistance(a.ground, b.ground) <= 60
  );
}

/** Cuts off a square shape that stands apart at either end, since it would be read as part of a word. */
function splitIcons(boxes: Box[]): Box[][] {
  const height = quantile(
    boxes.map((box) => box.h),
    0.75,
  );
  const words = groupBoxes(
    boxes.map((box) => ({ box })),
    () => 0.4 * height,
    () => true,
  ).map((word) => word.map(({ box }) => box));
  const isIcon = (word: Box[] | undefined, beside: Box[] | undefined): boolean => {
    if (!word || !beside) return false;
    const [box, text] = [union(word), union(beside)];
    const isApart = -overlapX(box, text) >= 0.6 * Math.min(text.h, height);
    return box.w < 1.6 * box.h && (isApart || (box.h > 1.1 * text.h && box.w > 0.7 * box.h));
  };
  const first = isIcon(words[0], words[1]) ? words.splice(0, 1) : [];
  const last = isIcon(words.at(-1), words.at(-2)) ? words.splice(-1) : [];
  return [...first, words.flat(), ...last];
}

/** Adds dots, accents and punctuation. */
function withSpecks(boxes: readonly Box[], specks: readonly Box[]): Box[] {
  const row = union(boxes);
  const taken = [...boxes];
  let reach = row;
  const near = specks.filter(
    (speck) =>
      speck.w <= row.h && speck.y >= row.y - 0.35 * row.h && speck.y + speck.h <= row.y + 1.25 * row.h,
  );
  for (const speck of near.toSorted((a, b) => a.x - b.x)) {
    if (-overlapX(reach, speck) > 0.4 * row.h) continue;
    taken.push(speck);
    reach = union([reach, speck]);
  }
  return taken;
}
