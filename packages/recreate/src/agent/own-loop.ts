import { type AgentContext, BadCall, type Effect, runAgent, type Tool } from "@ui2app/agent";
import type { Ask } from "@ui2app/core";
import { EMPTY_SOURCE, writeProject } from "@ui2app/scaffold";
import { z } from "zod";
import type { Desk } from "./desk.ts";
import { closeWork, type Keep, observe } from "./journal.ts";
import { taskPrompt } from "./prompt.ts";
import type { Work, WorkStep } from "./work.ts";

const THREAD = "agent";
/** A reply may hold a whole file. */
const MAX_TOKENS = 32_768;

export interface LoopLimits {
  maxSteps: number;
  seconds: number;
}

/** Lets a model work at the desk. Running out of steps or time ends the work; only our own faults are thrown. */
export async function workByModel(
  desk: Desk,
  limits: LoopLimits,
  context: AgentContext & { keep: Keep },
): Promise<Work> {
  await writeProject(desk.dir, EMPTY_SOURCE);
  const requests: Work["requests"] = [];
  const calls = new Map<Effect | null, Pick<WorkStep, "phase" | "tool" | "args">>();
  let prompt = "";
  let lastReply: string | null = null;
  // The loop takes any error for the end of the episode, and ours must not be graded as the model's.
  const faults: unknown[] = [];
  const noting = (error: unknown): never => {
    if (!(error instanceof BadCall)) faults.push(error);
    throw error;
  };
  const ask: Ask = async (request, signal) => {
    const [first] = request.messages;
    if (first?.role === "user" && first.parts[0]?.type === "text") prompt = first.parts[0].text;
    const reply = await context
      .ask(request, signal)
      .catch((error: unknown) => (signal?.aborted ? Promise.reject(error) : noting(error)));
    if (reply) requests.push({ index: request.step.index, subject: request.subject });
    lastReply = reply?.text ?? null;
    return reply;
  };
  const tools = desk.tools.map(
    (tool): Tool => ({
      ...tool,
      async run(args, earlier) {
        const effect = await tool.run(args, earlier).catch(noting);
        calls.set(effect, { phase: desk.phaseOf(tool.name), tool: tool.name, args });
        return effect;
      },
    }),
  );
  const episode = await runAgent(
    {
      ...limits,
      thread: THREAD,
      kind: "turn",
      key: "",
      instructions: taskPrompt(),
      briefing: [],
      tools,
      start: () => desk.start().catch(noting),
      verdict: { usage: "{}. Hands in your work.", schema: z.object({}) },
      maxTokens: MAX_TOKENS,
      isStrict: true,
    },
    { ...context, ask },
  );
  if (faults.length > 0) throw faults[0];

  const steps: WorkStep[] = [];
  for (const [number, { reply, effect, correction = "" }] of episode.steps.entries()) {
    const seen = effect
      ? await observe(effect, number, context.keep)
      : { observation: correction, picture: null };
    steps.push({ phase: "other", tool: null, args: null, ...calls.get(effect), reply, ...seen });
  }
  const isDone = episode.failure === null;
  const note = `The work ended unfinished, and what it left is graded. ${episode.failure?.replace(/gave no (sound )?verdict/, "did not finish")}`;
  return closeWork(desk, {
    prompt,
    opening: steps[0] ?? null,
    steps: steps.slice(1),
    closing: isDone ? lastReply : null,
    notes: isDone ? [] : [note],
    log: "",
    requests,
  });
}

/** Reads the replies of stored work again, so that they count towards the attempt's usage. */
export async function recallReplies({ requests }: Work, ask: Ask): Promise<void> {
  for (const { index, subject } of requests)
    await ask({
      step: { kind: "turn", thread: THREAD, index },
      subject,
      messages: [],
      maxTokens: MAX_TOKENS,
    });
}
