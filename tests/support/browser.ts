import { Chromium, withSite } from "@ui2app/browser";
import { afterAll } from "vitest";
import { folder } from "./files.ts";

export const chromium = new Chromium();
afterAll(() => chromium.close());

/** Serves a page of plain HTML inside `#root`, with any other files, for as long as `work` runs. */
export function withPage(body, work, files = {}) {
  const dir = folder({
    "index.html": `<!doctype html><meta charset="utf-8"><div id="root">${body}</div>`,
    ...files,
  });
  return withSite(chromium, dir, new AbortController().signal, work);
}

/** What `reader` finds in the settled page. */
export function readPage(body, reader, files = {}) {
  const look = async (tab) => {
    await tab.load("/");
    return tab.read(reader);
  };
  return withPage(body, (use) => use(look), files);
}

/** What a function gives among the page's own scripts. */
export const evaluate = async (tab, work) => JSON.parse(await tab.run(String(work), 0));
