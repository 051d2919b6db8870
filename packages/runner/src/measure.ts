import { join } from "node:path";
import { type Discovery, discoverPages, withSite } from "@ui2app/browser";
import { type Attempt, attemptLayout, type Exec, type Metric, type Source, type Vfs } from "@ui2app/core";
import type { ScreenshotSet } from "@ui2app/dataset";
import type { CheckContext } from "@ui2app/exec";
import { scorePaperApp } from "@ui2app/fidelity";
import { storePages } from "./attempt-folder.ts";

export interface Subject {
  set: ScreenshotSet;
  source: Source;
  exec: Exec;
  metrics: readonly Metric[];
  /** The attempt's folder. */
  dir: string;
}

export type Measures = Pick<Attempt, "vfs" | "warnings">;

/** Every score after EXEC. An app that failed it has no pages, and so scores 0. */
export async function measure(subject: Subject, { tools, signal, time }: CheckContext): Promise<Measures> {
  const { set, source, exec, metrics, dir } = subject;
  if (!metrics.includes("vfs")) return { vfs: null, warnings: [] };
  if (set.screenshots.some((screenshot) => !screenshot.blocks)) {
    return { vfs: null, warnings: [`VFS is not measured: the set ${set.id} has no .blocks.json files.`] };
  }
  let found: Discovery = { pages: [], warnings: [] };
  if (exec.at3) {
    const siteDir = join(dir, attemptLayout.site);
    found = await time("capture", () =>
      withSite(tools.chromium, siteDir, signal, (use) => discoverPages(use, source.files)),
    );
    await storePages(dir, found);
  }
  const screenshots = set.screenshots.map((item) => ({ ...item, paper: item.blocks?.paper ?? [] }));
  const scores = await time("score", async () => scorePaperApp(screenshots, found.pages));
  const vfs: Vfs = { ...scores, at1: exec.at1 ? scores.score : 0, reference: "dom" };
  return { vfs, warnings: found.warnings };
}
