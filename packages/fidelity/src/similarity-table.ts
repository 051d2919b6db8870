import { compareAll, similarityMatrix } from "./similarity.ts";

/** 32 MB of ratios. */
const MAX_CELLS = 4_000_000;

/**
 * `similarityMatrix` for any lists of these texts. An app's pages share their menus and much else, so every pair is
 * compared once for all of them, if the table fits.
 */
export function similarityTable(
  rows: readonly string[],
  columns: readonly string[],
): typeof similarityMatrix {
  const [rowTexts, columnTexts] = [new Set(rows), new Set(columns)];
  return rowTexts.size * columnTexts.size > MAX_CELLS ? similarityMatrix : compareAll(rowTexts, columnTexts);
}
