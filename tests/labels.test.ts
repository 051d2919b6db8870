import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ui2app, ui2appJson } from "./support/cli.ts";
import { folder } from "./support/files.ts";
import { hasShared, readShared, sharedPath } from "./support/shared.ts";
import { runFiles } from "./support/study.ts";

const newRun = () =>
  folder(
    runFiles([
      { model: "=m", app: "shop" },
      { model: "=m", app: "blog", runs: false },
    ]),
  );
const HEADER = "Model;App;Sample;Annotator;Category;Scope;Result;Note";
const ROWS = [
  "=m;shop;1;Ann;C01;S1;full;=1+1",
  "=m;shop;1;Bo;toggle;s1;Partial;",
  "=m;shop;1;Ann;CRUD;S2;full;",
  "=m;blog;1;Ann;crud;S2;none;",
];
const sheet = (rows) => Buffer.from(`\uFEFFRatings\r\n\r\n${[HEADER, ...rows].join("\r\n")}`, "utf16le");

test("labels go in, come out and go in again unchanged, and the file scores as the run does", async () => {
  const cwd = folder({ "sheet.csv": sheet(ROWS) });
  const [run, other] = [newRun(), newRun()];
  const labels = (...args) => ui2appJson(["labels", ...args], { cwd });
  expect(await labels("import", "sheet.csv", run)).toEqual({
    added: 3,
    replaced: 0,
    unchanged: 0,
    superseded: 0,
  });
  expect(await labels("import", "sheet.csv", run)).toEqual({
    added: 0,
    replaced: 0,
    unchanged: 3,
    superseded: 0,
  });

  // shop: (1 × 0.75 + 2 × 1) ÷ 3. blog failed EXEC.
  const { models } = await labels("score", run);
  expect(models).toMatchObject([
    { model: "=m", iis: expect.closeTo(275 / 6, 1), s1: 37.5, s2: 50, provisional: false },
  ]);

  await ui2app(["labels", "export", run, "--out", "out.csv"], { cwd });
  const exported = readFileSync(join(cwd, "out.csv"), "utf8");
  expect(exported).not.toMatch(/(^|,)"?=/m);
  expect((await labels("score", "out.csv")).models).toEqual(models);
  await labels("import", "out.csv", other);
  await ui2app(["labels", "export", other, "--out", "again.csv"], { cwd });
  expect(readFileSync(join(cwd, "again.csv"), "utf8")).toBe(exported);
});

test("an old file undoes no later rating, a partial export stays provisional, and a machine agrees nothing", async () => {
  const cwd = folder({
    "old.csv": sheet(["=m;shop;1;Ann;toggle;S1;full;first look", "=m;shop;1;Ann;crud;S2;full;"]),
    "new.csv": sheet(["=m;shop;1;Ann;toggle;S1;none;"]),
    "machine.csv":
      "model,app,sample,annotator,category,scope,result,role\n=m,blog,1,prober,crud,S3,none,machine",
  });
  const run = newRun();
  const labels = (...args) => ui2appJson(["labels", ...args], { cwd });
  for (const file of ["old.csv", "new.csv"]) await labels("import", file, run);
  expect(await labels("import", "old.csv", run)).toEqual({
    added: 0,
    replaced: 0,
    unchanged: 1,
    superseded: 1,
  });
  expect((await ui2app(["labels", "import", "machine.csv", run], { cwd })).stderr).toMatch(
    /line 2: .*S3 here and S2/,
  );

  const { stderr } = await ui2app(["labels", "export", run, "--out", "out.jsonl"], { cwd });
  expect(stderr).toContain("no inventory is agreed for blog");
  expect(readFileSync(join(cwd, "out.jsonl"), "utf8")).toContain("first look");
  expect((await labels("score", "out.jsonl")).models).toMatchObject([{ s1: 0, s2: 100, provisional: true }]);
});

test.each([
  ["=m;cafe;1;Bo;crud;S2;full;", /line 8: the run has no scored attempt by =m on cafe/],
  ["=m;blog;1;Bo;crud;S2;full;", /line 8: .*failed EXEC/],
  ["=m;shop;1;Bo;crud;S2;great;", /line 8.*great/s],
])("the row %s is named, and nothing is imported", async (row, message) => {
  const cwd = folder({ "sheet.csv": sheet([...ROWS, row]) });
  const run = newRun();
  const result = await ui2app(["labels", "import", "sheet.csv", run], { cwd });
  expect(result).toMatchObject({ exitCode: 2, stderr: expect.stringMatching(message) });
  expect((await ui2appJson(["labels", "score", run])).models).toMatchObject([{ iis: null, unrated: 4 }]);
});

test.skipIf(!hasShared)("the reference labels get their reference scores", async () => {
  const { source, ...expected } = readShared("golden", "labels.json");
  const near = JSON.parse(JSON.stringify(expected), (_key, value) =>
    typeof value === "number" ? expect.closeTo(value, 2) : value,
  );
  expect(await ui2appJson(["labels", "score", sharedPath("golden", "labels.csv")])).toMatchObject(near);
});
