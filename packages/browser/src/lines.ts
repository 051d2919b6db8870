import type { Line } from "@ui2app/core";
import { readWords } from "./in-page/lines.ts";
import { createFieldRuns } from "./in-page/words/field-runs.ts";
import { createLayout } from "./in-page/words/layout.ts";
import { createPaints } from "./in-page/words/paints.ts";
import { createRects } from "./in-page/words/rects.ts";
import { createTextRuns } from "./in-page/words/text-runs.ts";
import { joinWords } from "./join-words.ts";
import type { Tab } from "./tab.ts";
import { visibleColor } from "./word-color.ts";

/** The lines of text that a person sees in the tab's viewport. Reading them changes nothing in the page. */
export async function readLines(tab: Tab): Promise<Line[]> {
  const { words, looks } = await tab.read(
    readWords,
    createRects,
    createLayout,
    createPaints,
    createTextRuns,
    createFieldRuns,
  );
  const colors = looks.map(visibleColor);
  return joinWords(
    words.flatMap(({ text, box, look }) => {
      const color = colors[look];
      return color ? [{ text, box, color }] : [];
    }),
  );
}
