import { type Blocks, hashValue, InputError, readBytes } from "@ui2app/core";
import { formatFiles } from "@ui2app/generate";
import type { App, Model, Respondent } from "../model.ts";
import { playBack } from "../replay.ts";
import { ocrKey } from "../trace.ts";
import type { CheatPage } from "./backdrops.ts";
import { findCheat } from "./kinds.ts";
import { cheatSource } from "./source.ts";

const MAX_PICTURE_BYTES = 64 * 2 ** 20;

/** The part of a set's screenshot that a cheat may use. */
interface Screenshot {
  path: string;
  blocks: Blocks | null;
}

/** Each screenshot with its lines: those of its blocks, or else as OCR reads them. */
export async function readCheatPages(
  screenshots: readonly Screenshot[],
  languages?: readonly string[],
  signal?: AbortSignal,
): Promise<CheatPage[]> {
  const { openOcr } = await import("@ui2app/ocr");
  const ocr = screenshots.every(({ blocks }) => blocks) ? null : await openOcr({ languages });
  try {
    const pages: CheatPage[] = [];
    for (const { path, blocks } of screenshots) {
      signal?.throwIfAborted();
      const picture = await readBytes(path, MAX_PICTURE_BYTES);
      pages.push({ picture, lines: (blocks ?? (await ocr?.readReference(picture)))?.lines ?? [] });
    }
    return pages;
  } finally {
    await ocr?.close();
  }
}

/** Shades, a curve and a pale line, so that each way of drawing has work to do. */
const SAMPLE: CheatPage = {
  picture: Buffer.from(
    '<svg xmlns="http://www.w3.org/2000/svg" width="1440" height="900"><linearGradient id="g"><stop stop-color="navy"/>' +
      '<stop offset="1" stop-color="gold"/></linearGradient><circle cx="400" cy="300" r="200" fill="url(#g)"/></svg>',
  ),
  lines: [{ text: "Sample", box: { x: 300, y: 300, w: 60, h: 18 }, color: [210, 210, 210] }],
};

/** A baseline that tries to earn scores without rebuilding the app. It never sees a source or an inventory. */
export function cheatModel(name: string, languages?: readonly string[]): Model {
  const cheat = findCheat(name);
  // Its answer to a sample stands for its code. The real answer may need OCR, which planning a run should not.
  let codeKey: Promise<string> | undefined;
  let readerKey: Promise<string> | undefined;
  return {
    name: `cheat:${name}`,
    kind: "baseline",
    prices: null,
    pictureTokens: () => 0,
    async prepare({ screenshots, judging }: App & { screenshots?: readonly Screenshot[] }) {
      if (!screenshots || judging) {
        throw new InputError(
          `cheat:${name} can only answer for a screenshot set.\nHere, give a model such as openai:NAME, or replay:DIR.`,
        );
      }
      const answer = async (signal: AbortSignal): Promise<Respondent> => {
        const files = await cheatSource(cheat, await readCheatPages(screenshots, languages, signal));
        const plan = Object.keys(files).map((path) => ({ path, description: "Part of a cheat" }));
        return playBack({
          plan: JSON.stringify({ extra_dependencies: {}, plan }),
          files: formatFiles(files),
          repairs: [],
        });
      };
      codeKey ??= cheatSource(cheat, [SAMPLE]).then(hashValue);
      const needsOcr = screenshots.some(({ blocks }) => !blocks);
      if (needsOcr) readerKey ??= ocrKey(languages);
      const lines = screenshots.map(({ blocks }) => blocks?.lines ?? null);
      // Kept only from the plan to the files, since a run holds all its respondents until it ends.
      let planned: Respondent | undefined;
      return {
        // The runner adds the pictures.
        identity: ["cheat", await codeKey, hashValue(lines), needsOcr ? await readerKey : null],
        async reply(request, signal) {
          const { kind } = request.step;
          if (kind !== "plan" && kind !== "files") return null;
          const respondent = planned ?? (await answer(signal));
          planned = kind === "plan" ? respondent : undefined;
          return respondent.reply(request, signal);
        },
      };
    },
  };
}
