import { existsSync, mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { cachePath } from "../packages/core/src/index.ts";
import { listSets, pullDataset } from "../packages/dataset/src/index.ts";
import { app, recordings } from "./support/answers.ts";
import { ui2app, ui2appJson } from "./support/cli.ts";
import { filesHolding, folder, picture, readTree, writeFiles } from "./support/files.ts";
import { commitOf, startHub } from "./support/hub.ts";

const TOKEN = "hf_loopbackOnly";
const PNG = "screenshots/01_rota/img 1#é.png";
const manifest = JSON.stringify({ screenshots: [{ filename: "img 1#é.png", label: "home" }] });
const set = async (id, colour) => ({
  [`screenshots/${id}/manifest.json`]: manifest,
  [`screenshots/${id}/img 1#é.png`]: await picture(colour),
});
const credit = { "README.md": "# Data", LICENSE: "CC-BY-4.0", "reference_apps_manifest.csv": "" };
const main = { ...credit, ...(await set("01_rota", "#fff")), ...(await set("02_shop", "#eee")) };
const v2 = { ...credit, ...(await set("01_rota", "#f00")), ...(await set("03_quiz", "#00f")) };

const unavailable = (response) => response.writeHead(503, { "retry-after": "0" }).end();
const dataIn = (dir) => Object.fromEntries(readTree(dir).filter(([path]) => !path.includes("ui2app-pull")));
const asBytes = (files) =>
  Object.fromEntries(Object.entries(files).map(([path, content]) => [path, Buffer.from(content)]));

/** Pulls in this process, which spares most cases the start of the command. */
function pull(hub, out, options = {}) {
  vi.stubEnv("HF_ENDPOINT", hub.url).stubEnv("HF_TOKEN", "").stubEnv("UI2APP_CACHE", folder());
  onTestFinished(() => void vi.unstubAllEnvs());
  const quiet = { signal: new AbortController().signal, onNote() {}, onProgress() {} };
  return pullDataset({ repo: "UI2App/UI2App", revision: "main", out, ...quiet, ...options });
}

test("a download is cut in the middle, a second pull resumes it, and the dataset runs", async () => {
  const hub = await startHub({ main: { ...main, "outputs/big.zip": "not needed" } }, { gatedTo: TOKEN });
  const cache = folder();
  mkdirSync(cachePath("packages"), { recursive: true });
  symlinkSync(cachePath("packages"), join(cache, "packages"));
  const cwd = folder({ ".env": `HF_TOKEN=${TOKEN}` });
  const options = { cwd, env: { UI2APP_CACHE: cache, HF_ENDPOINT: hub.url, HF_TOKEN: undefined } };
  const dir = join(cache, "datasets/official");
  const answers = recordings({ "01_rota": { files: { "src/App.tsx": app() } } });
  const run = [
    "run",
    "--dataset",
    "official",
    "--apps",
    "01",
    "--metrics",
    "exec",
    "--model",
    `replay:${answers}`,
  ];

  const half = main[PNG].subarray(0, 100);
  hub.fault = (path, response, bytes) => {
    if (path !== PNG) return false;
    hub.fault = (other, later) => other === PNG && unavailable(later);
    response.writeHead(200, { "content-length": bytes.length }).write(half);
    const isStored = () => readTree(dir).some(([, stored]) => stored.equals(half));
    return vi.waitUntil(isStored, { timeout: 120_000 }).then(() => response.destroy());
  };
  const cut = await ui2app(["dataset", "pull"], options);
  expect(cut).toMatchObject({ exitCode: 1, stderr: expect.stringMatching(/answered 503.*\n.*it resumes/) });
  expect(await ui2app(run, options)).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining("ui2app dataset pull"),
  });

  hub.fault = () => false;
  hub.downloads.length = 0;
  const pulled = await ui2appJson(["dataset", "pull"], options);
  expect(pulled).toMatchObject({ commit: commitOf("main"), dir, apps: 2, files: 7 });
  expect(hub.downloads).toEqual([{ path: PNG, from: 100 }]);
  expect(dataIn(dir)).toEqual(asBytes(main));
  expect(new Set(hub.storeTokens)).toEqual(new Set([undefined]));
  expect(filesHolding(dir, TOKEN)).toEqual([]);
  expect(filesHolding(dir, commitOf("main"))).toEqual(["ui2app-pull.json"]);
  expect((await ui2appJson(run, options)).attempts).toMatchObject([{ app: "01_rota", exec: { at1: true } }]);
});

