import { expect } from "vitest";

/** Worked out from the slots' weights and the recordings: TCR, the authors' TCR, hallucinated, CHR, lines. */
export const EXPECTED = {
  "toolshed_P-MIN": [3 / 9, 3 / 9, true, null, 52],
  "toolshed_P-RAM": [1, 1, false, null, 54],
  "toolshed_P-INT": [1, 1, false, 1 / 6, 54],
  "toolshed_P-CON": [1, 1, false, 2 / 6, 54],
  "tabsplit_P-MIN": [7 / 11.25, 7 / 9.25, false, null, 48],
  "tabsplit_P-RAM": [1, 0, false, null, 56],
  "tabsplit_P-INT": [1, 1, false, null, 56],
  "tabsplit_P-CON": [0, 0, null, null, 55],
  "choirbook_P-MIN": [1, 1, false, 8 / 9, 73],
  "choirbook_P-RAM": [14 / 17, 1, false, null, 73],
  "choirbook_P-INT": [7 / 17, 7 / 17, null, null, 57],
  "choirbook_P-CON": [0, 0, null, null, 1],
};

export function expectFigures({ attempts, summary, notes }, means) {
  const percent = (share) => (share === null ? null : expect.closeTo(100 * share, 6));
  for (const { task, kind, result } of attempts) {
    const [tcr, authors, hallucinated, chr, loc] = EXPECTED[task];
    expect(kind).toBe("replay");
    expect(result.scores, task).toMatchObject({
      tcr: percent(tcr),
      authors: { tcr: percent(authors) },
      hallucinated,
      chr: percent(chr),
      loc,
    });
  }
  const measured = Object.entries(summary[0].measures).map(([key, estimate]) => [key, estimate?.mean]);
  const wanted = Object.entries(means).map(([key, mean]) => [key, expect.closeTo(mean, 2)]);
  expect(Object.fromEntries(measured)).toEqual(Object.fromEntries(wanted));
  expect(notes.join(" ")).toContain("This is a replay");
}
