import { join, parse } from "node:path";
import { ensureChromium } from "@ui2app/browser";
import { bundledPath, folderName } from "@ui2app/core";
import { loadTasks, miniapp, resolveSettings, type SettingsFlags } from "@ui2app/miniapp";
import { loadEnvFile } from "@ui2app/models";
import { commandName, print, printError } from "../output.ts";
import { type TrackFlags, trackCommand } from "./track.ts";

export async function runCommand(flags: TrackFlags & SettingsFlags, signal: AbortSignal): Promise<void> {
  const settings = resolveSettings(flags);
  // The hub's token may be there.
  await loadEnvFile();
  const tasks = await loadTasks(flags.tasks, { signal, onNote: printError });
  // Every task file numbers its tasks from 1, so each gets a folder of its own.
  const out = flags.out ?? (flags.tasks && join("runs", `miniapp-${folderName(parse(flags.tasks).name)}`));
  await trackCommand(miniapp, { ...flags, out }, { tasks, settings, roles: { judge: flags.judge } }, signal);
}

export async function demoCommand(flags: TrackFlags, signal: AbortSignal): Promise<void> {
  await ensureChromium(printError);
  printError("Replaying recorded apps and a recorded judge. The browser is real; no model is asked.");
  const replay = (...parts: string[]): string =>
    `replay:${bundledPath("fixtures", "miniapp", "recorded", ...parts)}`;
  const players = { model: [replay("correct"), replay("wrong")], judge: replay() };
  await runCommand({ out: join("runs", "miniapp-demo"), ...flags, ...players, strict: true }, signal);
  (flags.json ? printError : print)(`
To try a real model:
  export OPENAI_API_KEY=...
  ${commandName()} miniapp run --model openai:NAME --judge openai:NAME`);
}
