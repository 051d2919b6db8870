import { loadEnvFile } from "@ui2app/models";
import { type WorkOptions, work } from "@ui2app/runner";
import { trackHandlers } from "@ui2app/track/worker";
import { printError } from "../output.ts";
import { loadTrack } from "../tracks.ts";

export async function workerCommand(
  flags: Omit<WorkOptions, "signal" | "onNote">,
  signal: AbortSignal,
): Promise<void> {
  await loadEnvFile();
  await work({ ...flags, moreHandlers: trackHandlers(loadTrack), signal, onNote: printError });
  printError("Stopped. Other workers take over what was under way.");
}
