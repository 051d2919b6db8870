import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { hasShared, readShared } from "../../../tests/support/shared.ts";
import { scorePaperPage } from "./paper-page.ts";

const PARTS = ["score", "size", "text", "position", "color"];
const block = (text, box = {}, fg_color = [0, 0, 0]) => ({
  text,
  bbox: { x: 0, y: 0, w: 0.2, h: 0.1, ...box },
  fg_color,
  tag: "p",
});

test.each([
  { why: "identical", reference: [block("a")], generated: [block("a")], scores: [100, 100, 100, 100, 100] },
  { why: "no reference", reference: [], generated: [block("a")], scores: [0, 0, 0, 0, 0] },
  { why: "nothing generated", reference: [block("a")], generated: [], scores: [0, 0, 0, 0, 0] },
  {
    why: "each part differs",
    reference: [block("abcd"), block("zz")],
    generated: [block("bcde", { x: 0.1, y: 0.3 }, [255, 255, 255])],
    scores: [52.9, 66.7, 75, 70, 0],
  },
  {
    why: "a similarity of 0.3 is kept",
    reference: [block("abcddddddd")],
    generated: [block("abceeeeeee")],
    scores: [82.5, 100, 30, 100, 100],
  },
  {
    why: "a similarity of 0.25 is not",
    reference: [block("abbb")],
    generated: [block("accc")],
    scores: [0, 0, 0, 0, 0],
  },
  {
    why: "of equal texts the first is paired, not the nearest",
    reference: [block("a")],
    generated: [block("a", { y: 2 }), block("a")],
    scores: [66.7, 66.7, 100, 0, 100],
  },
  {
    why: "no area",
    reference: [block("a", { w: 0 })],
    generated: [block("a", { w: 0 })],
    scores: [75, 0, 100, 100, 100],
  },
  {
    why: "negative widths",
    reference: [block("a", { w: -0.1 }), block("b", { w: 1 })],
    generated: [block("a", { w: -0.1 })],
    scores: [75, 0, 100, 100, 100],
  },
])("page: $why", ({ reference, generated, scores }) => {
  const result = scorePaperPage(reference, generated);
  expect(PARTS.map((part) => result[part])).toEqual(scores);
});

test("every figure lies between 0 and 100", () => {
  const length = fc.integer({ min: -100, max: 300 }).map((n) => n / 100);
  const page = fc.array(
    fc
      .tuple(
        fc.string({ unit: fc.constantFrom("a", "b", "c") }),
        fc.record({ x: length, y: length, w: length, h: length }),
        fc.tuple(fc.nat(999), fc.nat(999), fc.nat(999)),
      )
      .map((fields) => block(...fields)),
  );
  fc.assert(
    fc.property(page, page, (a, b) => Object.values(scorePaperPage(a, b)).every((n) => n >= 0 && n <= 100)),
    { seed: 1 },
  );
});

describe.skipIf(!hasShared)("golden", () => {
  test("agrees with the authors' code within 0.1", () => {
    for (const golden of readShared("golden", "pages.json").cases) {
      const result = scorePaperPage(readShared(golden.reference).paper, golden.generated.paper);
      for (const part of PARTS) {
        const expected = part === "score" ? golden.vfs : golden[part];
        expect(Math.abs(result[part] - expected), `${golden.reference}: ${part}`).toBeLessThan(0.1001);
      }
    }
  });
});
