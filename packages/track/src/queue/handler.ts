import { join } from "node:path";
import { withScratch } from "@ui2app/core";
import type { Assignment, Handler } from "@ui2app/queue";
import { Refusal, readFiles, writeFiles } from "@ui2app/queue";
import { AGENT_SCHEME } from "@ui2app/runner";
import { keeper, orRefuse, otherSettings, ownModel, type Post } from "@ui2app/runner/worker";
import { makeHere } from "../attempt.ts";
import { keysOf } from "../plan.ts";
import { modelPlayer, ownPlayer, type Player, replayPlayer } from "../players.ts";
import { describeAttempt } from "../report/tables.ts";
import type { Track } from "../track.ts";
import { JOB_KIND, orderSchema, type PlayerOrder } from "./order.ts";

type LoadTrack = (name: string) => Promise<Track>;

/** What a worker needs to make the attempts of any track. */
export function trackHandlers(loadTrack: LoadTrack): (post: Post) => Map<string, Handler> {
  return (post) =>
    new Map<string, Handler>([
      [JOB_KIND, (job) => withScratch((scratch) => work(job, scratch, post, loadTrack))],
    ]);
}

async function work(
  assignment: Assignment,
  scratch: string,
  post: Post,
  loadTrack: LoadTrack,
): ReturnType<Handler> {
  const order = orderSchema.parse(assignment.payload);
  const track = await orRefuse(loadTrack(order.track));
  const settings = track.schemas.settings.parse(order.settings);
  const unfit = await track.refuseOnWorker?.(settings);
  if (unfit) throw new Refusal(unfit);
  const taskDir = join(scratch, "task");
  // Whatever folder the order names is not the job's to read.
  const task = { ...track.schemas.task.parse(order.task), dir: order.hasFolder ? taskDir : undefined };
  await writeFiles(taskDir, assignment.input);

  const admit = async (
    { name, kind, key, prices, recording }: PlayerOrder,
    role: string,
  ): Promise<Player> => {
    if (kind === "replay") return replayPlayer(name, recording ?? {});
    if (kind === "model") {
      const player = await modelPlayer(ownModel(name, post), role, { ...post, offline: order.offline });
      if (player.key !== key) throw otherSettings(name);
      return { ...player, prices };
    }
    // A command is taken from this worker's own list, never from the order.
    const baselines = kind === "baseline" && !name.startsWith(AGENT_SCHEME) ? [name] : [];
    for (const spec of role === "model" ? [...baselines, ...post.agents] : []) {
      const own = await track.ownContestant?.(spec, settings);
      const player = own && ownPlayer(spec, name, own);
      if (player?.key === key) return player;
    }
    throw new Refusal(
      `The worker may not run ${name}.\nStart it with --allow and the run's very words, and give it the same script.`,
    );
  };
  const contestant = await orRefuse(admit(order.contestant, "model"));
  const roles: Record<string, Player> = {};
  for (const role of Object.keys(track.roles)) {
    const helper = order.roles[role];
    if (helper) roles[role] = await orRefuse(admit(helper, role));
  }
  const keys = keysOf(track, { task, settings, contestant, roles });
  if (keys.scores !== order.scoresKey)
    throw new Refusal(
      `The worker would ask or grade otherwise than the run.\nInstall the same version on both.`,
    );

  const dir = join(scratch, "attempt");
  await writeFiles(dir, assignment.kept);
  const id = { model: contestant.name, app: task.id, sample: order.sample };
  const attempt = await makeHere(track)({ id, task, settings, contestant, roles, keys }, dir, {
    runDir: scratch,
    budget: null,
    rescore: order.offline,
    workshop: await post.workshopFor(),
    signal: assignment.signal,
    onStage: assignment.onStage,
    onStored: keeper(assignment, dir),
  });
  post.onNote(
    `${track.name} ${id.model} ${id.app} #${id.sample}: ${attempt.error ?? describeAttempt(track, attempt)}`,
  );
  return { value: attempt, files: await readFiles(dir) };
}
