import { InputError } from "@ui2app/core";
import type { Track } from "@ui2app/track";

/** The companion tracks, for the commands that take any of them: `report` and `worker`. */
const TRACKS: Record<string, () => Promise<Track>> = {
  interactweb: async () => (await import("@ui2app/interactweb")).interactweb,
  recreate: async () => (await import("@ui2app/recreate")).recreate,
  miniapp: async () => (await import("@ui2app/miniapp")).miniapp,
};

export async function loadTrack(name: string): Promise<Track> {
  const load = Object.hasOwn(TRACKS, name) ? TRACKS[name] : undefined;
  if (load) return load();
  throw new InputError(`This version has no track "${name}".\nUpgrade ui2app-bench.`);
}
