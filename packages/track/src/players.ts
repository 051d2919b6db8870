import { basename, join, resolve } from "node:path";
import { folderName, HarnessError, hashValue, InputError, kindOf } from "@ui2app/core";
import { type Prices, type ResolveOptions, type Respondent, resolveModel } from "@ui2app/models";
import { AGENT_SCHEME, type Payer } from "@ui2app/runner";
import { playRecording, type Recording, readRecording } from "./recording.ts";
import type { PlayerKind } from "./result.ts";
import type { OwnContestant } from "./track.ts";

const REPLAY_SCHEME = "replay:";
/** Of UI2App's own, which a track has only if it says so. */
const BASELINES = ["oracle", "facade", "trace"];

/** The contestant or a helper, made ready for one task. */
export interface Player {
  spec: string;
  name: string;
  kind: PlayerKind;
  prices: Prices | null;
  pictureTokens?: Payer["pictureTokens"];
  /** Changes with who replies. */
  key: string;
  recording?: Recording;
  reply: Respondent["reply"];
}

/** Makes a player ready. A helper's recording may differ with the contestant whom it answers. */
export type Casting = (task: string, contestant?: Player) => Promise<Player>;

export function payerOf({ name, kind, prices, pictureTokens }: Player): Payer {
  return { name, kind: kind === "person" ? "replay" : kind, prices, pictureTokens };
}

export function ownPlayer(spec: string, name: string, { kind, identity }: OwnContestant): Player {
  return {
    spec,
    name,
    kind,
    prices: null,
    key: hashValue([kind, identity, kind === "baseline" && spec]),
    reply: async () => null,
  };
}

export function personPlayer(reply: Player["reply"]): Player {
  return { spec: "human", name: "human", kind: "person", prices: null, key: hashValue("human"), reply };
}

export function replayPlayer(name: string, recording: Recording): Player {
  const reply = playRecording(recording);
  return { spec: name, name, kind: "replay", prices: null, key: hashValue(recording), recording, reply };
}

export async function modelPlayer(spec: string, role: string, options: ResolveOptions): Promise<Player> {
  if (spec.startsWith(AGENT_SCHEME) || BASELINES.includes(spec)) {
    throw new InputError(
      `--${role}: this track cannot use ${spec.startsWith(AGENT_SCHEME) ? "a command" : spec} here.\n` +
        "Give a model, such as openai:NAME, or replay:DIR.",
    );
  }
  const { name, prices, pictureTokens, prepare } = await resolveModel(spec, options);
  const respondent = await prepare({ id: role, dir: "", pictures: 0 });
  const reply: Player["reply"] = options.offline
    ? refuse
    : (request, signal) => respondent.reply(request, signal);
  return { spec, name, kind: "model", prices, pictureTokens, key: hashValue(respondent.identity), reply };
}

/** For a model or a recording. `role` is the name of its flag: `model` for the contestant. */
export async function cast(
  spec: string,
  name: string,
  role: string,
  options: ResolveOptions,
): Promise<Casting> {
  if (!spec.startsWith(REPLAY_SCHEME)) {
    const player = await modelPlayer(spec, role, options);
    return async () => player;
  }
  const dir = spec.slice(REPLAY_SCHEME.length);
  if ((await kindOf(dir)) !== "folder")
    throw new InputError(
      `${dir}: no such folder.\nGive replay: a folder with recorded replies for each task.`,
    );
  return async (task, contestant) => {
    // An id comes from a task file, and must not lead out of the folder.
    const folder = /^\w[\w.-]*$/.test(task) ? task : folderName(task);
    const own = contestant ? [join(dir, shortName(contestant), folder)] : [];
    return { ...replayPlayer(name, await readRecording([...own, join(dir, folder)], role)), spec };
  };
}

function shortName({ spec, name, kind }: Player): string {
  return kind === "replay" ? basename(resolve(spec.slice(REPLAY_SCHEME.length))) : folderName(name);
}

async function refuse(): Promise<never> {
  throw new HarnessError("It needs a reply that is not stored. Run the command without --rescore.");
}
