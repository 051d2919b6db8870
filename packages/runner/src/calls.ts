import { join } from "node:path";
import {
  type Ask,
  attemptLayout,
  hashBytes,
  type Message,
  type Reply,
  readStored,
  type Usage,
  writeStored,
} from "@ui2app/core";
import type { Respondent } from "@ui2app/models";
import { z } from "zod";

const callSchema = z.object({
  reply: z.object({
    text: z.string(),
    finish: z.enum(["stop", "length", "refusal", "unknown"]),
    inputTokens: z.number().nullable(),
    outputTokens: z.number().nullable(),
  }),
  durationMs: z.number(),
});

export interface Calls {
  ask: Ask;
  usage(): Usage;
  /** The model's time, whether it was spent now or before a resume. */
  durationMs(): number;
}

/** Stores each reply as it arrives and never asks again for one that is stored. */
export function openCalls(
  attemptDir: string,
  respondent: Respondent | undefined,
  signal: AbortSignal,
): Calls {
  const dir = join(attemptDir, attemptLayout.calls);
  const calls: z.infer<typeof callSchema>[] = [];
  const total = (count: (reply: Reply) => number | null): number | null => {
    const counts = calls.map(({ reply }) => count(reply));
    return counts.includes(null) ? null : counts.reduce<number>((sum, item) => sum + (item ?? 0), 0);
  };
  return {
    async ask(request) {
      const { step, subject, maxTokens, messages } = request;
      const name = `${step.kind}-${step.index}.${subject}.json`;
      let call = await readStored(dir, name, callSchema);
      if (!call) {
        signal.throwIfAborted();
        const start = performance.now();
        const reply = await respondent?.reply(request, signal);
        if (!reply) return null;
        call = { reply, durationMs: Math.round(performance.now() - start) };
        await writeStored(join(dir, name), {
          step,
          request: { maxTokens, messages: messages.map(describe) },
          ...call,
        });
      }
      calls.push(call);
      return call.reply;
    },
    usage: () => ({
      requests: calls.length,
      inputTokens: total((reply) => reply.inputTokens),
      outputTokens: total((reply) => reply.outputTokens),
    }),
    durationMs: () => calls.reduce((sum, call) => sum + call.durationMs, 0),
  };
}

/** A message as it is stored: the run holds each picture once, under `sets/`. */
function describe(message: Message): object {
  if (message.role === "assistant") return message;
  const parts = message.parts.map((part) =>
    part.type === "text" ? part : { ...part, bytes: undefined, hash: hashBytes(part.bytes) },
  );
  return { ...message, parts };
}
