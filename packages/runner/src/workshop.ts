import { availableParallelism, totalmem } from "node:os";
import { areFontsMissing, Chromium, FONT_SET, installFonts, probeFonts } from "@ui2app/browser";
import { VERSION } from "@ui2app/core";
import { detectSandbox, installScaffold, isScaffoldInstalled, type Toolchain } from "@ui2app/exec";
import { type Ocr, openOcr } from "@ui2app/ocr";
import { loadTemplate } from "@ui2app/scaffold";
import pLimit from "p-limit";

/** A build and a tab together, with room to spare. */
const BYTES_PER_JOB = 1.5 * 2 ** 30;

export interface Equipment {
  tools: Toolchain;
  versions: Record<string, string>;
  fonts: Record<string, string | null>;
}

/** The machine's side of a run: the browser, the packages and the cores, shared by all attempts. */
export interface Workshop {
  ocr: Ocr;
  /** Starts on first use. For work that needs no build. */
  chromium: Chromium;
  /** Sets up on first use, so that resuming a finished run starts nothing. */
  ready(): Promise<Equipment>;
  /** Runs local work when a core is free. More at once would only bring honest apps near their time limits. */
  withCore<T>(work: () => Promise<T>): Promise<T>;
  close(): Promise<void>;
}

export function localJobs(): number {
  return Math.max(1, Math.min(availableParallelism(), Math.floor(totalmem() / BYTES_PER_JOB)));
}

export async function openWorkshop(
  signal: AbortSignal,
  onNote: (note: string) => void,
  ocrLanguages?: string[],
): Promise<Workshop> {
  const ocr = await openOcr({ languages: ocrLanguages });
  const chromium = new Chromium();
  const limit = pLimit(localJobs());
  const setUp = async (): Promise<Equipment> => {
    if (!(await isScaffoldInstalled())) onNote("Installing the scaffold's packages, once for this machine.");
    if (await areFontsMissing()) onNote("Installing the fonts, once for this machine.");
    const [{ browser }, sandbox, scaffoldModules] = await Promise.all([
      installFonts(signal).then(() => chromium.get()),
      detectSandbox(),
      installScaffold(signal),
    ]);
    const versions = {
      ui2app: VERSION,
      node: process.versions.node,
      platform: `${process.platform}-${process.arch}`,
      chromium: browser.version(),
      fonts: FONT_SET,
      scaffold: loadTemplate().key,
      sandbox: sandbox.available ? "bubblewrap" : "none",
    };
    return { tools: { chromium, sandbox, scaffoldModules }, versions, fonts: await probeFonts(browser) };
  };
  let equipment: Promise<Equipment> | undefined;
  return {
    ocr,
    chromium,
    ready() {
      equipment ??= setUp();
      return equipment;
    },
    withCore: (work) =>
      limit(() => {
        signal.throwIfAborted();
        return work();
      }),
    async close() {
      await Promise.all([chromium.close(), ocr.close()]);
    },
  };
}
