import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { writeAtomic } from "@ui2app/core";
import { serve } from "@ui2app/queue";
import { expect, onTestFinished, test, vi } from "vitest";
import { z } from "zod";
import { folder, readTree } from "../../../tests/support/files.ts";
import { chatProvider, sendChat } from "../../../tests/support/provider.ts";
import { startRedis } from "../../../tests/support/redis.ts";
import { harnessVersion } from "../../runner/src/queue/orders.ts";
import { compareTrack, estimateTrack, openTrackApp, runTrack, Unscored, writeTrackReport } from "./index.ts";
import { trackHandlers } from "./worker.ts";

const request = (kind) => ({
  step: { kind, index: 1 },
  messages: [{ role: "user", parts: [{ type: "text", text: "A number?" }] }],
  maxTokens: 100,
  subject: "s",
});

/** The contestant says a number, which the judge's number is added to. */
const sums = {
  name: "sums",
  title: "Sums",
  version: 1,
  schemas: {
    task: z.object({ id: z.string(), groups: z.record(z.string(), z.string()) }),
    settings: z.object({ prompt: z.string(), bonus: z.number() }),
    result: z.object({ sum: z.number() }),
  },
  roles: { judge: {} },
  answerKey: (_task, { prompt }) => prompt,
  demands: () => ({ model: { prompt: "1234567", assumedTokens: 50 }, judge: { maxRequests: 4 } }),
  async attempt({ id }, { contestant, roles, settings, dir }) {
    if (id === "a") await writeAtomic(join(dir, "site/index.html"), "<p>a</p>");
    const sum = Number((await contestant.ask(request("turn"))).text) + settings.bonus;
    const added = Number((await roles.judge?.ask(request("judge")))?.text ?? 0);
    if (Number.isNaN(added)) throw new Unscored("The judge gave no number.", { sum });
    return { sum: sum + added };
  },
  describe: ({ sum }) => `sum ${sum}`,
  measures: [
    { key: "sum", title: "Sum", value: ({ sum }) => sum },
    { key: "ratio", title: "Ratio", value: () => 1, per: ({ sum }) => sum },
  ],
  sections: () => [],
};
const tasks = ["a", "b", "c"].map((id) => ({ id, groups: { Level: id === "a" ? "<easy>" : "hard" } }));
const settings = { prompt: "p", bonus: 0 };

test("a replay is labelled, and an unscored attempt is in no figure until it is repeated", async () => {
  const replies = {
    "a/model.txt": "10",
    "b/model.txt": "30",
    "c/model.txt": "80",
    "a/judge.txt": "0",
    "b/judge.txt": "0",
  };
  const out = folder();
  const run = (judge) => {
    const dir = folder(
      Object.fromEntries(
        Object.entries({ ...replies, "c/judge.json": { judge: [judge] } }).map(([path, text]) => [
          `r/${path}`,
          text,
        ]),
      ),
    );
    const spec = `replay:${join(dir, "r")}`;
    return runTrack(sums, { tasks, settings, out, models: [spec], roles: { judge: spec } });
  };
  const first = await run("none");
  expect(first.attempts[2]).toMatchObject({
    status: "error",
    error: "The judge gave no number.",
    result: { sum: 80 },
  });
  expect(first.summary).toMatchObject([
    { kind: "replay", unscored: 1, measures: { sum: { mean: 20, n: 2 }, ratio: { mean: 2 / 40 } } },
  ]);
  expect(first.leaderboard.notes).toContain(
    "With its unscored attempts, replay:r could have from 13.3 to 46.7 for Sum.",
  );

  const second = await run("10");
  expect(second.breakdowns[0].rows[0].slice(1)).toMatchObject([
    { mean: 10, n: 1 },
    { mean: 60, n: 2 },
  ]);
  const site = folder();
  await writeTrackReport(sums, { runs: [out], out: site });
  const page = readFileSync(join(site, "index.html"), "utf8");
  expect(page).toContain("replay of recorded replies");
  expect(page).not.toContain("<easy>");
  await expect(
    runTrack({ ...sums, name: "other" }, { tasks: [], settings, out, models: [`replay:${site}`] }),
  ).rejects.toThrow("holds a run of sums");
});

test("a reply is paid for once, within the cost limit, and another prompt sets it aside", async () => {
  const provider = await chatProvider((_body, response) => sendChat(response, "5"));
  for (const [name, value] of Object.entries(provider.env)) vi.stubEnv(name, value);
  onTestFinished(() => vi.unstubAllEnvs());
  // A reply has 1,000 tokens in, and so costs $1.
  const models = { wren: { provider: "openai", model: "wren", prices: { input: 1000, output: 0 } } };
  const out = folder();
  const config = join(folder({ "c.json": { models } }), "c.json");
  const run = async (options) => {
    const { summary } = await runTrack(sums, {
      tasks,
      settings,
      out,
      config,
      models: ["wren"],
      concurrency: 1,
      ...options,
    });
    return [provider.requests.length, summary[0].unscored, summary[0].measures.sum?.mean, summary[0].costUsd];
  };
  const due = async (options) =>
    (await estimateTrack(sums, { tasks, settings, out, config, models: ["wren"], ...options })).players;
  // The prompt is two tokens long.
  expect(await due({ roles: { judge: "wren" } })).toMatchObject([
    { role: "model", attempts: 3, scored: 0, maxRequests: 3, outputTokens: 150, costUsd: 0.006 },
    { role: "judge", maxRequests: 12, costUsd: null },
  ]);
  expect([provider.requests, readdirSync(out)]).toEqual([[], []]);
  expect(await run({ maxCost: 2 })).toEqual([2, 1, 5, 2]);
  expect(await run({ maxCost: 2 })).toEqual([2, 1, 5, 2]);
  expect(await due({})).toMatchObject([{ scored: 2, maxRequests: 1 }]);
  expect(await due({ settings: { prompt: "p", bonus: 1 } })).toMatchObject([{ scored: 0, maxRequests: 1 }]);
  expect(await run({})).toEqual([3, 0, 5, 3]);
  expect(await run({ settings: { prompt: "p", bonus: 1 } })).toEqual([3, 0, 6, 3]);
  expect(await run({ settings: { prompt: "q", bonus: 0 }, only: ["a"] })).toEqual([4, 0, 5, 1]);
  expect(existsSync(join(out, "superseded"))).toBe(true);
  expect(await run({ rescore: true })).toEqual([4, 0, 5, 3]);
});