test.each([PNG, "screenshots/03_quiz/manifest.json"])(
  "a wrong checksum of %s leaves the earlier revision as it was",
  async (wrong) => {
    const hub = await startHub({ main, v2 });
    const out = folder();
    await pull(hub, out);
    hub.fault = (path, response, bytes) => path === wrong && response.end(bytes.toReversed());
    await expect(pull(hub, out, { revision: "v2" })).rejects.toMatchObject({
      name: "HarnessError",
      message: expect.stringMatching(/checksum is not/),
    });
    expect(dataIn(out)).toEqual(asBytes(main));
    expect(await listSets(out)).toHaveLength(2);
  },
);

test("passing failures are retried, also where the server ignores a range", async () => {
  const hub = await startHub({ main });
  const faults = [
    (response) => response.writeHead(429, { ratelimit: '"resolvers";r=0;t=0' }).end(),
    (response) => response.end(main[PNG].subarray(0, 50)),
    (response) => response.end(main[PNG]),
  ];
  hub.fault = (path, response) => path === PNG && faults.shift()(response);
  const out = folder();
  await pull(hub, out);
  expect(dataIn(out)).toEqual(asBytes(main));
  expect(await pull(hub, out)).toMatchObject({ downloaded: 0 });
});

test("another revision replaces the first, and no file of the user's is lost", async () => {
  const hub = await startHub({ main, v2 });
  const out = folder();
  await Promise.all([pull(hub, out), pull(hub, out)]);
  const added = { "screenshots/01_rota/inventory.json": "added" };
  writeFiles(out, { ...added, "README.md": "edited", [PNG.replace("png", "blocks.json")]: "outdated" });
  const { kept } = await pull(hub, out, { revision: "v2" });
  expect(dataIn(out)).toEqual(asBytes({ ...v2, ...added }));
  expect(existsSync(join(out, "screenshots/02_shop"))).toBe(false);
  expect(kept.map((path) => readFileSync(path, "utf8"))).toEqual(["edited", "outdated"]);
});

test("a pull that ended while it moved files is refused until it is repeated", async () => {
  const hub = await startHub({ main });
  const out = folder();
  await pull(hub, out);
  const record = JSON.parse(readFileSync(join(out, "ui2app-pull.json"), "utf8"));
  writeFiles(out, { "ui2app-pull.json": { ...record, complete: false } });
  await expect(listSets(out)).rejects.toThrow(/has not finished/);
  await expect(listSets(join(out, "screenshots/01_rota"))).rejects.toThrow(/has not finished/);
  await pull(hub, out);
  expect(await listSets(out)).toHaveLength(2);
});

test.each([
  [{}, "InputError", /is gated.*\n.*HF_TOKEN/],
  [{ repo: "UI2App/none" }, "InputError", /no such dataset/],
  [{ repo: "../x" }, "InputError", /OWNER\/NAME/],
  [{ revision: "v9" }, "InputError", /no revision "v9"/],
  [{ revision: "empty" }, "InputError", /has no screenshots/],
  [{ revision: "stray" }, "HarnessError", /outside the dataset's folder/],
  [{ out: folder({ "README.md": "mine" }) }, "InputError", /files that were not pulled/],
])("%j is refused", async (options, name, message) => {
  const stray = { ...main, "screenshots/../../x.txt": "x" };
  const hub = await startHub({ main, stray, empty: credit }, { gatedTo: TOKEN });
  const parent = folder();
  await expect(pull(hub, join(parent, "out"), options)).rejects.toMatchObject({
    name,
    message: expect.stringMatching(message),
  });
  expect(dataIn(parent)).toEqual({});
});
