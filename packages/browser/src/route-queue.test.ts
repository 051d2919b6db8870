import { expect, test } from "vitest";
import { RouteQueue, routeOf } from "./route-queue.ts";
import { APP_ORIGIN } from "./site-server.ts";

test.each([
  ["/posts/", "/posts"],
  ["/shop?page=2#top", "/shop?page=2"],
  ["/#/quiz/", "/#/quiz"],
  ["/#/", "/"],
  [".example/", null],
])("%s is the route %s", (path, route) => {
  expect(routeOf(APP_ORIGIN + path)).toBe(route);
});

test("like routes take turns, and a parameter is guessed only where no link gives one", () => {
  const queue = new RouteQueue(["/item/:id", "/user/:name", "/about"]);
  for (const route of ["/item/a", "/item/b", "/item/c", "/help", "/about"]) queue.add(route);
  const order = Array.from({ length: 8 }, () => queue.next());
  expect(order).toEqual(["/", "/about", "/item/a", "/help", "/user/1", "/item/b", "/item/c", undefined]);
});
