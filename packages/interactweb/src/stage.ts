import type { AgentContext, AgentStep } from "@ui2app/agent";
import { type Ask, describeStep } from "@ui2app/core";
import type { AttemptContext } from "@ui2app/track";
import type { Shot } from "./records.ts";
import type { Machine } from "./site/dev-server.ts";

/** What one attempt works with. */
export interface Stage extends Machine, Pick<AttemptContext<unknown>, "dir" | "once" | "keep" | "onStage"> {
  ask: Record<"agent" | "verifier" | "judge", Ask>;
}

export function contextFor(stage: Stage, role: keyof Stage["ask"]): AgentContext {
  return { ask: stage.ask[role], signal: stage.signal, withCore: stage.withCore };
}

/** The picture of a step, under a caption from our record of it. `save` returns its path. */
export async function shotOf(
  step: AgentStep | undefined,
  save: (bytes: Uint8Array) => Promise<string>,
): Promise<Shot | null> {
  const { view, moves = [], fresh } = step?.effect ?? {};
  if (!view?.picture) return null;
  const caption = moves.map(describeStep).join(", then ") || (fresh ? "as it opens" : "a move that failed");
  return { path: await save(view.picture.bytes), caption };
}
