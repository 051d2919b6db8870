import fc from "fast-check";
import { expect, test } from "vitest";
import { plainText, prepareText, similarityFrom } from "./line-text.ts";
import { similarity } from "./similarity.ts";

test("case and every kind of white space are ignored", () => {
  expect(plainText(" Sign\u00a0IN\tnow\n")).toBe("signinnow");
});

test("the bounds never turn away a pair that reaches the threshold", () => {
  // "á" falls in the class of "a". The longest texts span many words of bits.
  const text = fc.string({ unit: fc.constantFrom(..."abcdeá😀"), maxLength: 120, size: "max" });
  const property = fc.property(text, text, text, (shared, before, after) => {
    const [a, b] = [before + shared, shared + after];
    const value = similarity(a, b);
    expect(similarityFrom(value, prepareText(a), prepareText(b))).toBe(value);
    expect(similarityFrom(value + 1e-9, prepareText(a), prepareText(b))).toBe(0);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});
