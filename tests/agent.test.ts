import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { app } from "./support/answers.ts";
import { ui2app, ui2appJson, verdict } from "./support/cli.ts";
import { blankDataset, filesHolding, folder } from "./support/files.ts";
import { commandLine } from "./support/processes.ts";

const AGENT = `
import { spawn } from "node:child_process";
import fs from "node:fs";
const [mode, notes] = process.argv.slice(2);
const note = (value) => fs.appendFileSync(notes, JSON.stringify({ mode, ...value }) + "\\n");
console.log("My key is", process.env.AGENT_API_KEY);
if (mode === "works") {
  note({ pictures: fs.readdirSync("screenshots"), task: fs.readFileSync(0, "utf8"), vite: fs.existsSync("node_modules/.bin/vite") });
  fs.writeFileSync("src/App.tsx", ${JSON.stringify(app({ head: 'import clsx from "clsx";', child: "{clsx('a')}" }))});
  fs.writeFileSync("package.json", '{"dependencies": {"clsx": "^2.1.0"}}');
  fs.symlinkSync(notes, "src/notes.txt");
}
if (mode === "hangs") {
  fs.writeFileSync("src/App.tsx", ${JSON.stringify(app())});
  note({ helper: spawn(process.execPath, ["-e", "setTimeout(() => {}, 300000)"], { stdio: "inherit" }).pid });
}
if (mode === "cannot-work") process.exit(75);
`;

test("an agent is scored on what it leaves, once, within its time limit", async () => {
  const cwd = folder({ "agent.mjs": AGENT, "notes.txt": "" });
  const models = ["works", "hangs", "idles"].map((mode) => `command:node agent.mjs ${mode} notes.txt`);
  const flags = ["--dataset", await blankDataset(["zebra"]), "--metrics", "exec", "--agent-seconds", "6"];
  const args = ["run", "--model", ...models, ...flags, "--out", "run"];
  const env = { AGENT_API_KEY: "agent-key-0f3a9c71d2" };

  const { attempts } = await ui2appJson(args, { cwd, env });
  expect(attempts.map(verdict)).toEqual([
    { at1: true, at3: true, rounds: 0, class: null },
    { at1: true, at3: true, rounds: 0, class: null },
    { at1: false, at3: false, rounds: 0, class: "no-code" },
  ]);
  expect(attempts[0]).toMatchObject({
    kind: "agent",
    files: ["src/App.tsx"],
    dependencies: { clsx: "^2.1.0" },
  });
  expect(attempts[1].warnings).toEqual([expect.stringContaining("limit of 6 s")]);
  // Each agent's log is stored once, and shown on its page of the report.
  const logs = filesHolding(cwd, "My key is [redacted]").map((path) => path.split(".").at(-1));
  expect(logs.sort()).toEqual(["html", "html", "html", "json", "json", "json"]);
  expect(filesHolding(cwd, env.AGENT_API_KEY)).toEqual([]);

  expect((await ui2app(args, { cwd, env })).stdout).toContain("idles notes.txt (agent)");
  const notes = readFileSync(join(cwd, "notes.txt"), "utf8").trim().split("\n").map(JSON.parse);
  expect(notes).toHaveLength(2);
  const seen = notes.find(({ mode }) => mode === "works");
  expect(seen).toMatchObject({
    pictures: ["01.png"],
    vite: true,
    task: expect.stringContaining("screenshots/"),
  });
  expect(seen.task).not.toContain("zebra");
  expect(commandLine(notes.find(({ mode }) => mode === "hangs").helper)).toBe("");
});

test.each([
  ["command:node agent.mjs cannot-work", 1, /unscored: The agent ended with status 75/],
  ["command:./absent", 2, /not a program/],
])("%s is not scored", async (model, exitCode, message) => {
  const result = await ui2app(["run", "--model", model, "--apps", "01"], {
    cwd: folder({ "agent.mjs": AGENT }),
  });
  expect(result).toMatchObject({ exitCode, stderr: expect.stringMatching(message) });
});
