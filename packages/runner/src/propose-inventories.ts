import { type Ask, type Inventory, messageOf, type Reply, type Usage } from "@ui2app/core";
import { DEFAULT_DATASET, loadDataset, type ScreenshotSet, saveInventory } from "@ui2app/dataset";
import { proposeFromPictures } from "@ui2app/interaction";
import { openOcr } from "@ui2app/ocr";
import pLimit from "p-limit";
import { type Judge, resolveJudge } from "./judge.ts";
import { proposeFor } from "./judging.ts";
import { readReferences } from "./references.ts";
import { withoutSecrets } from "./secrets.ts";
import { usageOf } from "./usage.ts";

const AT_ONCE = 4;

export interface ProposeOptions {
  dataset?: string;
  apps?: readonly string[];
  /** Without one, the proposal comes from the screenshots' text. */
  judge?: string;
  ocrLanguages?: readonly string[];
  config?: string;
  signal: AbortSignal;
  onNote(text: string): void;
}

export interface Proposals {
  sets: { id: string; status: "written" | "kept" | "error"; items: number | null; error: string | null }[];
  usage: Usage;
}

/** What `ui2app dataset inventory` does: writes an inventory for each set that has none. */
export async function proposeInventories(options: ProposeOptions): Promise<Proposals> {
  const all = await loadDataset(options.dataset ?? DEFAULT_DATASET, options.apps);
  return options.judge === undefined ? proposeByText(all, options) : proposeByJudge(all, options);
}

async function proposeByText(all: readonly ScreenshotSet[], options: ProposeOptions): Promise<Proposals> {
  const ocr = await openOcr({ languages: options.ocrLanguages });
  try {
    const sets = await writeMissing(all, options.signal, async (set) => {
      const { pages, warnings } = await readReferences(set, ocr);
      for (const warning of warnings) options.onNote(`warning: ${set.id}: ${warning}`);
      return proposeFromPictures(pages);
    });
    return { sets, usage: usageOf([], null) };
  } finally {
    await ocr.close();
  }
}

async function proposeByJudge(all: readonly ScreenshotSet[], options: ProposeOptions): Promise<Proposals> {
  const { signal, onNote } = options;
  const bare = all.filter(({ inventory }) => !inventory);
  const judge = (await resolveJudge(options, { sets: bare, offline: false, onNote })) as Judge;
  const replies: Reply[] = [];
  const sets = await writeMissing(all, signal, (set) => {
    const ask: Ask = async (request, limited = signal) => {
      const reply = await judge.seat(set).reply(request, limited);
      if (reply) replies.push(reply);
      return reply;
    };
    return proposeFor(set, judge, ask, signal);
  });
  return { sets, usage: usageOf(replies, judge.model.prices) };
}

function writeMissing(
  all: readonly ScreenshotSet[],
  signal: AbortSignal,
  propose: (set: ScreenshotSet) => Promise<Inventory>,
): Promise<Proposals["sets"]> {
  return pLimit(AT_ONCE).map(all, async (set): Promise<Proposals["sets"][number]> => {
    const { id } = set;
    if (set.inventory) return { id, status: "kept", items: set.inventory.items.length, error: null };
    try {
      signal.throwIfAborted();
      const inventory = await propose(set);
      await saveInventory(set.dir, inventory);
      return { id, status: "written", items: inventory.items.length, error: null };
    } catch (error) {
      signal.throwIfAborted();
      return { id, status: "error", items: null, error: withoutSecrets(messageOf(error)) };
    }
  });
}
