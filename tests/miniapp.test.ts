import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { newPage, press, startTool, WAIT } from "./support/annotator.ts";
import { ui2app, ui2appJson } from "./support/cli.ts";
import { folder, root } from "./support/files.ts";
import { expectTwinsToDiffer, stepsOf } from "./support/miniapp.ts";
import { chatProvider, listen, picturesOf, sendChat, textOf } from "./support/provider.ts";
import { startRedis } from "./support/redis.ts";

const RECORDED = join(root, "fixtures/miniapp/recorded");
const [CORRECT, WRONG, JUDGE] = ["correct", "wrong", ""].map((name) => `replay:${join(RECORDED, name)}`);
const reply = (path, code) => `#### \`${path}\`\n\n\`\`\`\n${code}\n\`\`\`\n`;
const scores = (dynamic) =>
  JSON.stringify({
    tool: "finish",
    intention: { score: 1, reason: "Yes." },
    static: { score: 0.8, reason: "Yes." },
    dynamic: { score: dynamic, reason: "Tried." },
  });

test("after the same moves the judge sees each correct app differ from its twin, and people can check it", async () => {
  const out = folder();
  const args = ["--model", CORRECT, WRONG, "--judge", JUDGE, "--strict", "--controls", "0", "--out", out];
  const { attempts, summary } = await ui2appJson(["miniapp", "run", ...args]);
  expectTwinsToDiffer(out, attempts);
  expect(summary.map(({ model, measures }) => [model, measures.pass.mean, measures.pass.n])).toEqual([
    ["replay:correct", 100, 12],
    ["replay:wrong", 0, 12],
  ]);

  const tool = await startTool(out);
  const call = async (token, method, path, body) => {
    const headers = { authorization: `Bearer ${token}`, "content-type": "application/json" };
    return (await fetch(`${tool.url}api/${path}`, { method, headers, body: JSON.stringify(body) })).json();
  };
  // Both twins of task 1 get two passes, those of task 2 two fails, and those of task 3 one of each.
  for (const [name, values] of [
    ["First", { 1: "yes", 2: "no", 3: "yes" }],
    ["Second", { 1: "yes", 2: "no", 3: "no" }],
  ]) {
    const { token } = await call("", "POST", "session", { name, role: "annotator" });
    const desk = await call(token, "GET", "desk");
    expect(JSON.stringify(desk)).not.toContain("replay");
    for (const { id, app, questions } of desk.tasks.filter((task) => values[task.app]))
      for (const question of questions)
        await call(token, "PUT", "ratings", {
          task: id,
          item: `ask:${question.name}`,
          value: values[app],
          note: "",
          at: 1,
        });
  }
  const { tables } = await ui2appJson(["report", out, "--db", tool.db, "--pictures", "none"]);
  const rowsOf = (name) => tables.find((table) => table.name === name).rows;
  expect(rowsOf("judge-against-people")).toEqual([["replay:recorded", 4, 50, 50, 50, 50]]);
  expect(rowsOf("agreement-among-people")).toEqual([["pass or fail", 2, 6, 6, expect.closeTo(1 / 3, 9)]]);

  const page = await newPage();
  await page.goto(tool.url);
  await page.locator("input:focus").fill("Third");
  await press(page, "Enter");
  await page.frameLocator("iframe").frameLocator("iframe").locator("output").waitFor();
  await press(page, "1", "2");
  const progress = async () => (await call(new URL(tool.lead).hash.slice(1), "GET", "overview")).people;
  await expect
    .poll(progress, WAIT)
    .toMatchObject([{ rated: 18 }, { rated: 18 }, { name: "Third", rated: 2 }]);
});

test("the demo is labelled as a replay", async () => {
  const { exitCode, stdout, stderr } = await ui2app(["miniapp", "demo", "--only", "9"]);
  expect(exitCode, stderr).toBe(0);
  expect(stdout).toContain("This is a replay of recorded replies");
  expect(stdout).toMatch(/replay:correct +1 +0 +100\.0/);
  expect(stdout).toMatch(/replay:wrong +1 +0 +0\.0/);
});

test("with no judge there is no pass rate, and the checks tell dead controls from live ones", async () => {
  // The remote address is refused by the harness's own proxy, which resolves no name.
  const page = `<!doctype html><script src="http://cdn.invalid/chart.js"></script>
<p id="clock"></p><p id="said"></p><input id="word" aria-label="Word"><input type="checkbox">
<button onclick="said.textContent = word.value">Say</button><button>Dead</button><button onclick="missing()">Broken</button>
<script>console.warn("Hm"); console.error("No chart"); setInterval(() => { clock.textContent = Date.now() + Math.random(); }, 200);</script>`;
  const dir = folder({ "1/model.txt": reply("index.html", page), "2/model.txt": "No." });
  const { attempts, summary } = await ui2appJson([
    "miniapp",
    "run",
    "--model",
    `replay:${dir}`,
    "--only",
    "1,2",
  ]);
  expect(attempts[0].result.checks).toEqual({
    loads: true,
    errors: ["No chart", "ReferenceError: missing is not defined"],
    blocked: ["http://cdn.invalid/chart.js"],
    controlsFound: 5,
    controls: Object.entries({
      Word: true,
      "checkbox field": false,
      Say: true,
      Dead: false,
      Broken: false,
    }).map(([label, responds]) => ({ label, responds })),
  });
  expect(attempts[1].result).toMatchObject({ pass: null, failure: { stage: "generation" } });
  expect(summary[0].measures).toMatchObject({
    pass: null,
    loads: { mean: 50, n: 2 },
    controls: { mean: 40, n: 1 },
  });
});

