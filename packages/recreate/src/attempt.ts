import { join } from "node:path";
import { HarnessError, type Source, withScratch } from "@ui2app/core";
import { freeze } from "@ui2app/models";
import { EMPTY_SOURCE, readProject } from "@ui2app/scaffold";
import type { AttemptContext } from "@ui2app/track";
import { z } from "zod";
import { withDesk } from "./agent/desk.ts";
import { workByProgram } from "./agent/outside.ts";
import { recallReplies, workByModel } from "./agent/own-loop.ts";
import { countPhases, WORK, type Work, workSchema } from "./agent/work.ts";
import { buildSite } from "./build-site.ts";
import { grade } from "./grade.ts";
import { type RecreateResult, scoresOf } from "./result.ts";
import type { TaskEntry } from "./task/entry.ts";
import { unpackReference } from "./task/reference.ts";
import { loadTask } from "./task/task.ts";

export const settingsSchema = z.object({
  maxSteps: z.int().min(1),
  /** `null`: the task's own limit. */
  seconds: z.number().positive().nullable(),
  copyRules: z.boolean(),
  /** Whether the tasks' Playwright tests, which are programs, may be run. */
  specs: z.boolean(),
});

export type Settings = z.infer<typeof settingsSchema>;
type Context = AttemptContext<Settings>;

/** Gets an answer, builds it and grades it. */
export function attempt(entry: TaskEntry, context: Context): Promise<RecreateResult> {
  const { contestant, roles, settings, workshop, signal, dir, onStage } = context;
  const { withCore } = workshop;
  return withScratch(async (scratch) => {
    const task = await loadTask(entry.dir ?? "");
    if (task.key !== entry.key) throw new HarnessError(`The task ${entry.id} changed during the run.`);
    if (entry.specs.length > 0 && !settings.specs)
      throw new HarnessError(`The tests of ${entry.id} may not be run.`);
    const { tools } = await workshop.ready();
    const isBaseline = contestant.kind === "baseline";
    // No source lies on the disk beside an agent's workspace.
    const reference = await unpackReference(task, scratch, isBaseline);
    const work = isBaseline ? null : await getWork(entry, reference.siteDir, context);
    const source = work
      ? { ...EMPTY_SOURCE, files: work.files, assets: work.assets }
      : await baselineSource(contestant.spec, reference.sourceDir);

    onStage("build");
    const siteDir = source ? join(scratch, "answer") : reference.siteDir;
    const buildFailure = source && (await withCore(() => buildSite(source, siteDir, tools, signal)));
    onStage("grade");
    const { checks, looks, copying } = await grade({
      task,
      specs: entry.specs,
      referenceDir: reference.siteDir,
      siteDir: buildFailure === null ? siteDir : null,
      // A baseline is the reference's own code.
      conduct: settings.copyRules ? work : null,
      judge: roles.judge?.ask,
      dir,
      chromium: tools.chromium,
      signal,
      withCore,
    });
    return {
      ...scoresOf(checks, looks, Boolean(copying?.length)),
      visualSource: roles.judge ? "judge" : "pixels",
      buildFailure,
      copying,
      checks,
      steps: work && countPhases(work.steps),
      notes: work?.notes ?? [],
    };
  });
}

/** `null` where `oracle` has no source to build, and is graded on the reference's site itself. */
async function baselineSource(name: string, sourceDir: string | null): Promise<Source | null> {
  const source = sourceDir === null ? null : await readProject(sourceDir);
  if (name === "oracle") return source;
  if (!source) throw new HarnessError("facade needs the reference's source, which this task lacks.");
  return { ...source, files: freeze(source.files) };
}

/** Finished work is stored whole, so that grading it again neither repeats nor prolongs it. */
async function getWork(entry: TaskEntry, referenceDir: string, context: Context): Promise<Work> {
  const { contestant, settings, workshop, signal, keep } = context;
  const { withCore } = workshop;
  const { ask } = contestant;
  const seconds = settings.seconds ?? entry.seconds;
  let isStored = true;
  const work = await context.once(WORK.name, workSchema, async () => {
    if (context.rescore)
      throw new HarnessError("No finished work is stored. Run the command without --rescore.");
    isStored = false;
    context.onStage("agent");
    const { tools: toolchain } = await workshop.ready();
    const { scaffoldModules } = toolchain;
    return withDesk({ referenceDir, toolchain, signal }, (desk) =>
      contestant.kind === "agent"
        ? workByProgram(desk, contestant.spec, { seconds, scaffoldModules, keep, signal, withCore })
        : workByModel(desk, { maxSteps: settings.maxSteps, seconds }, { ask, keep, signal, withCore }),
    );
  });
  if (isStored) await recallReplies(work, ask);
  return work;
}
