import { type Attempt, attemptLayout, describeStep, type Nrs, runLayout, type Vfs } from "@ui2app/core";
import { type Html, html } from "./html.ts";
import { formatScore } from "./leaderboard.ts";

/** For each screenshot: its scores, the way to its page, and the two pictures side by side. */
export function screenshotSections(attempt: Attempt): Html[] {
  return (
    (attempt.vfs ?? attempt.nrs)?.pages.map(({ screenshot }, index) => section(attempt, screenshot, index)) ??
    []
  );
}

function section(attempt: Attempt, screenshot: string, index: number): Html {
  const paper = attempt.vfs?.pages[index];
  const strict = attempt.vfsStrict?.pages[index];
  const way = attempt.nrs?.pages[index];
  const own = (path: string): string => `${runLayout.attempt(attempt)}/${path}`;
  const facts = [
    strict && html`<b>Strict VFS ${formatScore(strict.score)}</b>${describeParts(strict)}`,
    paper &&
      html`<b>VFS ${formatScore(paper.score)}</b>${paper.page !== strict?.page && paper.route && ` on ${paper.route}`}${describeParts(paper)}`,
    way && describeWay(way),
  ].filter(Boolean);
  const generated = strict?.page
    ? figure(own(attemptLayout.picture(strict.page)), `Generated page ${strict.route}`)
    : html`<figure><div class="none">No page stands for this screenshot</div></figure>`;
  const reference = figure(`${runLayout.set(attempt.app, attempt.keys.set)}/${screenshot}`, "Screenshot");
  return html`<h3>${screenshot}</h3>
<p>${facts.map((fact, at) => html`${at > 0 && html`<br>`}${fact}`)}</p>
${strict && html`<div class="pair">${reference}${generated}</div>`}
${
  strict?.page &&
  html`<details><summary>Lines and pixels</summary><div class="pair">
${figure(own(attemptLayout.overlay(strict.page)), "Matched, missing and extra lines")}
${figure(own(attemptLayout.difference(strict.page)), `${formatScore(strict.pixels)}% of pixels alike; no part of any score`)}
</div></details>`
}`;
}

function describeParts(page: Vfs["pages"][number]): Html | null {
  const parts = (["size", "text", "position", "color"] as const).map(
    (part) => `${part} ${formatScore(page[part])}`,
  );
  return page.page === null ? null : html` <span class="soft">${parts.join(", ")}</span>`;
}

function describeWay({ steps }: Nrs["pages"][number]): Html {
  if (!steps) return html`<b class="bad">Not reachable</b>`;
  const words = steps.map(describeStep);
  return html`<b>Reachable</b> <span class="soft">${words.join(", then ") || "it is the first page"}</span>`;
}

function figure(path: string, title: string): Html {
  const url = path.split("/").map(encodeURIComponent).join("/");
  return html`<figure><figcaption>${title}</figcaption>
<a href="${url}"><img src="${url}" alt="${title}" loading="lazy"></a></figure>`;
}
