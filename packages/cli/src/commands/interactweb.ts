import { join } from "node:path";
import { ensureChromium } from "@ui2app/browser";
import { bundledPath } from "@ui2app/core";
import { detectSandbox } from "@ui2app/exec";
import { interactweb, readTasks, requireSandbox, requireUnseen, withGroups } from "@ui2app/interactweb";
import { commandName, print, printError } from "../output.ts";
import { personAtTerminal } from "../person.ts";
import { type TrackFlags, trackCommand } from "./track.ts";

interface Flags extends TrackFlags {
  judge?: string;
  user?: string;
  verifier?: string;
  allowUnsandboxed?: boolean;
}

export async function runCommand(flags: Flags, signal: AbortSignal): Promise<void> {
  const { judge, user = judge, verifier, allowUnsandboxed = false } = flags;
  const tasks = await readTasks(flags.tasks ?? bundledPath("fixtures", "interactweb"));
  const settings = { allowUnsandboxed };
  if (flags.queue === undefined) {
    const sandbox = await detectSandbox();
    requireSandbox(sandbox, settings);
    if (sandbox.available) {
      requireUnseen("--tasks", flags.tasks);
      requireUnseen("--out", flags.out ?? "runs");
    }
  }
  const person = personAtTerminal("The developer");
  const roles = { user, verifier, judge };
  try {
    const setup = { tasks: tasks.map(withGroups), settings, roles, people: { user: person.reply } };
    await trackCommand(interactweb, flags, setup, signal);
  } finally {
    person.close();
  }
}

export async function demoCommand(flags: Flags, signal: AbortSignal): Promise<void> {
  await ensureChromium(printError);
  printError("Replaying recorded dialogues. The dev servers and the browser are real.");
  const replay = `replay:${bundledPath("fixtures", "interactweb", "recorded")}`;
  await runCommand(
    { out: join("runs", "interactweb-demo"), ...flags, model: [replay], judge: replay },
    signal,
  );
  (flags.json ? printError : print)(`
To try a real model:
  export OPENAI_API_KEY=...
  ${commandName()} interactweb run --model openai:NAME --judge openai:NAME`);
}
