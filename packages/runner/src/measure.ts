import { join } from "node:path";
import { withSite } from "@ui2app/browser";
import { type Attempt, attemptLayout, type Exec, type Metric, type Source } from "@ui2app/core";
import type { ScreenshotSet } from "@ui2app/dataset";
import type { CheckContext } from "@ui2app/exec";
import { proposeFromPictures } from "@ui2app/interaction";
import { explore, nothingFound, scoreNrs } from "@ui2app/navigation";
import type { Ocr } from "@ui2app/ocr";
import { storePages } from "./attempt-folder.ts";
import { readReferences } from "./references.ts";
import { scoreInteraction } from "./score-interaction.ts";
import { scoreLooks } from "./score-looks.ts";

export interface Subject {
  set: ScreenshotSet;
  source: Source;
  exec: Exec;
  metrics: readonly Metric[];
  /** The attempt's folder. */
  dir: string;
  scoresOnly?: boolean;
}

export type Measures = Pick<Attempt, "vfs" | "vfsStrict" | "nrs" | "iis" | "warnings">;

/** Every score after EXEC. An app that failed it has no pages, and so scores 0. */
export async function measure(subject: Subject, ocr: Ocr, context: CheckContext): Promise<Measures> {
  const { set, source, exec, metrics, dir, scoresOnly } = subject;
  const { tools, signal, time } = context;
  const measures: Measures = { vfs: null, vfsStrict: null, nrs: null, iis: null, warnings: [] };
  if (metrics.every((metric) => metric === "exec")) return measures;

  const references = await time("reference", () => readReferences(set, ocr));
  let found = nothingFound(set.screenshots.length);
  if (exec.at3) {
    const options = { findWays: metrics.includes("nrs") };
    found = await time("explore", () =>
      withSite(tools.chromium, join(dir, attemptLayout.site), signal, (use) =>
        explore(use, source.files, references.pages, options),
      ),
    );
    if (!scoresOnly) await storePages(dir, found.pages);
  }
  measures.warnings = [...references.warnings, ...found.warnings];
  if (metrics.includes("nrs")) {
    const filenames = set.screenshots.map(({ filename }) => filename);
    measures.nrs = scoreNrs(filenames, found);
  }
  if (metrics.includes("vfs")) {
    const { vfs, vfsStrict } = await time("score", () =>
      scoreLooks(references, found.pages, ocr, scoresOnly ? null : dir),
    );
    measures.vfs = { ...vfs, at1: exec.at1 ? vfs.score : 0 };
    measures.vfsStrict = { ...vfsStrict, at1: exec.at1 ? vfsStrict.score : 0 };
  }
  if (metrics.includes("iis")) {
    const inventory = set.inventory ?? proposeFromPictures(references.pages);
    const app = exec.at3 ? { files: source.files, routes: found.routes } : null;
    const { iis, warnings } = await time("probe", () =>
      scoreInteraction({ inventory, references, app, dir, scoresOnly }, context),
    );
    measures.iis = iis;
    measures.warnings.push(...warnings);
  }
  return measures;
}
