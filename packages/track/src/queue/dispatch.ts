import { join } from "node:path";
import { attemptLayout, HarnessError, hashValue, type Reply } from "@ui2app/core";
import type { Coordinator } from "@ui2app/queue";
import { runIdOf, storedReplies } from "@ui2app/runner";
import { explain, type Maker, unscored } from "../attempt.ts";
import { storedTask } from "../plan.ts";
import type { Player } from "../players.ts";
import { attemptSchemaOf, idOf, KEPT_FOLDERS, type TrackAttempt, trackLayout } from "../result.ts";
import type { Track, TrackTask } from "../track.ts";
import { JOB_KIND, type Order, type PlayerOrder } from "./order.ts";

/** Has workers make the attempts, and brings their files back. */
export function makeOnQueue<T extends TrackTask, S, R>(
  track: Track<T, S, R>,
  coordinator: Coordinator,
  offline: boolean,
): Maker<T, S, R> {
  let known: Promise<string> | undefined;
  return async (job, dir, bench) => {
    const { id, task, settings, contestant, roles, keys } = job;
    known ??= runIdOf(bench.runDir);
    const runId = await known;
    const payload: Order = {
      track: track.name,
      task: storedTask(task),
      hasFolder: task.dir !== undefined,
      settings,
      sample: id.sample,
      contestant: orderOf(contestant),
      roles: Object.fromEntries(Object.entries(roles).map(([role, helper]) => [role, orderOf(helper)])),
      scoresKey: keys.scores,
      offline,
    };
    const check = (value: unknown): TrackAttempt<S, R> => {
      const attempt = attemptSchemaOf(track).safeParse(value).data;
      if (attempt && hashValue([idOf(attempt), attempt.keys]) === hashValue([id, keys])) return attempt;
      throw new HarnessError(
        "A worker delivered something other than this attempt's result.\nCheck what the workers run.",
      );
    };
    try {
      return await coordinator.submit({
        id: hashValue([runId, id, keys.answer]),
        kind: JOB_KIND,
        payload,
        // A folder that is not there is an empty input.
        input: { name: hashValue([runId, payload.task]), dir: task.dir ?? join(dir, "no-input") },
        dir,
        keptFolders: KEPT_FOLDERS,
        reserved: [attemptLayout.identity, attemptLayout.result],
        async accept(value) {
          const attempt = check(value);
          // Only now, so that a run which finds no worker loses no earlier result.
          await bench.clear?.();
          return attempt;
        },
        onStage: bench.onStage,
      });
    } catch (cause) {
      const error = explain(cause, bench);
      const heard = new Map<string, Reply[]>([["", await storedReplies(dir)]]);
      for (const [role, { key }] of Object.entries(roles))
        heard.set(role, await storedReplies(join(dir, trackLayout.role(role, key))));
      return { ...unscored(track, job, heard), error };
    }
  };
}

function orderOf({ name, kind, key, prices, recording }: Player): PlayerOrder {
  return { name, kind, key, prices, recording };
}
