import { once } from "node:events";
import { runAround, trackOf } from "@ui2app/core";
import { type OpenOptions, openApp } from "@ui2app/report";
import { print } from "../output.ts";
import { loadTrack } from "../tracks.ts";

export async function openCommand(
  path: string,
  flags: OpenOptions & { json?: boolean },
  signal: AbortSignal,
): Promise<void> {
  const track = await trackOf(await runAround(path));
  const { url, attempt, close } =
    track === null
      ? await openApp(path, flags)
      : await (await import("@ui2app/track")).openTrackApp(await loadTrack(track), path, flags);
  const { model, app, sample } = attempt;
  if (flags.json) print(JSON.stringify({ url, model, app, sample }));
  else print(`${app} by ${model}, sample ${sample}: ${url}\nCtrl-C stops it.`);
  if (!signal.aborted) await once(signal, "abort");
  await close();
}
