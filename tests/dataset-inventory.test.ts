import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ui2app, ui2appJson } from "./support/cli.ts";
import { blankDataset, writeFiles } from "./support/files.ts";

test("dataset inventory needs no judge, reads blocks or pictures, and keeps what is there", async () => {
  const lines = [{ text: "Search users", box: { x: 9, y: 9, w: 90, h: 18 }, color: [0, 0, 0] }];
  const dataset = writeFiles(await blankDataset(["blank", "blocks", "kept"]), {
    "blocks/a.blocks.json": { version: 1, paper: [], lines },
    "kept/inventory.json": { items: [{ category: "crud", scope: "S3" }] },
  });
  expect(await ui2appJson(["dataset", "inventory", dataset])).toMatchObject({
    sets: [
      { id: "blank", status: "written", items: 0 },
      { id: "blocks", status: "written", items: 1 },
      { id: "kept", status: "kept", items: 1 },
    ],
    usage: { requests: 0 },
  });
  expect(JSON.parse(readFileSync(join(dataset, "blocks/inventory.json"), "utf8"))).toEqual({
    source: expect.stringContaining("proposed from the screenshots' text"),
    items: [{ category: "list", scope: "S2", note: 'a.png shows a search ("Search users")' }],
  });
  const both = await ui2app([
    "dataset",
    "inventory",
    dataset,
    "--judge",
    "openai:j",
    "--ocr-languages",
    "eng",
  ]);
  expect(both).toMatchObject({ exitCode: 2, stderr: expect.stringContaining("cannot be used with") });
});