test("the harness blames no app for what the harness does", async () => {
  const locked = `<svg xmlns="http://www.w3.org/2000/svg"><foreignObject width="9" height="9"/></svg>`;
  const page = `<!doctype html><p id="out"></p><canvas id="art"></canvas>
<button onclick="new Audio().play().catch(() => {}); out.textContent = localStorage.kept = 'rang'">Ring</button>
<button onclick="navigator.clipboard.writeText('abc'); Object.assign(document.createElement('a'), { href: 'data:,', download: 'a.txt' }).click()">Share</button>
<script>out.textContent = localStorage.kept; const picture = new Image();
picture.onload = () => art.getContext("2d").drawImage(picture, 0, 0);
picture.src = URL.createObjectURL(new Blob([${JSON.stringify(locked)}], { type: "image/svg+xml" }));</script>`;
  const moves = [{ tool: "click", target: "Ring" }, { tool: "reload" }, { tool: "click", target: "Share" }];
  const dir = folder({
    "1/model.txt": reply("index.html", page),
    "1/judge.json": { judge: [...moves, scores(1)] },
    "2/model.txt": reply("index.html", '<div style="width: 9em; height: 9em; background: red"></div>'),
    "2/judge.txt": scores(1),
  });
  const out = folder();
  const args = ["--model", `replay:${dir}`, "--judge", `replay:${dir}`, "--only", "1,2", "--controls", "0"];
  const { attempts } = await ui2appJson(["miniapp", "run", ...args, "--out", out]);
  const sound = { result: { pass: true, checks: { loads: true, errors: [] } } };
  expect(attempts).toMatchObject([sound, sound]);
  const [, rung, reloaded, shared] = stepsOf(out, attempts[0]);
  expect(rung.report).not.toContain("Console");
  expect(reloaded.outline).toContain('"rang"');
  expect(shared.report).toMatch(/clipboard was given "abc"\nA download began, named "a.txt"$/);
});

test("a React answer is built, and one that does not build fails", async () => {
  const app = (body) =>
    reply("template/src/App.tsx", `export default function App() {\n  return ${body};\n}`);
  const dir = folder({
    "1/model.txt": app("<canvas />"),
    "1/judge.txt": scores(0.8),
    "2/model.txt": app("<p>"),
    "2/judge.txt": scores(1),
  });
  const args = ["--model", `replay:${dir}`, "--judge", `replay:${dir}`, "--format", "react", "--only", "1,2"];
  expect((await ui2appJson(["miniapp", "run", ...args])).attempts.map(({ result }) => result)).toMatchObject([
    { pass: true, checks: { loads: true } },
    { pass: false, failure: { stage: "build" } },
  ]);
});

test("a judge's malformed reply, time-out or endless loop leaves the attempt unscored, and it resumes", async () => {
  let isMended = false;
  const provider = await chatProvider((body, response) => {
    const text = textOf(body);
    if (body.model === "wren") sendChat(response, reply("index.html", "<p>Plain</p>"));
    else if (isMended) sendChat(response, scores(0.9));
    else if (text.includes("pendulum")) sendChat(response, scores(7));
    else if (text.includes("titration")) sendChat(response, '{"tool": "wait", "seconds": 1}');
  });
  const out = folder();
  const run = async (...more) => {
    const args = [
      "--model",
      "openai:wren",
      "--judge",
      "openai:owl",
      "--judge-steps",
      "1",
      "--out",
      out,
      "--json",
    ];
    const { exitCode, stdout } = await ui2app(["miniapp", "run", ...args, ...more], { env: provider.env });
    return { exitCode, ...JSON.parse(stdout) };
  };
  const unsound = {
    status: "error",
    error: expect.stringContaining("no sound verdict"),
    result: { pass: null },
  };
  expect(await run("--only", "1,2")).toMatchObject({
    exitCode: 1,
    attempts: [unsound, unsound],
    summary: [{ unscored: 2, measures: { pass: null } }],
  });
  const late = await run("--only", "3", "--judge-seconds", "1");
  expect(late).toMatchObject({ exitCode: 1, attempts: [{ error: expect.stringContaining("time limit") }] });
  isMended = true;
  expect(await run("--only", "1,2,3")).toMatchObject({
    exitCode: 0,
    summary: [{ measures: { pass: { mean: 100, n: 3 } } }],
  });
  expect(provider.requests.filter(({ body }) => body.model === "wren")).toHaveLength(3);
});

