import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { hasShared, readShared } from "../../../tests/support/shared.ts";
import { deltaE } from "./delta-e.ts";

test("greys differ by their weighted lightness alone", () => {
  // L is 53.585 for grey 128, and the weight at the mean lightness 26.79 is 1.3418.
  expect(deltaE([0, 0, 0], [128, 128, 128])).toBeCloseTo(53.585 / 1.3418, 2);
});

test("channels above 255 are not clipped", () => {
  expect(deltaE([0, 985, 0], [0, 255, 0])).toBeGreaterThan(50);
});

test("is finite, symmetric and 0 for equal colours, whatever the channels", () => {
  const channel = fc.oneof(fc.nat(255), fc.nat(999_999), fc.double({ noNaN: true }));
  const color = fc.tuple(channel, channel, channel);
  fc.assert(
    fc.property(color, color, (a, b) => {
      expect(Number.isFinite(deltaE(a, b))).toBe(true);
      expect(deltaE(a, b)).toBeCloseTo(deltaE(b, a), 6);
      expect(deltaE(a, a)).toBe(0);
    }),
    { seed: 1, numRuns: 500 },
  );
});

describe.skipIf(!hasShared)("golden", () => {
  test("agrees with scikit-image within 0.02", () => {
    for (const { a, b, deltaE: expected } of readShared("golden", "delta-e.json").cases) {
      expect(Math.abs(deltaE(a, b) - expected), `${a} | ${b}`).toBeLessThanOrEqual(0.02);
    }
  });
});
