import { join } from "node:path";
import { capture, PageFault, withSite } from "@ui2app/browser";
import { InputError, withScratch, writeAtomic } from "@ui2app/core";
import { blocksFileOf, compactPicture, openManifest } from "@ui2app/dataset";
import { checkSource, type Toolchain } from "@ui2app/exec";
import { readProject } from "@ui2app/scaffold";
import { openWorkshop } from "./workshop.ts";

/** For each set, builds the app in its `source/` and captures the routes that its manifest lists. */
export async function captureReferences(
  dirs: readonly string[],
  onNote: (note: string) => void,
): Promise<void> {
  const { signal } = new AbortController();
  const workshop = await openWorkshop(signal, onNote);
  try {
    const { tools } = await workshop.ready();
    const captureOne = async (dir: string): Promise<void> => {
      await withScratch((scratch) => captureReference(dir, join(scratch, "site"), tools, signal));
      onNote(`Captured ${dir}`);
    };
    await Promise.all(dirs.map((dir) => workshop.withCore(() => captureOne(dir))));
  } finally {
    await workshop.close();
  }
}

async function captureReference(
  dir: string,
  siteDir: string,
  tools: Toolchain,
  signal: AbortSignal,
): Promise<void> {
  const { manifest } = await openManifest(dir);
  const source = await readProject(join(dir, "source"));
  const problem = await checkSource(source, { tools, siteDir, signal, time: (_stage, work) => work() });
  if (problem) throw new InputError(`${join(dir, "source")}: does not run.\n${problem.log}`);
  await withSite(tools.chromium, siteDir, signal, async (use) => {
    for (const { filename, label = "", route = `/${label}` } of manifest.screenshots) {
      const page = await use(async (tab) => {
        await tab.load(route);
        return capture(tab);
      });
      if (page instanceof PageFault) throw new InputError(`${dir}: ${route}: ${page.message}`);
      const { picture, ...blocks } = page;
      await writeAtomic(join(dir, filename), await compactPicture(picture));
      await writeAtomic(join(dir, blocksFileOf(filename)), `${JSON.stringify({ version: 1, ...blocks })}\n`);
    }
  });
}
