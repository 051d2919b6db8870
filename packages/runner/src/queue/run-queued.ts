import type { Attempt } from "@ui2app/core";
import type { RunOptions } from "../api.ts";
import type { Task } from "../contestant.ts";
import { runTasks } from "../run.ts";
import { runIdOf, withCoordinator } from "./coordinate.ts";
import { createDispatch } from "./dispatch.ts";

/** `runTasks`, with workers making the attempts that are not stored yet. */
export function runQueued(
  tasks: readonly Task[],
  options: RunOptions & { queue: string },
): Promise<Attempt[]> {
  return withCoordinator(options, (coordinator, settings) =>
    runTasks(tasks, { ...options, ...settings }, async (runDir, judge) =>
      createDispatch({ coordinator, runDir, runId: await runIdOf(runDir), judge, options }),
    ),
  );
}
