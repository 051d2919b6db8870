import fc from "fast-check";
import { expect, test } from "vitest";
import { similarityMatrix } from "./similarity.ts";
import { similarityTable } from "./similarity-table.ts";

test("a table gives each pair of pages the matrix that they have alone", () => {
  const text = fc.string({ unit: fc.constantFrom("a", "b", " ", "🙂"), maxLength: 40, size: "max" });
  const pages = fc.array(fc.array(fc.oneof(text, fc.constant("Home")), { maxLength: 5 }), { maxLength: 3 });
  fc.assert(
    fc.property(pages, pages, (screenshots, generated) => {
      const compare = similarityTable(screenshots.flat(), generated.flat());
      for (const rows of screenshots) {
        for (const columns of generated)
          expect(compare(rows, columns)).toEqual(similarityMatrix(rows, columns));
      }
    }),
    { seed: 1 },
  );
});

test("no table is made of too many texts", () => {
  const texts = Array.from({ length: 2_001 }, (_, index) => String(index));
  expect(similarityTable(texts, texts)).toBe(similarityMatrix);
});
