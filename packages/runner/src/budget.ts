import { HarnessError, InputError, type ModelRequest, type Reply } from "@ui2app/core";
import { costOf } from "@ui2app/models";
import { findAttempt } from "./attempt-folder.ts";
import { storedReplies } from "./calls.ts";
import type { Task } from "./contestant.ts";
import { inputTokens, textTokens } from "./estimate.ts";
import { type Judge, proposalFolder, repliesFolder } from "./judge.ts";

export type Payer = Task["contestant"];

/** Keeps a run's cost within a limit, give or take one request. */
export class Budget {
  readonly #limitUsd: number;
  #spentUsd: number;
  /** Each request under way, with the most that it can cost. */
  readonly #underWay = new Map<Promise<unknown>, number>();

  constructor(limitUsd: number, spentUsd: number) {
    this.#limitUsd = limitUsd;
    this.#spentUsd = spentUsd;
  }

  async spend(payer: Payer, request: ModelRequest, send: () => Promise<Reply | null>): Promise<Reply | null> {
    if (!payer.prices) return send();
    const reserved = (): number => [...this.#underWay.values()].reduce((sum, usd) => sum + usd, 0);
    while (this.#underWay.size > 0 && this.#spentUsd + reserved() >= this.#limitUsd) {
      await Promise.race(this.#underWay.keys());
    }
    if (this.#spentUsd >= this.#limitUsd) {
      throw new HarnessError(`The run has reached its --max-cost of $${this.#limitUsd}.\nRaise it to go on.`);
    }
    const asked = inputTokens(request.messages, payer.pictureTokens);
    const sending = send().then((reply) => {
      if (reply) this.#spentUsd += charge(payer, reply, asked);
      return reply;
    });
    const ended: Promise<unknown> = Promise.allSettled([sending]).then(() => this.#underWay.delete(ended));
    this.#underWay.set(
      ended,
      costOf(payer.prices, { inputTokens: asked, outputTokens: request.maxTokens }) ?? 0,
    );
    return sending;
  }
}

/** Refuses a limit that could not be kept. */
export function checkPriced(payers: readonly Payer[]): void {
  for (const contestant of payers) {
    if (contestant.kind === "agent") {
      throw new InputError(
        `--max-cost cannot see what ${contestant.name} spends.\nRun it in a command of its own.`,
      );
    }
    if (contestant.kind === "model" && !contestant.prices) {
      throw new InputError(
        `--max-cost needs the prices of ${contestant.name}.\nAdd them to ui2app.config.json.`,
      );
    }
  }
}

/** A budget that counts the tasks' stored replies, so that repeating a command does not spend it twice. */
export async function openBudget(
  limitUsd: number,
  tasks: readonly Task[],
  runDir: string,
  judge: Judge | null,
): Promise<Budget> {
  const payers = new Map<string, Payer>();
  for (const { id, contestant, entry, set } of tasks) {
    const dir = await findAttempt(runDir, id, entry.answerKey);
    if (dir) payers.set(dir, contestant);
    if (dir && judge) payers.set(repliesFolder(dir, judge, set), judge.model);
    if (judge) payers.set(proposalFolder(runDir, judge, set), judge.model);
  }
  return budgetAfter(limitUsd, payers);
}

/** What is left of a limit after the replies stored in these folders. */
export async function budgetAfter(limitUsd: number, payers: ReadonlyMap<string, Payer>): Promise<Budget> {
  let spentUsd = 0;
  for (const [dir, payer] of payers) {
    for (const reply of payer.prices ? await storedReplies(dir) : []) spentUsd += charge(payer, reply, 0);
  }
  return new Budget(limitUsd, spentUsd);
}

/** Where the provider counts no tokens, an estimate keeps the limit in force. */
function charge({ prices }: Payer, reply: Reply, askedTokens: number): number {
  const outputTokens = reply.outputTokens ?? textTokens(reply.text);
  return costOf(prices, { inputTokens: reply.inputTokens ?? askedTokens, outputTokens }) ?? 0;
}
