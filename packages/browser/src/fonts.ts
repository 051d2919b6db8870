import type { Browser } from "playwright-core";

const LATIN = "Hamburgefonstiv";

const SAMPLES: Record<string, { family: string; text: string }> = {
  "system-ui": { family: "system-ui", text: LATIN },
  "sans-serif": { family: "sans-serif", text: LATIN },
  serif: { family: "serif", text: LATIN },
  monospace: { family: "monospace", text: LATIN },
  // Some text fonts have the faces, but none of these.
  emoji: { family: "sans-serif", text: "🚀🎉🛒📦" },
  cjk: { family: "sans-serif", text: "中文字かな" },
};

/** Runs in the page. A font draws every character that it lacks as the same box, or as nothing. */
function showSample({ id, family, text }: { id: string; family: string; text: string }): boolean {
  const element = Object.assign(document.createElement("p"), { id, textContent: text });
  element.style.fontFamily = family;
  document.body.append(element);
  // The fonts are chosen when the text is laid out.
  element.getBoundingClientRect();

  const draw = (character: string): string => {
    const context = new OffscreenCanvas(48, 48).getContext("2d") as OffscreenCanvasRenderingContext2D;
    context.font = `32px ${family}`;
    context.fillText(character, 4, 36);
    return context.getImageData(0, 0, 48, 48).data.join();
  };
  // Unicode promises never to assign U+10FFFF.
  const lacking = [draw("\u{10ffff}"), draw("")];
  return [...text].every((character) => !lacking.includes(draw(character)));
}

/** The font that Chromium uses for each generic family, for emoji and for CJK; `null` where glyphs are missing. */
export async function probeFonts(browser: Browser): Promise<Record<string, string | null>> {
  // The locale, which steers the choice of fallback fonts, is that of the apps' tabs.
  const context = await browser.newContext({ locale: "en-US" });
  try {
    const page = await context.newPage();
    const cdp = await context.newCDPSession(page);
    await cdp.send("DOM.enable");
    await cdp.send("CSS.enable");
    const { root } = await cdp.send("DOM.getDocument");
    const found: Record<string, string | null> = {};
    for (const [id, sample] of Object.entries(SAMPLES)) {
      const hasGlyphs = await page.evaluate(showSample, { id, ...sample });
      const { nodeId } = await cdp.send("DOM.querySelector", { nodeId: root.nodeId, selector: `#${id}` });
      const { fonts } = await cdp.send("CSS.getPlatformFontsForNode", { nodeId });
      const [main] = fonts.toSorted(
        (a, b) => b.glyphCount - a.glyphCount || a.familyName.localeCompare(b.familyName),
      );
      found[id] = hasGlyphs && main ? main.familyName : null;
    }
    return found;
  } finally {
    await context.close();
  }
}
