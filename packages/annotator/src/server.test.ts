import { once } from "node:events";
import { readFileSync } from "node:fs";
import { get } from "node:http";
import { join } from "node:path";
import { createClient } from "@libsql/client/sqlite3";
import { loadSet } from "@ui2app/dataset";
import { expect, onTestFinished, test } from "vitest";
import { blankDataset, folder, writeFiles } from "../../../tests/support/files.ts";
import { client, runFiles } from "../../../tests/support/study.ts";
import { startAnnotator } from "./server.ts";

const shop = (model, more = {}) => ({ model, app: "shop", ...more });

async function start(run, options = {}) {
  const tool = await startAnnotator({
    runs: [run],
    port: 0,
    annotators: ["Ann", "Bo"],
    arbiters: ["Cy", "Ann"],
    ...options,
  });
  onTestFinished(tool.close);
  const as = (name, role = "annotator") =>
    client(tool.people.find((person) => person.name === name && person.role === role).link);
  const lead = client(tool.lead);
  const { apps } = (await lead("GET", "desk")).body;
  await lead("PUT", "inventory", { app: "shop", items: apps[0].inventory.items, version: 0 });
  const tasksOf = async (person) => (await person("GET", "desk")).body.tasks;
  const rate = async (person, item, value, at = 1) =>
    (await person("PUT", "ratings", { task: (await tasksOf(person))[0].id, item, value, note: "", at })).body;
  return { tool, as, lead, tasksOf, rate };
}

test("a late request never overwrites a newer rating, and both are kept", async () => {
  const { tool, as, rate, tasksOf } = await start(folder(runFiles([shop("m")])));
  await rate(as("Ann"), "crud", "full", 20);
  expect(await rate(as("Ann"), "crud", "none", 10)).toEqual({ value: "full", note: "", at: 20 });
  await rate(as("Ann"), "crud", "full", 20);
  expect((await tasksOf(as("Ann")))[0].marks).toEqual({ crud: { value: "full", note: "", at: 20 } });
  expect((await tasksOf(as("Bo")))[0].marks).toEqual({});
  const db = createClient({ url: `file:${tool.db}` });
  expect((await db.execute("SELECT value FROM marks ORDER BY at")).rows.map(({ value }) => value)).toEqual([
    "none",
    "full",
  ]);
  db.close();
});

test("each person has their own order and ids, and a failed app is not queued", async () => {
  const attempts = Array.from({ length: 14 }, (_item, index) => ({
    model: "m",
    app: index === 0 ? "shop" : `shop${index}`,
  }));
  const { as, lead, tasksOf } = await start(folder(runFiles([...attempts, shop("broken", { runs: false })])));
  for (const { id, inventory } of (await lead("GET", "desk")).body.apps)
    await lead("PUT", "inventory", { app: id, ...inventory });
  const [ann, bo] = [await tasksOf(as("Ann")), await tasksOf(as("Bo"))];
  expect(ann).toHaveLength(14);
  expect(ann.map(({ app }) => app)).not.toEqual(bo.map(({ app }) => app));
  expect((await as("Bo")("POST", "open", { task: ann[0].id })).status).toBe(404);
});

test("only a two-step disagreement goes to an arbiter, and not to one who is party to it", async () => {
  const { as, lead, rate, tasksOf } = await start(
    folder(runFiles([shop("m"), shop("broken", { runs: false })])),
  );
  for (const [name, toggle, crud, page] of [
    ["Ann", "full", "full", "yes"],
    ["Bo", "partial", "none", "no"],
  ]) {
    await rate(as(name), "toggle", toggle);
    await rate(as(name), "crud", crud);
    await rate(as(name), "page:0", "yes");
    await rate(as(name), "page:1", page);
  }
  expect(await tasksOf(as("Ann", "arbiter"))).toEqual([]);
  expect(await tasksOf(as("Cy", "arbiter"))).toMatchObject([{ categories: ["crud"], marks: {} }]);
  await rate(as("Cy", "arbiter"), "crud", "none");
  const { scores, nrs } = (await lead("GET", "overview")).body;
  // (1 × 0.75 + 2 × 0) ÷ 3
  const iis = Object.fromEntries(scores.models.map((row) => [row.model, [row.iis, row.provisional]]));
  expect(iis).toEqual({ broken: [0, false], m: [25, false] });
  expect(nrs).toContainEqual({ model: "m", nrs: 75, apps: 1 });
});

test("a new answer inherits no rating", async () => {
  const run = folder(runFiles([shop("m")]));
  const first = await start(run);
  await first.rate(first.as("Ann"), "crud", "full");
  const second = await start(writeFiles(run, runFiles([shop("m", { source: "new" })])));
  expect((await second.tasksOf(second.as("Ann")))[0].marks).toEqual({});
  expect((await second.lead("GET", "overview")).body).toMatchObject({
    outdated: 1,
    scores: { models: [{ iis: null }] },
  });
});

test("with a host, only links get in, and only the lead's shows models", async () => {
  const { tool, as, tasksOf } = await start(folder(runFiles([shop("m")])), { host: "127.0.0.1" });
  const stranger = client(`${tool.url}#guess`);
  expect((await stranger("POST", "session", { name: "Eve", role: "annotator" })).status).toBe(403);
  expect((await stranger("GET", "desk")).status).toBe(401);
  for (const path of ["overview", "labels.csv"]) expect((await as("Ann")("GET", path)).status).toBe(403);
  const { appOrigin } = (await as("Ann")("POST", "open", { task: (await tasksOf(as("Ann")))[0].id })).body;
  expect((await fetch(appOrigin)).status).toBe(403);
  expect((await fetch(`${tool.url}frame/${new URL(appOrigin).port}/guess`)).status).toBe(404);
});

test("on loopback, a request under another site's name is refused", async () => {
  const { tool } = await start(folder(runFiles([shop("m")])));
  const [response] = await once(
    get(`${tool.url}api/door`, { headers: { host: "site.example" } }),
    "response",
  );
  expect(response.resume().statusCode).toBe(403);
});

test("a stale inventory is refused, and the agreed one can be saved to its set", async () => {
  const dataset = await blankDataset(["shop"]);
  const files = runFiles([shop("m")]);
  const { picturesKey } = await loadSet(join(dataset, "shop"));
  for (const file of Object.values(files)) if (file.keys) file.keys.pictures = picturesKey;
  const { as, lead } = await start(folder(files), { dataset });
  const items = [{ category: "list", scope: "S3", note: "search" }];
  expect((await as("Ann")("PUT", "inventory", { app: "shop", items, version: 1 })).status).toBe(200);
  expect((await as("Bo")("PUT", "inventory", { app: "shop", items: [], version: 1 })).status).toBe(409);
  const { path } = (await lead("POST", "inventory/save", { app: "shop" })).body;
  expect(JSON.parse(readFileSync(path, "utf8")).items).toEqual(items);
});
