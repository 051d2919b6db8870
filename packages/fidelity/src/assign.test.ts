import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { hasShared, readShared } from "../../../tests/support/shared.ts";
import { assign, bestPairs } from "./assign.ts";

test.each([
  { why: "empty", cost: [], columns: [] },
  {
    why: "the greedy choice loses",
    cost: [
      [1, 2],
      [2, 9],
    ],
    columns: [1, 0],
  },
  {
    why: "all equal",
    cost: [
      [1, 1],
      [1, 1],
    ],
    columns: [0, 1],
  },
  { why: "spare columns", cost: [[3, 1, 2]], columns: [1] },
])("assign: $why", ({ cost, columns }) => {
  expect(assign(cost)).toEqual(columns);
});

test.each([
  { why: "NaN", matrix: [[Number.NaN]] },
  { why: "an infinite entry", matrix: [[Infinity]] },
  { why: "ragged rows", matrix: [[1, 2], [1]] },
])("refuses $why", ({ matrix }) => {
  expect(() => assign(matrix)).toThrow(RangeError);
  expect(() => bestPairs(matrix)).toThrow(RangeError);
});

test("only bestPairs takes more rows than columns", () => {
  expect(() => assign([[0.2], [0.9]])).toThrow(RangeError);
  expect(bestPairs([[0.2], [0.9]])).toEqual([{ row: 1, column: 0, gain: 0.9 }]);
});

function bruteForce([row, ...rest], taken = []) {
  if (!row) return 0;
  const totals = row.map((gain, j) => (taken.includes(j) ? 0 : gain + bruteForce(rest, [...taken, j])));
  return Math.max(bruteForce(rest, taken), ...totals);
}

test("bestPairs is one to one and gains as much as brute force", () => {
  const gain = fc.oneof(fc.constantFrom(0, 0.5, 1), fc.double({ min: 0, max: 1, noNaN: true }));
  const matrix = fc
    .nat(5)
    .chain((width) => fc.array(fc.array(gain, { minLength: width, maxLength: width }), { maxLength: 5 }));
  fc.assert(
    fc.property(matrix, (gains) => {
      const pairs = bestPairs(gains);
      expect(pairs).toHaveLength(Math.min(gains.length, gains[0]?.length ?? 0));
      expect(new Set(pairs.map((pair) => pair.column)).size).toBe(pairs.length);
      const total = pairs.reduce((sum, { row, column }) => sum + gains[row][column], 0);
      expect(total).toBeCloseTo(bruteForce(gains), 9);
    }),
    { seed: 1, numRuns: 300 },
  );
});

describe.skipIf(!hasShared)("golden", () => {
  test("breaks ties as SciPy does", () => {
    for (const { cost, columns } of readShared("golden", "assignment.json").cases) {
      expect(assign(cost)).toEqual(columns);
    }
  });
});
