import { join } from "node:path";
import type { CapturedPage } from "@ui2app/browser";
import { attemptLayout, type StrictVfs, type Vfs, writeAtomic } from "@ui2app/core";
import {
  comparePixels,
  drawOverlay,
  roundToTenth,
  type Scores,
  scorePaperApp,
  scoreStrictApp,
  scoreStrictPage,
} from "@ui2app/fidelity";
import { type Ocr, toPaperBlocks } from "@ui2app/ocr";
import type { References } from "./references.ts";

export interface Looks {
  vfs: Omit<Vfs, "at1">;
  vfsStrict: Omit<StrictVfs, "at1">;
}

/** Both visual scores. The pictures that explain the strict one are written to the attempt's folder `dir`. */
export async function scoreLooks(
  references: References,
  pages: CapturedPage[],
  ocr: Ocr,
  dir: string,
): Promise<Looks> {
  const { kind } = references;
  const matching = scoreStrictApp(references.pages, pages);
  const strictPages: StrictVfs["pages"] = [];
  for (const [index, reference] of references.pages.entries()) {
    const pair = matching.pages[index] as Vfs["pages"][number];
    const page = pages.find(({ id }) => id === pair.page);
    if (!page) {
      strictPages.push({ ...pair, pixels: null });
      continue;
    }
    const lines = kind === "ocr" ? await ocr.readGenerated(page) : page.lines;
    const { pairs, ...scores } = scoreStrictPage(reference.lines, lines);
    const { similarity, difference } = await comparePixels(reference.picture, page.picture);
    await writeAtomic(join(dir, attemptLayout.difference(page.id)), difference);
    await writeAtomic(
      join(dir, attemptLayout.overlay(page.id)),
      await drawOverlay(page.picture, reference.lines, lines, pairs),
    );
    strictPages.push({ ...pair, ...scores, pixels: similarity });
  }

  const candidates = paperCandidates(pages, new Set(matching.pages.map(({ page }) => page)));
  // OCR sees only the viewport, so the generated side is held to the same.
  const comparable =
    kind === "ocr" ? candidates.map((page) => ({ ...page, paper: toPaperBlocks(page.lines) })) : candidates;
  return {
    vfs: { ...scorePaperApp(references.pages, comparable), reference: kind },
    vfsStrict: {
      ...(kind === "ocr" ? meanScores(strictPages) : matching),
      pages: strictPages,
      reference: kind,
    },
  };
}

function meanScores(pages: readonly Scores[]): Scores {
  const mean = (part: keyof Scores): number =>
    roundToTenth(pages.reduce((sum, page) => sum + page[part], 0) / pages.length);
  return {
    score: mean("score"),
    size: mean("size"),
    text: mean("text"),
    position: mean("position"),
    color: mean("color"),
  };
}

/**
 * The paper's score gives a spare page about 55 for a screenshot that has no page. So that finding more
 * states than the authors do cannot inflate it, a view counts only if it stands for a screenshot, and then
 * in place of its route's first page if that stands for none.
 */
export function paperCandidates(
  pages: readonly CapturedPage[],
  standing: ReadonlySet<string | null>,
): CapturedPage[] {
  const replaced = new Set(
    pages.filter(({ id, isView }) => isView && standing.has(id)).map(({ route }) => route),
  );
  return pages.filter(({ id, route, isView }) => standing.has(id) || (!isView && !replaced.has(route)));
}