/** A run in which a recorded contestant says these numbers, by task. */
async function runSaying(numbers, options = {}) {
  const dir = folder(
    Object.fromEntries(Object.entries(numbers).map(([id, text]) => [`r/${id}/model.txt`, text])),
  );
  const { out = folder() } = options;
  const models = [`replay:${join(dir, "r")}`];
  await runTrack(sums, { tasks, settings, out, models, only: Object.keys(numbers), ...options });
  return out;
}

test("a comparison pairs only the same tasks, and finds a fall", async () => {
  const a = await runSaying({ a: "10", b: "30", c: "80" });
  const otherC = [...tasks.slice(0, 2), { id: "c", groups: {} }];
  const b = await runSaying({ a: "12", b: "20", c: "0" }, { tasks: otherC });
  const [found] = (await compareTrack(sums, { a, b, maxDrop: 3 })).comparisons;
  expect(found).toMatchObject({
    differences: [{ metric: "sum", a: 20, b: 16, difference: { mean: -4, n: 2 }, higher: 1, lower: 1 }],
    regressions: ["sum"],
  });
  expect(found.notes).toContain("Left out: 1 task with the same id and other content.");
  expect((await compareTrack(sums, { a, b, maxDrop: 4 })).comparisons[0].regressions).toEqual([]);
  const onlyA = await runSaying({ a: "1" });
  await expect(compareTrack(sums, { a: onlyA, b: await runSaying({ b: "1" }) })).rejects.toThrow(
    "no task is scored on both sides",
  );
});

test("a report says when it mixes task sets, and an attempt's app can be opened", async () => {
  const out = await runSaying({ a: "1" }, { taskSet: "one.json" });
  await runSaying({ b: "1" }, { taskSet: "two.json", out });
  expect(readFileSync(join(out, "index.html"), "utf8")).toContain("mix the tasks of one.json and two.json");

  const { url, close } = await openTrackApp(sums, out, { app: "a" });
  onTestFinished(close);
  expect(await (await fetch(url)).text()).toBe("<p>a</p>");
  await expect(openTrackApp(sums, out, { app: "b" })).rejects.toThrow("keeps no built app");
  await expect(openTrackApp(sums, out, {})).rejects.toThrow("2 attempts fit");
});

test("the report of a run that was stopped counts what it never began", async () => {
  const [out, stop] = [folder(), new AbortController()];
  const onEvent = ({ type }) => type === "finished" && stop.abort();
  const stopped = runSaying(
    { a: "1", b: "2", c: "3" },
    { out, concurrency: 1, signal: stop.signal, onEvent },
  );
  await expect(stopped).rejects.toThrow();
  const { leaderboard } = await writeTrackReport(sums, { runs: [out], out: folder() });
  expect(leaderboard.notes[0]).toContain("counted nowhere: 2 attempts");
});

test("a worker makes the attempts, and their files and replies come back", async () => {
  const { url } = await startRedis();
  const provider = await chatProvider((_body, response) => sendChat(response, "5"));
  for (const [name, value] of Object.entries(provider.env)) vi.stubEnv(name, value);
  onTestFinished(() => vi.unstubAllEnvs());
  const stop = new AbortController();
  const post = { config: { models: {} }, agents: [], onNote() {}, workshopFor: async () => ({}) };
  const worker = serve({
    ...{ url, version: harnessVersion(), slots: 2, leaseMs: 30_000, signal: stop.signal, onNote() {} },
    handlers: trackHandlers(async () => sums)(post),
    prepare: async () => "no browser",
    explain: String,
  });
  const options = { tasks, settings, out: folder(), models: ["openai:wren"], roles: { judge: "openai:owl" } };
  try {
    const { summary } = await runTrack(sums, { ...options, queue: url });
    expect(summary).toMatchObject([{ unscored: 0, measures: { sum: { mean: 10, n: 3 } } }]);
  } finally {
    stop.abort();
    await worker;
  }
  expect(readTree(options.out).filter(([path]) => path.endsWith(join("site", "index.html")))).toHaveLength(1);
  const again = await runTrack(sums, { ...options, settings: { prompt: "p", bonus: 1 }, rescore: true });
  expect([again.summary[0].measures.sum.mean, provider.requests.length]).toEqual([11, 6]);
});
