// Turns the names in an order into this worker's own models and agents, or refuses. Nothing is sent before that.
import { join } from "node:path";
import { writeAtomic } from "@ui2app/core";
import type { ScreenshotSet } from "@ui2app/dataset";
import { type Config, playBack, resolveModel } from "@ui2app/models";
import { Refusal } from "@ui2app/queue";
import { agentContestant } from "../agent.ts";
import { conversation, type Entry, fromModel } from "../contestant.ts";
import { type Judge, resolveJudge } from "../judge.ts";
import { storedEntry } from "../rescore.ts";
import type { AttemptOrder, JudgeOrder } from "./orders.ts";

/** One provider puts the id in the path of its URL, where it must not climb or start a query. */
const PROVIDER_SPEC = /^(openai|anthropic|google):(?!.*\.\.)[\w.:@/+-]+$/;

/** What the worker's own flags and config say. */
export interface House {
  config: Config;
  /** The `command:` specs that may run. */
  agents: readonly string[];
  onNote(text: string): void;
}

export async function admitEntry(order: AttemptOrder, set: ScreenshotSet, house: House): Promise<Entry> {
  const { model: name, kind, origin, settingsKey, ocrLanguages } = order;
  const keys = { answerKey: order.keys.answer, settingsKey };
  if (origin.type === "stored") return storedEntry({ kind, ...keys }, set);
  if (origin.type === "recording") return conversation(set, keys, playBack(origin).reply);
  if (origin.type === "agent") {
    for (const spec of house.agents) {
      const entry = await (await agentContestant(spec, origin.seconds)).enter(set);
      if (entry.answerKey === keys.answerKey) return entry;
    }
    throw new Refusal(
      `The worker may not run ${name}.\nStart it with --allow and the run's very words, and give it the same script.`,
    );
  }
  const spec = origin.type === "trace" ? "trace" : ownModel(name, house);
  const entry = await fromModel(await resolveModel(spec, { ...house, ocrLanguages })).enter(set);
  if (entry.answerKey !== keys.answerKey) throw otherSettings(name);
  return entry;
}

export async function admitJudge(
  order: JudgeOrder,
  set: ScreenshotSet,
  scratch: string,
  house: House,
): Promise<Judge> {
  const { name, prices, limits, recording, offline, settingsKey } = order;
  const recorded = join(scratch, "recorded");
  if (recording !== null) await writeAtomic(join(recorded, "set", "judge.json"), recording);
  // A recording is found by the app's id, which the job chose and so is no name for a folder.
  const seated = recording === null ? set : { ...set, id: "set" };
  const judge = (await resolveJudge(
    {
      judge: recording === null ? ownModel(name, house) : `replay:${recorded}`,
      judgeRepeats: limits.repeats,
      judgeSteps: limits.maxSteps,
      judgeSeconds: limits.seconds,
      config: house.config.path ?? undefined,
    },
    { sets: [seated], offline, onNote: house.onNote },
  )) as Judge;
  const seat = judge.seat(seated);
  if (seat.repliesKey !== order.repliesKey) throw otherSettings(name);
  return { limits, model: { ...judge.model, name, prices }, seat: () => ({ ...seat, settingsKey }) };
}

/** The name, if it leads to an endpoint that this worker's environment or config gives. */
export function ownModel(name: string, { config }: House): string {
  if (Object.hasOwn(config.models, name) || PROVIDER_SPEC.test(name)) return name;
  throw new Refusal(`The worker's config has no model "${name}".\nGive it the run's --config.`);
}

export function otherSettings(name: string): Refusal {
  return new Refusal(
    `The worker has another address or other settings for ${name} than the run.\n` +
      "Give both the same config and the same base URL variables, such as OPENAI_BASE_URL.",
  );
}
