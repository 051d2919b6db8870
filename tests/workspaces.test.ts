import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { root } from "./support/files.ts";

const read = (...parts) => readFileSync(join(root, ...parts), "utf8");
const needs = Object.fromEntries(
  readdirSync(join(root, "packages")).map((name) => [
    name,
    JSON.parse(read("packages", name, "package.json")).dependencies,
  ]),
);

test("the published package has exactly the workspaces' outside dependencies", () => {
  const outside = Object.values(needs)
    .flatMap(Object.entries)
    .filter(([name]) => !name.startsWith("@ui2app/"));
  const published = Object.entries(JSON.parse(read("package.json")).dependencies);
  expect(new Set(outside.map(String))).toEqual(new Set(published.map(String)));
});

test("core imports no workspace, and none imports cli", () => {
  expect(Object.keys(needs.core).filter((name) => name.startsWith("@ui2app/"))).toEqual([]);
  expect(Object.values(needs).flatMap(Object.keys)).not.toContain("@ui2app/cli");
});

test.each(["package-lock.json", "scaffold-template/package-lock.json"])("%s names no registry", (path) => {
  expect(read(path)).not.toMatch(/"resolved": "http/);
});
