import { join } from "node:path";
import { execa } from "execa";
import { expect } from "vitest";
import { blankDataset, folder, root } from "./files.ts";

/** Starts the built command in an empty folder, with none of this machine's keys. */
export function ui2app(args, { env = {}, cwd = folder(), ...options } = {}) {
  const inherited = Object.entries(process.env).filter(([name]) => !/_(API_KEY|BASE_URL)$/.test(name));
  return execa(process.execPath, [join(root, "dist/ui2app.mjs"), ...args], {
    cwd,
    env: { ...Object.fromEntries(inherited), ...env },
    extendEnv: false,
    reject: false,
    ...options,
  });
}

/** Runs a command that must score everything, and returns its JSON. */
export async function ui2appJson(args, options = {}) {
  const { exitCode, stdout, stderr } = await ui2app([...args, "--json"], options);
  expect(exitCode, stderr).toBe(0);
  return JSON.parse(stdout);
}

export const byApp = (attempts) => Object.fromEntries(attempts.map((attempt) => [attempt.app, attempt]));

/** Measures EXEC for the recorded answers `dir/<name>` in one run. Returns the attempts by name. */
export async function execCases(dir, names, { out = folder(), ...options } = {}) {
  const dataset = await blankDataset(names);
  const args = ["run", "--model", `replay:${dir}`, "--dataset", dataset, "--metrics", "exec", "--out", out];
  return byApp((await ui2appJson(args, options)).attempts);
}

export function verdict({ exec }) {
  return { at1: exec.at1, at3: exec.at3, rounds: exec.rounds, class: exec.failure?.class ?? null };
}
