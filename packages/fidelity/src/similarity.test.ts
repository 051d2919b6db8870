import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { hasShared, readShared } from "../../../tests/support/shared.ts";
import { codePoints, prepareTarget, ratio, similarity, similarityMatrix } from "./similarity.ts";

test.each([
  { why: "both empty", a: "", b: "", ratio: 1 },
  { why: "nothing shared", a: "abc", b: "xyz", ratio: 0 },
  { why: "one run", a: "abcd", b: "bcde", ratio: 6 / 8 },
  { why: "runs on both sides", a: "a-long-z", b: "a+long+z", ratio: 12 / 16 },
  { why: "the earliest run in a wins", a: "abc", b: "bca", ratio: 4 / 6 },
  { why: "the earliest run in b wins", a: "ab", b: "acba", ratio: 4 / 6 },
  { why: "an emoji is one character", a: "😀a", b: "😁a", ratio: 2 / 4 },
  { why: "nothing is popular at 199", a: "aaa", b: `b${"a".repeat(198)}`, ratio: 6 / 202 },
  { why: "a popular character founds no run", a: "aaa", b: `b${"a".repeat(199)}`, ratio: 0 },
  { why: "a popular character lengthens a run", a: "baa", b: `b${"a".repeat(199)}`, ratio: 6 / 203 },
])("similarity: $why", ({ a, b, ratio }) => {
  expect(similarity(a, b)).toBe(ratio);
});

test("a matrix holds the similarity of each pair, between 0 and 1", () => {
  const texts = fc.array(fc.string({ unit: fc.constantFrom("a", "b", " ", "🙂") }), { maxLength: 6 });
  fc.assert(
    fc.property(texts, texts, (rows, columns) => {
      const matrix = similarityMatrix(rows, columns);
      expect(matrix).toEqual(rows.map((a) => columns.map((b) => similarity(a, b))));
      expect(matrix.flat().every((ratio) => ratio >= 0 && ratio <= 1)).toBe(true);
      for (const text of rows) expect(similarity(text, text)).toBe(1);
    }),
    { seed: 1 },
  );
});

test("a short text gives the same ratio by bits as by the general way", () => {
  const text = (maxLength) =>
    fc.string({ unit: fc.constantFrom("a", "a", "b", "é", "🙂"), maxLength, size: "max" });
  fc.assert(
    fc.property(text(70), text(32), (a, b) => {
      const general = prepareTarget(codePoints(b), null);
      expect(similarity(a, b)).toBe(ratio(codePoints(a), general));
    }),
    { seed: 1, numRuns: 2_000, examples: [["a".repeat(300), "a".repeat(32)]] },
  );
});

describe.skipIf(!hasShared)("golden", () => {
  test("agrees with difflib", () => {
    for (const { a, b, ratio } of readShared("golden", "text-ratio.json").cases) {
      expect(similarity(a, b), `${a} | ${b}`).toBeCloseTo(ratio, 11);
    }
  });
});
