import { join } from "node:path";
import { groupBy, kindOf, runLayout } from "@ui2app/core";
import { costOf } from "@ui2app/models";
import { claimRunFolder, findAttempt, storedReplies, textTokens } from "@ui2app/runner";
import { isCurrent } from "./attempt.ts";
import { type Lineup, planJobs } from "./plan.ts";
import type { Player } from "./players.ts";
import { readAttempt, trackLayout } from "./result.ts";
import type { Demand, Track, TrackTask } from "./track.ts";

/** What is still to be asked. `null` is unknown: it depends on how a conversation goes, or on missing prices. */
interface Due {
  maxRequests: number | null;
  inputTokens: number | null;
  outputTokens: number | null;
  costUsd: number | null;
}

export interface PlayerEstimate extends Due {
  /** The name of its flag: `model` for a contestant. */
  role: string;
  name: string;
  attempts: number;
  /** Attempts that have a current result, and so ask nothing. */
  scored: number;
}

const NOTHING: Due = { maxRequests: 0, inputTokens: 0, outputTokens: 0, costUsd: 0 };
const UNKNOWN: Due = { maxRequests: null, inputTokens: null, outputTokens: null, costUsd: null };

/** What a run would still ask for, given what `out` holds. It needs no key, and writes nothing. */
export async function estimateTrack<T extends TrackTask, S, R>(
  track: Track<T, S, R>,
  { out, ...lineup }: Lineup<T, S> & { out: string },
): Promise<{ players: PlayerEstimate[] }> {
  const jobs = await planJobs(track, lineup, { offline: true });
  // On an earlier run, this only checks whose it is.
  if (await kindOf(join(out, runLayout.settings))) await claimRunFolder(out, track.name);
  const seats: (Due & { role: string; name: string; isScored: boolean })[] = [];
  for (const job of jobs) {
    const dir = await findAttempt(out, job.id, job.keys.answer);
    const isScored = dir !== null && isCurrent(await readAttempt(track, dir), job);
    const demands = track.demands?.(job.task, job.settings) ?? {};
    for (const [role, player] of Object.entries({ model: job.contestant, ...job.roles })) {
      const folder = dir && (role === "model" ? dir : join(dir, trackLayout.role(role, player.key)));
      const due = isScored ? NOTHING : await dueOf(player, demands[role], folder);
      seats.push({ ...due, role, name: player.name, isScored });
    }
  }
  const players = [...groupBy(seats, ({ role, name }) => `${role} ${name}`).values()].map((own) => {
    const total = (field: keyof Due): number | null =>
      own.some((seat) => seat[field] === null)
        ? null
        : own.reduce((sum, seat) => sum + (seat[field] ?? 0), 0);
    return {
      role: own[0]?.role ?? "",
      name: own[0]?.name ?? "",
      attempts: own.length,
      scored: own.filter(({ isScored }) => isScored).length,
      maxRequests: total("maxRequests"),
      inputTokens: total("inputTokens"),
      outputTokens: total("outputTokens"),
      costUsd: total("costUsd"),
    };
  });
  return { players: players.sort((a, b) => Number(b.role === "model") - Number(a.role === "model")) };
}

async function dueOf(
  { kind, prices }: Player,
  demand: Demand | undefined,
  folder: string | null,
): Promise<Due> {
  if (kind !== "model") return kind === "agent" ? UNKNOWN : NOTHING;
  if (!demand || "maxRequests" in demand) return { ...UNKNOWN, ...demand };
  if (folder !== null && (await storedReplies(folder)).length > 0) return NOTHING;
  const tokens = { inputTokens: textTokens(demand.prompt), outputTokens: demand.assumedTokens };
  return { maxRequests: 1, ...tokens, costUsd: costOf(prices, tokens) };
}
