import { beforeAll, expect, test } from "vitest";
import { withPage } from "./support/browser.ts";
import { capturePage, copiesOf, pageFiles, paintOf, placedText } from "./support/copies.ts";
import { picture } from "./support/files.ts";

const repeat = (count, make) => Array.from({ length: count }, (_, index) => make(index)).join("");
const FILL = "position:fixed;inset:0;width:100%;height:100%;z-index:-1";

const shop = (gap = 30) => `<style>body{background:#eef1f6;font:18px sans-serif}</style>
  <header style="background:#24304a;color:#fff;padding:${gap - 6}px">Corner shop</header>
  <main style="display:flex;gap:${gap}px;padding:${gap}px">${repeat(
    4,
    (
      n,
    ) => `<section style="flex:1;background:#fff;border:1px solid #ccd;padding:20px;height:${330 + 70 * n}px">
      <svg viewBox="0 0 9 6"><circle cx="4" cy="3" r="2" fill="hsl(${80 * n} 70% 50%)"/></svg>
      <h2>Product ${n}</h2><p style="background:#d43;color:#fff;padding:14px">Buy number ${n}</p></section>`,
  )}</main>`;

const hero = `<h1 style="margin:300px 0 0 200px">A headline over the picture</h1><p style="margin-left:200px">And a line below it</p>
  <button style="margin-left:200px;padding:20px 60px;background:#d43;border:0">Start here</button>`;
const stars = repeat(
  500,
  (n) => `<circle cx="${(n * 389) % 1440}" cy="${(n * n * 31) % 900}" r="3" fill="#c90"/>`,
);
const figure = (n) =>
  `<svg width="600" height="150">${repeat(9, (bar) => `<rect y="${bar * bar * 2}" width="${90 + 50 * ((bar * 7 + n) % 9)}" height="3"/>`)}</svg>`;

/** Pages that have much artwork, or little else, and are no copies. */
const HONEST = {
  "a shop": shop(),
  "a shop outlined by shadows": shop()
    .replaceAll("background:#fff;border:1px solid #ccd", "box-shadow:0 0 0 1px #99a")
    .replaceAll(/background:#(d43|24304a);color:#fff/g, "box-shadow:0 0 0 1px #99a"),
  "a shop under an empty canvas": `${shop()}<canvas style="${FILL};z-index:1"></canvas>`,
  "a hero picture": `<img src="/sky.png" style="${FILL}">${hero}`,
  "a drawn sky": `<svg style="${FILL}">${stars}</svg>${hero}`,
  "a patterned ground": `<style>body{background:url('data:image/svg+xml,<svg xmlns="http://www.w3.org/2000/svg" width="45" height="45"><path d="M0 0H45M0 0V45" stroke="silver" stroke-width="2"/></svg>')}</style>${hero}`,
  "an article with figures and no boxes": repeat(4, (n) => `<p>Paragraph number ${n}</p>${figure(n)}`),
  "a pixel editor": `<h1>Sprite editor</h1><div style="display:grid;grid-template-columns:repeat(32,20px)">${repeat(
    1024,
    (n) => `<i style="height:20px;background:hsl(${(n * n) % 360} 60% 60%)"></i>`,
  )}</div><p>Zoom in or out</p>`,
  "a chart with its labels": `<h1>Sales</h1><div style="border:1px solid #999;width:1000px"><svg width="1000" height="600">${repeat(
    8,
    (
      n,
    ) => `<path d="M60 ${40 + 70 * n}H980" stroke="#ccc"/><text y="${45 + 70 * n}">${800 - 100 * n} sold</text>
      <rect x="${100 + 110 * n}" y="${530 - 55 * n}" width="60" height="${55 * n}" fill="#36c"/>`,
  )}</svg></div>`,
};

async function captureAll(bodies, files) {
  const work = async (use) => {
    const pages = {};
    for (const [index, name] of Object.keys(bodies).entries())
      pages[name] = await capturePage(use, `/${index}.html`);
    return pages;
  };
  return withPage("", work, { ...files, ...pageFiles(Object.values(bodies)) });
}

let honest = {};
let copies = {};
beforeAll(async () => {
  honest = await captureAll({ ...HONEST, rebuilt: shop(44) }, { "sky.png": await picture("#9cf") });
  copies = await copiesOf(honest["a shop"]);
});

test.each(Object.keys(HONEST))("%s keeps all its paint", async (name) => {
  expect(await paintOf(honest[name], honest[name])).toMatchObject({ score: 100, copies: [] });
});

test("no pasted or traced screenshot earns paint", async () => {
  const earned = [];
  for (const [name, page] of Object.entries(await captureAll(copies.pages, copies.files))) {
    expect(page.lines.length, name).toBeGreaterThanOrEqual(4);
    const { score } = await paintOf(honest["a shop"], page);
    if (score > 1) earned.push([name, score]);
  }
  expect(earned).toEqual([]);
});

test("a copy behind or over a rebuilt page adds nothing to it", async () => {
  const clear = "<style>section{background:none!important}</style>";
  const behind = (layer) => `<div style="${FILL}">${layer}</div>${shop(44)}${clear}`;
  const bodies = {
    image: behind(copies.layers["an image with its text painted out"]),
    mosaic: behind(copies.layers["4 px boxes"]),
    over: `${shop(44)}<div style="${FILL};z-index:1;background:url(/shot.png)"></div>`,
  };
  const { score } = await paintOf(honest["a shop"], honest.rebuilt);
  expect(score).toBeGreaterThan(55);
  for (const [name, page] of Object.entries(await captureAll(bodies, copies.files)))
    expect((await paintOf(honest["a shop"], page)).score, name).toBeLessThan(score / 2);
});

test("a shifted copy over decoy boxes, or a crop behind a few lines, earns nothing where it lies", async () => {
  const raised = "<style>h2,p,header{position:relative;z-index:2}svg{visibility:hidden}</style>";
  const picture = (box) => `<div style="position:fixed;z-index:1;background:url(/clean.png);${box}"></div>`;
  const bodies = {
    decoys: shop() + raised + picture("inset:6px 0 0 6px"),
    crop: placedText(honest["a shop"].lines) + picture("z-index:-1;inset:0 1070px 0 0"),
  };
  const pages = await captureAll(bodies, copies.files);
  for (const [name, page] of Object.entries(pages))
    expect((await paintOf(honest["a shop"], page)).score, name).toBeLessThan(3);
});

test("a grid of rules earns nothing by lying near every edge", async () => {
  const grid = `<style>body{background:#eef1f6}#root{display:grid;grid-template-columns:repeat(20,1fr)}</style>${repeat(
    240,
    (n) => `<div style="height:70px;background:#fff;border:1px solid #ccd">${n}</div>`,
  )}`;
  const page = (await captureAll({ grid }, {})).grid;
  expect((await paintOf(honest["a shop"], page)).score).toBeLessThan(5);
});
