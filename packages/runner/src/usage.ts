import type { Reply, Usage } from "@ui2app/core";
import { costOf, type Prices } from "@ui2app/models";

/** Adds up an attempt's replies. A count that any of them lacks is unknown, not 0. */
export function usageOf(replies: readonly Reply[], prices: Prices | null): Usage {
  const total = (counts: (number | null)[]): number | null =>
    counts.length === 0 || counts.includes(null)
      ? null
      : counts.reduce<number>((sum, count) => sum + (count ?? 0), 0);
  const inputTokens = total(replies.map((reply) => reply.inputTokens));
  const outputTokens = total(replies.map((reply) => reply.outputTokens));
  return {
    requests: replies.length,
    inputTokens,
    outputTokens,
    costUsd: costOf(prices, { inputTokens, outputTokens }),
  };
}
