import { expect, test } from "vitest";
import { createOwnTexts } from "./own-texts.ts";

const lines = (...texts) =>
  texts.map((text) => ({ text, box: { x: 0, y: 0, w: 9, h: 9 }, color: [0, 0, 0] }));

// "Menu" stands in three of the four and is nobody's own. "Price" stands in exactly half.
const own = createOwnTexts([
  lines("Menu", "Price", "Apple", "APPLE"),
  lines("menu", "Price"),
  lines("Me nu"),
  lines("Login"),
]);

test.each([
  { shown: [], shares: [0, 0, 1, 0] },
  { shown: ["Menu"], shares: [0, 0, 1, 0] },
  { shown: ["Price", "Price"], shares: [0.5, 1, 1, 0] },
  { shown: ["Apply", "LOG IN"], shares: [0.5, 0, 1, 1] },
  { shown: ["Apples!!"], shares: [0, 0, 1, 0] },
])("a page that shows $shown", ({ shown, shares }) => {
  expect(own.shares(lines(...shown))).toEqual(shares);
  expect(own.shares(lines(...shown))).toEqual(shares);
});

test("a lone screenshot has no text of its own", () => {
  expect(createOwnTexts([lines("Home")]).shares([])).toEqual([1]);
});
