import fc from "fast-check";
import { expect, test } from "vitest";
import { scorePaperApp } from "./paper-app.ts";

const block = (text, y = 0, fg_color = [0, 0, 0]) => ({
  text,
  bbox: { x: 0, y, w: 0.2, h: 0.1 },
  fg_color,
  tag: "p",
});
const shot = (label, ...paper) => ({ filename: `${label}.png`, label, route: `/${label}`, paper });
const page = (route, ...paper) => ({ id: `id:${route}`, route, paper });
const ZEROS = { score: 0, size: 0, text: 0, position: 0, color: 0 };

test("a page stands for one screenshot, and coverage scales the score and its parts", () => {
  const result = scorePaperApp([shot("a", block("x")), shot("b", block("x"))], [page("/b", block("x", 0.4))]);
  expect(result).toEqual({
    score: 45,
    size: 50,
    text: 50,
    position: 30,
    color: 50,
    pages: [
      { screenshot: "a.png", route: null, page: null, ...ZEROS },
      {
        screenshot: "b.png",
        route: "/b",
        page: "id:/b",
        score: 90,
        size: 100,
        text: 100,
        position: 60,
        color: 100,
      },
    ],
  });
});

test.each([
  { why: "outweighs 5 points", other: 0.2, named: 0.4, route: "/#/quiz?n=1", score: 90 },
  { why: "does not outweigh 10", other: 0.2, named: 0.6, route: "/other", score: 95 },
  { why: "stops at 100, where the first page wins", other: 0, named: 0.2, route: "/other", score: 100 },
])("the bonus for shared words $why", ({ other, named, route, score }) => {
  const pages = [page("/other", block("x", other)), page("/#/quiz?n=1", block("x", named))];
  expect(scorePaperApp([shot("quiz", block("x"))], pages)).toMatchObject({ score, pages: [{ route }] });
});

// Size 50 or 40, Text 30, Position 0 and Color 0. The bonus does not lift a page over the threshold.
test.each([
  { extras: 2, score: 20, route: "/a" },
  { extras: 3, score: 0, route: null },
])("a page needs 20: $extras unmatched blocks", ({ extras, score, route }) => {
  const paper = [block("abceeeeeee", 2, [255, 255, 255]), ...Array(extras).fill(block("z"))];
  const result = scorePaperApp([shot("a", block("abcddddddd"))], [page("/a", ...paper)]);
  expect(result).toMatchObject({ score, pages: [{ route, score }] });
});

test("the mean is rounded before it is scaled", () => {
  // 90.1, 90.1 and 90 average 90.1; × 3/4 is 67.575. Unrounded, 270.2 ÷ 4 would give 67.5.
  const shots = ["a", "b", "c", "d"].map((name) => shot(name, block(name)));
  const pages = [page("/a", block("a", 0.396)), page("/b", block("b", 0.396)), page("/c", block("c", 0.4))];
  expect(scorePaperApp(shots, pages).score).toBe(67.6);
});

test("no pages score 0; no screenshots have no score", () => {
  expect(scorePaperApp([shot("a", block("x"))], [])).toMatchObject(ZEROS);
  expect(() => scorePaperApp([], [])).toThrow(RangeError);
});

test("no page is used twice, and the score is the mean over all screenshots", () => {
  const blocks = fc.array(
    fc.tuple(fc.constantFrom("ab", "bc", "xy"), fc.nat(9)).map(([t, y]) => block(t, y / 7)),
  );
  fc.assert(
    fc.property(fc.array(blocks, { minLength: 1 }), fc.array(blocks), (references, generated) => {
      const { score, pages } = scorePaperApp(
        references.map((paper, i) => shot(`${i}`, ...paper)),
        generated.map((paper, i) => page(`/${i}`, ...paper)),
      );
      const used = pages.flatMap((match) => match.page ?? []);
      expect(new Set(used).size).toBe(used.length);
      const mean = pages.reduce((sum, match) => sum + match.score, 0) / references.length;
      expect(Math.abs(score - mean)).toBeLessThan(0.1001);
    }),
    { seed: 1, numRuns: 50 },
  );
});
