import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ui2app } from "./support/cli.ts";
import { folder, picture } from "./support/files.ts";
import { chatProvider, sendChat } from "./support/provider.ts";

const png = await picture();
const manifest = { screenshots: [{ filename: "a.png" }] };
const good = { "data/a/a.png": png, "data/a/manifest.json": manifest };

test.each([
  ["no manifest", { "data/b/a.png": png }, [], /b.manifest\.json: does not exist/],
  ["broken JSON", { "data/b/manifest.json": '{\n"a": 1,\n}' }, [], /manifest\.json: not valid JSON.*line 3/],
  [
    "a missing picture",
    { "data/b/manifest.json": manifest },
    [],
    /lists a\.png, which does not exist\.\nAdd/,
  ],
  [
    "a picture cut short",
    { "data/b/manifest.json": manifest, "data/b/a.png": png.subarray(0, 90) },
    [],
    /a\.png: not a readable picture.*\nReplace/,
  ],
  ["an unknown model", {}, ["--model", "gpt"], /Unknown model "gpt"\.\nUse /],
  ["an unknown app", {}, ["--apps", "a,zz"], /no app "zz"\.\n.*from: a/],
  ["an unknown metric", {}, ["--metrics", "exec,looks"], /"looks"/],
  ["no samples", {}, ["--samples", "0"], /whole number from 1/],
  [
    "a recording without the app",
    { "old/b/plan.txt": "" },
    ["--model", "replay:old"],
    /old.a: does not exist/,
  ],
  ["oracle without a source", {}, ["--model", "oracle"], /source.src: does not exist/],
  ["somebody's folder as --out", { "site/index.html": "mine" }, ["--out", "site"], /not a run folder/],
  ["a run of a later version", { "new/run.json": { format: 99 } }, ["--out", "new"], /format 99.*\nUpgrade/],
])("%s exits 2 before any request", async (_name, files, flags, message) => {
  const { requests, env } = await chatProvider((_body, response) => sendChat(response, ""));
  const cwd = folder({ ...good, ...files });
  const result = await ui2app(["run", "--model", "openai:x", "--dataset", "data", "--json", ...flags], {
    cwd,
    env,
  });
  expect(result).toMatchObject({ exitCode: 2, stdout: "", stderr: expect.stringMatching(message) });
  expect(requests).toEqual([]);
  expect(existsSync(join(cwd, "runs"))).toBe(false);
});
