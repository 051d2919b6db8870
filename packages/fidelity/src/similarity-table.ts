import { similarityMatrix } from "./similarity.ts";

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
  const [rowTexts, columnTexts] = [[...new Set(rows)], [...new Set(columns)]];
  if (rowTexts.length * columnTexts.length > MAX_CELLS) return similarityMatrix;
  const table = similarityMatrix(rowTexts, columnTexts);
  const rowOf = new Map(rowTexts.map((text, index) => [text, table[index] as readonly number[]]));
  const columnOf = new Map(columnTexts.map((text, index) => [text, index]));
  return (someRows, someColumns) => {
    const indices = someColumns.map((text) => columnOf.get(text) as number);
    return someRows.map((text) => {
      const row = rowOf.get(text) as readonly number[];
      return indices.map((index) => row[index] as number);
    });
  };
}
