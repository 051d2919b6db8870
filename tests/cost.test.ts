import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { ui2app, ui2appJson } from "./support/cli.ts";
import { blankDataset, filesHolding, folder } from "./support/files.ts";
import { chatProvider, sendChat } from "./support/provider.ts";

/** Each reply counts 1,000 tokens in and 100 out, so at these prices it costs $2. */
async function setUp(answer = (_body, response) => sendChat(response, "No.")) {
  const { requests, env } = await chatProvider(answer);
  const dotenv = Object.entries(env).map(([name, value]) => `${name}=${value}\r\n`);
  const cwd = folder({
    ".env": `\uFEFF${dotenv.join("")}`,
    "ui2app.config.json": { models: { "openai:dear": { prices: { input: 1_000, output: 10_000 } } } },
  });
  const args = ["run", "--dataset", await blankDataset(["a", "b", "c"]), "--metrics", "exec", "--out", "run"];
  return { requests, env, cwd, args };
}

test("--dry-run counts, --max-cost stops, and a higher limit goes on from there", async () => {
  const { requests, cwd, ...rest } = await setUp();
  const args = [...rest.args, "--model", "openai:dear"];
  const before = await ui2appJson([...args, "--dry-run"], { cwd });
  expect(before).toMatchObject({ requests: 6, models: [{ attempts: 3, stored: 0, outputTokens: 51_000 }] });
  expect(before.costUsd).toBeCloseTo(510 + before.models[0].inputTokens / 1_000);
  expect(readdirSync(cwd)).not.toContain("run");

  for (const _time of [1, 2]) {
    const stopped = await ui2app([...args, "--max-cost", "7"], { cwd });
    expect(stopped).toMatchObject({ exitCode: 1, stderr: expect.stringContaining("--max-cost of $7") });
    expect(requests).toHaveLength(4);
  }
  expect((await ui2appJson([...args, "--dry-run"], { cwd })).requests).toBe(2);

  const { attempts, summary } = await ui2appJson([...args, "--max-cost", "100"], { cwd });
  expect(requests).toHaveLength(6);
  expect(attempts[0].usage).toEqual({ requests: 2, inputTokens: 2_000, outputTokens: 200, costUsd: 4 });
  expect(summary[0].usage.costUsd).toBe(12);
});

test("--max-cost refuses a model with no prices", async () => {
  const { requests, cwd, args } = await setUp();
  const result = await ui2app([...args, "--model", "openai:other", "--max-cost", "1"], { cwd });
  expect(result).toMatchObject({ exitCode: 2, stderr: expect.stringContaining("prices of openai:other") });
  expect(requests).toEqual([]);
});

test("a refused key stops its model, is shown nowhere, and scores nothing", async () => {
  const { requests, env, cwd, args } = await setUp((_body, response) => {
    const error = { message: `Incorrect API key provided: ${env.OPENAI_API_KEY}`, code: "invalid_api_key" };
    response.writeHead(401, { "content-type": "application/json" }).end(JSON.stringify({ error }));
  });
  const result = await ui2app([...args, "--model", "openai:dear", "--concurrency", "1", "--json"], { cwd });
  expect(result.exitCode).toBe(1);
  expect(JSON.parse(result.stdout).summary).toMatchObject([{ exec1: null, unscored: 3 }]);
  expect(requests).toHaveLength(1);
  expect(result.stdout + result.stderr).not.toContain(env.OPENAI_API_KEY);
  expect(filesHolding(cwd, env.OPENAI_API_KEY)).toEqual([".env"]);
});
