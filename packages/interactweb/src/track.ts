import { join } from "node:path";
import { AGENT_VERSION } from "@ui2app/agent";
import { HarnessError, InputError, writeStored } from "@ui2app/core";
import { detectSandbox, type Sandbox, seenInSandbox } from "@ui2app/exec";
import type { AttemptContext, Track } from "@ui2app/track";
import { z } from "zod";
import { clientOf } from "./dialogue/client.ts";
import { holdDialogue } from "./dialogue/dialogue.ts";
import { openingFor } from "./dialogue/prompts.ts";
import { STEPS } from "./dialogue/verify.ts";
import { grade } from "./grade/grade.ts";
import { layout, type Outcome, outcomeSchema } from "./records.ts";
import { describeOutcome, MEASURES, NOTES } from "./report/measures.ts";
import { attemptSections } from "./report/sections.ts";
import { scoreAttempt } from "./score.ts";
import { countLines } from "./site/workspace.ts";
import type { Stage } from "./stage.ts";
import { PERSONA_IDS } from "./tasks/personas.ts";
import { DIFFICULTIES, LIMITS, type Task, taskSchema } from "./tasks/task.ts";

/** Raise this with any change to what the agent is told after its opening. */
const DIALOGUE_VERSION = 1;

const settingsSchema = z.object({ allowUnsandboxed: z.boolean() });
const groupedSchema = taskSchema.extend({ groups: z.record(z.string(), z.string()) });

type Settings = z.infer<typeof settingsSchema>;
type GroupedTask = z.infer<typeof groupedSchema>;

export function withGroups(task: Task): GroupedTask {
  return { ...task, groups: { Persona: task.persona, Difficulty: task.difficulty } };
}

export function requireSandbox(sandbox: Sandbox, { allowUnsandboxed }: Settings): void {
  if (sandbox.available || allowUnsandboxed) return;
  throw new InputError(
    `This track runs the agent's own dev server, and there is no sandbox: ${sandbox.reason}.\n` +
      "Install bubblewrap. Or, on a machine that the agent's code may read and change at will, add --allow-unsandboxed.",
  );
}

/** A task file and a run folder hold the true requests and the slots. */
export function requireUnseen(flag: string, path: string | undefined): void {
  if (path === undefined || seenInSandbox(path).length === 0) return;
  throw new InputError(
    `${path}: lies among the system's files, where the agent's dev server could read the true requests.\n` +
      `Give ${flag} a place elsewhere, such as in your home folder.`,
  );
}

async function attempt(task: Task, context: AttemptContext<Settings>): Promise<Outcome> {
  const { contestant, roles, workshop, settings, dir } = context;
  const { user, judge, verifier = contestant } = roles;
  if (!user || !judge) throw new HarnessError("An attempt needs a user and a judge.");
  const { tools } = await workshop.ready();
  requireSandbox(tools.sandbox, settings);
  const ask = { agent: contestant.ask, verifier: verifier.ask, judge: judge.ask };
  const stage: Stage = { ...context, tools, withCore: workshop.withCore, ask };

  const dialogue = await holdDialogue(task, clientOf(user), stage);
  const { turns, files, end } = dialogue;
  await writeStored(join(dir, layout.files), { files: [...files] });
  const grading = await grade(task, dialogue, stage);
  return {
    site: task.original_id,
    end,
    turns,
    grading,
    scores: scoreAttempt(turns, grading, countLines(files)),
  };
}

export const interactweb: Track<GroupedTask, Settings, Outcome> = {
  name: "interactweb",
  title: "InteractWeb-Bench",
  version: 3,
  schemas: { task: groupedSchema, settings: settingsSchema, result: outcomeSchema },
  roles: { user: { shapesAnswer: true }, verifier: { shapesAnswer: true }, judge: {} },
  answerKey: (task) => [
    DIALOGUE_VERSION,
    AGENT_VERSION,
    openingFor(task),
    task.persona,
    task.ground_truth_instruction,
  ],
  attempt,
  demands({ difficulty }) {
    const { turns } = LIMITS[difficulty];
    // With no verifier of its own, the contestant does the testing too.
    return { model: { maxRequests: turns * (1 + STEPS) }, verifier: { maxRequests: turns * STEPS } };
  },
  async refuseOnWorker() {
    const sandbox = await detectSandbox();
    return sandbox.available
      ? null
      : `A worker runs an agent's dev server only in a sandbox, and ${sandbox.reason}.`;
  },
  describe: describeOutcome,
  measures: MEASURES,
  groupOrder: { Persona: PERSONA_IDS, Difficulty: DIFFICULTIES },
  sections: attemptSections,
  notes: () => NOTES,
};
