import { randomUUID } from "node:crypto";
import { join } from "node:path";
import { InputError, readStored, writeStored } from "@ui2app/core";
import type { Coordinator } from "@ui2app/queue";
import { z } from "zod";
import { harnessVersion } from "./orders.ts";

const DEFAULT_WAIT_SECONDS = 300;
/** The coordinator holds back what the workers have no room for. */
const DEFAULT_CONCURRENCY = 512;
const ID_FILE = "queue.json";

export interface QueueSettings {
  /** A Redis URL. */
  queue: string;
  /** The seconds to wait for a worker, or for Redis to come back. Default: 300. */
  queueWait?: number;
  /** How many attempts are under way at once. */
  concurrency?: number;
  /** In US dollars, counting the replies that are stored already. */
  maxCost?: number;
  signal?: AbortSignal;
  onEvent?(event: { type: "note"; text: string }): void;
}

/** Lends `work` a connection to the queue, with the settings that a run on it must use. BullMQ is loaded only now. */
export async function withCoordinator<T>(
  options: QueueSettings,
  work: (coordinator: Coordinator, settings: { concurrency: number; signal: AbortSignal }) => Promise<T>,
): Promise<T> {
  if (options.maxCost !== undefined) {
    throw new InputError(
      "--max-cost cannot be kept with --queue, since each worker sends its own requests.\n" +
        "Leave one of them out. --dry-run estimates the cost, and a provider can cap each worker's key.",
    );
  }
  const coordinator = await (await import("@ui2app/queue")).Coordinator.open({
    url: options.queue,
    version: harnessVersion(),
    waitMs: (options.queueWait ?? DEFAULT_WAIT_SECONDS) * 1000,
    signal: options.signal ?? new AbortController().signal,
    onNote: (text) => options.onEvent?.({ type: "note", text }),
  });
  try {
    const concurrency = options.concurrency ?? DEFAULT_CONCURRENCY;
    return await work(coordinator, { concurrency, signal: coordinator.signal });
  } finally {
    await coordinator.close();
  }
}

/** Tells this run's jobs from those of others on the queue, and finds them again after a restart. */
export async function runIdOf(runDir: string): Promise<string> {
  const stored = await readStored(runDir, ID_FILE, z.object({ id: z.string() }));
  const id = stored?.id ?? randomUUID();
  if (!stored) await writeStored(join(runDir, ID_FILE), { id });
  return id;
}
