import { readFileSync } from "node:fs";
import { join } from "node:path";
import { runLayout } from "@ui2app/core";
import { expect } from "vitest";

export const stepsOf = (out, { model, task, sample }) =>
  readFileSync(join(out, runLayout.attempt({ model, app: task, sample }), "evidence/judge.jsonl"), "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));

/** What the last step shows of the correct app and of its twin, worked out from the task. */
const SHOWN = {
  1: ["9.87 s", "4.94 s"],
  2: ["pH 12.52", "pH 13.00"],
  3: ["X wins", "O to play"],
  4: ["35.3 m", "61.2 m"],
  5: ["18.40", "28.00"],
  6: ["Total: 17.5 h", "Total: 25.5 h"],
  7: ["median 9", "median 7"],
  8: ["105°", "90°"],
  9: ["MCMXCIV", "MCMLXLIV"],
  10: ["Oak 3, Elm 1, Ash 0", "Oak 2, Elm 1, Ash 1"],
  11: [": 50 mg", ": 0 mg"],
  12: ["2:50", "2:19"],
};

/** The judge makes the same moves in both twins of each bundled task, from the same first view, and sees them part. */
export function expectTwinsToDiffer(out, attempts) {
  for (const task of new Set(attempts.map((attempt) => attempt.task))) {
    const texts = SHOWN[task];
    const twins = attempts.filter((attempt) => attempt.task === task).map((attempt) => stepsOf(out, attempt));
    expect(twins[0].map((step) => step.reply)).toEqual(twins[1].map((step) => step.reply));
    expect(twins[0][0].outline, task).toBe(twins[1][0].outline);
    const shows = twins.map((steps) => texts.map((text) => steps.at(-1).outline.includes(text)));
    expect(shows, task).toEqual([
      [true, false],
      [false, true],
    ]);
  }
}
