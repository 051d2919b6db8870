import { expect, test } from "vitest";
import { roundToTenth } from "./round.ts";

test.each([
  [0, 0],
  [70.25, 70.2],
  [70.75, 70.8],
  [-1.25, -1.2],
  // Stored just below and just above the half.
  [0.35, 0.3],
  [0.45, 0.5],
  [99.96, 100],
])("rounds %d to %d", (value, rounded) => {
  expect(roundToTenth(value)).toBe(rounded);
});
