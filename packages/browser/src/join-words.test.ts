import { expect, test } from "vitest";
import { joinWords } from "./join-words.ts";

const word = (text, x, y = 0, h = 20, color = [0, 0, 0]) => ({ text, box: { x, y, w: 40, h }, color });

test.each([
  ["a gap just under 0.6 of the height", word("b", 51.9), ["a b"]],
  ["a gap of 0.6", word("b", 52), ["a", "b"]],
  ["no gap", word("b", 40), ["ab"]],
  ["a gap that only the larger height would bridge", word("b", 47, 5, 10), ["a", "b"]],
  ["centres half a height apart", word("b", 45, 10), ["a b"]],
  ["centres further apart", word("b", 45, 11), ["a", "b"]],
  ["the same word in the same place", word("a", 1, 1), ["a"]],
  ["the same word next to it", word("a", 45), ["a a"]],
])("%s", (_name, second, expected) => {
  expect(joinWords([second, word("a", 0)]).map(({ text }) => text)).toEqual(expected);
});

test("a line has a tight box and the colour of its longest word", () => {
  expect(joinWords([word("an", 0, 4), word("apple", 45, 0, 30, [255, 0, 0]), word("pie", 90, 4)])).toEqual([
    { text: "an apple pie", box: { x: 0, y: 0, w: 130, h: 30 }, color: [255, 0, 0] },
  ]);
});
