import { join } from "node:path";
import { ensureChromium } from "@ui2app/browser";
import { bundledPath } from "@ui2app/core";
import { commandName, print, printError } from "../output.ts";
import { runCommand } from "./run.ts";
import type { ScoringFlags } from "./scoring.ts";

/** Two of the apps that have a recorded answer, of different families. */
const SAMPLE = ["05", "20"];

const INTRODUCTION = `Scoring four answers to two bundled apps. None is a named model's result.
  oracle            the app's own source
  replay:answers    a recorded honest answer, model-written from the screenshots alone
  facade            the app's own source with only its links working
  cheat:bare-text   the screenshots' words on white pages, and a page of unrelated widgets`;

export async function demoCommand(flags: ScoringFlags, signal: AbortSignal): Promise<void> {
  await ensureChromium(printError);
  printError(INTRODUCTION);
  const model = ["oracle", `replay:${bundledPath("fixtures", "answers")}`, "facade", "cheat:bare-text"];
  await runCommand({ out: join("runs", "demo"), ...flags, model, dataset: "suite", apps: SAMPLE }, signal);
  (flags.json ? printError : print)(`
To try a real model:
  export OPENAI_API_KEY=...      # and OPENAI_BASE_URL for any other compatible endpoint
  ${commandName()} run --model openai:NAME`);
}
