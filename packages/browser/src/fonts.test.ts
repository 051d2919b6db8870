import { execa } from "execa";
import { expect, test } from "vitest";
import { chromium } from "../../../tests/support/browser.ts";
import { probeFonts } from "./fonts.ts";

test("names the fonts in use, and none for characters that no font has", async () => {
  const { browser } = await chromium.get();
  const fonts = await probeFonts(browser);
  expect(Object.keys(fonts)).toEqual(["system-ui", "sans-serif", "serif", "monospace", "emoji", "cjk"]);
  for (const family of ["system-ui", "sans-serif", "serif", "monospace"]) expect(fonts[family]).toMatch(/\w/);
  expect(browser.contexts()).toEqual([]);

  // On Linux, fontconfig is a second opinion.
  if (process.platform !== "linux") return;
  for (const [name, characters] of Object.entries({ emoji: "1f6d2", cjk: "4e2d" })) {
    const { failed, stdout } = await execa("fc-list", [`:charset=${characters}`, "family"], {
      reject: false,
    });
    if (!failed) expect(fonts[name] === null, name).toBe(stdout === "");
  }
});
