import { expect, test } from "vitest";
import { wordOverlap } from "./route-words.ts";

test.each([
  { route: "/quiz", label: "quiz", generated: "/#/quiz", overlap: 1 },
  { route: "/quiz?step=a-b", label: "quiz", generated: "/?x=1#/Quiz?y=c/d", overlap: 1 },
  { route: "/user/list", label: "all_users", generated: "/user-list/new", overlap: 2 / 5 },
  { route: "/cart", label: "img_cart", generated: "/cart", overlap: 1 },
  { route: "/", label: "", generated: "/#/", overlap: 0 },
])("$route ($label) against $generated", ({ route, label, generated, overlap }) => {
  expect(wordOverlap({ route, label }, generated)).toBe(overlap);
});