test("each mode shows the judge what it says, and repeats vote", async () => {
  const votes = [0.9, 0.3, 0.8];
  const provider = await chatProvider((body, response) => {
    const text = textOf(body);
    const say = (value) => sendChat(response, JSON.stringify({ tool: "finish", ...value }));
    if (text.includes("completion_score"))
      say({
        completion_score: 0.7,
        match: { score: 1, reason: "Some." },
        mismatch: { missing_aspects: ["key"] },
      });
    else if (text.includes("page_summary"))
      say({ page_summary: "Letters.", visual_elements: [], raw_observations: "None." });
    else if (provider.requests.length === 1) say({ tool: "evaluate", script: "() => SIGNS.CM + 1" });
    else sendChat(response, scores(votes.shift() ?? 1));
  });
  const run = async (...more) => {
    const before = provider.requests.length;
    const args = ["--model", CORRECT, "--judge", "openai:owl", "--only", "9", "--controls", "0", ...more];
    const { attempts, summary } = await ui2appJson(["miniapp", "run", ...args], { env: provider.env });
    const bodies = provider.requests.slice(before).map(({ body }) => body);
    const marks = {
      request: "old buildings",
      reference: "dynamic-2:",
      code: "const SIGNS",
      page: "Window: 1280×720",
      scripts: "evaluate {",
    };
    const shown = bodies.map((body) =>
      [
        ...Object.keys(marks).filter((name) => textOf(body).includes(marks[name])),
        ...picturesOf(body).map(() => "picture"),
      ].join(" "),
    );
    return { result: attempts[0].result, measures: summary[0].measures, bodies, shown };
  };
  const full = await run("--judge-repeats", "3");
  expect(full.shown[0]).toBe("request reference code page scripts");
  expect(textOf(full.bodies[1])).toContain("The script gave: 901");
  expect(full.result).toMatchObject({ pass: true, votes: { lowest: [0.8, 0.3, 0.8], passes: 2 } });
  expect(full.measures).toMatchObject({ split: { mean: 100 }, spread: { mean: 50 } });
  expect((await run("--ablate", "browser")).shown).toEqual(["request reference code"]);
  expect((await run("--ablate", "code", "--pixels", "--real-input")).shown).toEqual([
    "request reference page picture",
  ]);
  const blind = await run("--double-blind", "--ablate", "reference");
  expect(blind.shown).toEqual(["code page scripts", "request"]);
  expect(blind.result).toMatchObject({ pass: false, scores: { completion: 0.7 } });
});

test("a task file comes from a hub, and a bad one exits with 2", async () => {
  const paths = [];
  const { origin } = await listen((request, response) => {
    paths.push(request.url);
    response.end(`\ufeff${JSON.stringify([{ index: 1, class: "Games", query: "Snap", level: "Tough" }])}`);
  });
  const env = { HF_ENDPOINT: origin, HF_TOKEN: "", UI2APP_CACHE: folder() };
  const { exitCode, stderr } = await ui2app(["miniapp", "run", "--model", CORRECT, "--tasks", "official"], {
    env,
  });
  expect(paths).toEqual(["/datasets/MiniAppBench/Dataset/resolve/main/query_validation_100.json"]);
  expect([exitCode, stderr]).toEqual([2, expect.stringContaining('record 1, field "level"')]);
});

test("a worker makes a track's attempt with its own key, and the files come back", async () => {
  const redis = await startRedis();
  const provider = await chatProvider((_body, response) => sendChat(response, scores(0.9)));
  const worker = ui2app(["worker", "--queue", redis.url], { env: provider.env });
  onTestFinished(async () => {
    worker.kill();
    await worker;
  });
  const out = folder();
  const args = [
    "miniapp",
    "run",
    "--model",
    CORRECT,
    "--judge",
    "openai:owl",
    "--only",
    "9",
    "--controls",
    "0",
    "--out",
    out,
  ];
  const { OPENAI_BASE_URL } = provider.env;
  const { attempts } = await ui2appJson([...args, "--queue", redis.url], { env: { OPENAI_BASE_URL } });
  expect(attempts).toMatchObject([{ result: { pass: true }, roles: { judge: { usage: { requests: 1 } } } }]);
  expect(stepsOf(out, attempts[0])[0].outline).toContain("MDCCCLXVII");
  // The judge's reply came back too, so grading here needs no request.
  expect((await ui2appJson([...args, "--rescore"], { env: { OPENAI_BASE_URL } })).attempts).toEqual(attempts);
  expect(provider.requests).toHaveLength(1);
});
