import { InputError, messageOf } from "@ui2app/core";
import { keepSecret, loadConfig } from "@ui2app/models";
import { type Ocr, openOcr } from "@ui2app/ocr";
import { type Handler, parseAddress, serve } from "@ui2app/queue";
import { AGENT_SCHEME, agentContestant } from "../agent.ts";
import { shareable } from "../secrets.ts";
import { type Equipment, localJobs, openWorkshop, type Workshop } from "../workshop.ts";
import { createHandlers, type Post } from "./handlers.ts";
import { harnessVersion } from "./orders.ts";

const DEFAULT_LEASE_SECONDS = 30;

export interface WorkOptions {
  /** A Redis URL. */
  queue: string;
  /** How many attempts are under way at once. Builds and tabs are limited by the cores besides. */
  concurrency?: number;
  config?: string;
  /** The `command:` specs that a run may start here. */
  allow?: readonly string[];
  name?: string;
  leaseSeconds?: number;
  /** Other kinds of job than UI2App's. */
  moreHandlers?(post: Post): Map<string, Handler>;
  signal: AbortSignal;
  onNote(text: string): void;
}

export async function serveAttempts(options: WorkOptions): Promise<void> {
  const { allow: agents = [], name, signal, onNote } = options;
  if (name !== undefined && !/^\S.{0,59}$/.test(name))
    throw new InputError("--name is empty or too long.\nGive up to 60 characters.");
  for (const spec of agents) {
    if (!spec.startsWith(AGENT_SCHEME))
      throw new InputError(
        `--allow takes only ${AGENT_SCHEME}PROGRAM.\nModels, recordings and baselines are always allowed.`,
      );
    await agentContestant(spec);
  }
  // An agent may print this process's command line.
  keepSecret(parseAddress(options.queue).options.password ?? "");
  const config = await loadConfig(options.config);
  const workshop = await openWorkshop(signal, onNote);
  const readers = new Map<string, Ocr>();
  const workshopFor = async (languages?: string[]): Promise<Workshop> => {
    if (!languages) return workshop;
    // It starts no engine until it is used, so a second one costs only its key.
    const opened = await openOcr({ languages });
    const ocr = readers.get(opened.key) ?? opened;
    readers.set(ocr.key, ocr);
    return { ...workshop, ocr };
  };
  const post = { config, agents, onNote, workshopFor };
  try {
    await serve({
      url: options.queue,
      version: harnessVersion(),
      handlers: new Map([...createHandlers(post), ...(options.moreHandlers?.(post) ?? [])]),
      slots: options.concurrency ?? Math.max(8, 2 * localJobs()),
      leaseMs: (options.leaseSeconds ?? DEFAULT_LEASE_SECONDS) * 1000,
      name,
      // A worker that cannot score must not start, or it would spoil one attempt after another.
      prepare: async () => describe(await workshop.ready()),
      explain: (error) => shareable(messageOf(error), {}),
      signal,
      onNote,
    });
  } finally {
    await Promise.all([workshop, ...readers.values()].map((one) => one.close()));
  }
}

function describe({ versions, fonts }: Equipment): string {
  const names = [...new Set(Object.values(fonts))].filter((font) => font !== null);
  return `Chromium ${versions.chromium} and the fonts ${names.join(", ") || "none"}`;
}
