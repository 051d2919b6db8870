import { type Attempt, groupBy, type Round } from "@ui2app/core";
import { type Html, html } from "./html.ts";
import { describeOutcome, formatCost, leaderboard } from "./leaderboard.ts";
import { PAGE_STYLE } from "./page-style.ts";
import { screenshotSections } from "./screenshot-section.ts";
import { summarise } from "./summary.ts";

/** With more attempts than this, the page starts as a list. */
const MAX_OPEN = 8;

/** The page at the top of a run folder: the leaderboard, then each screenshot beside its generated page. */
export function renderRunPage(attempts: readonly Attempt[]): string {
  const { header, rows, notes } = leaderboard(summarise(attempts));
  const open = attempts.length <= MAX_OPEN;
  const sections = [...groupBy(attempts, ({ model }) => model)].map(
    ([model, own]) => html`<h2>${model}</h2>${own.map((attempt) => attemptSection(attempt, open))}`,
  );
  return html`<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="script-src 'none'">
<title>ui2app run</title>
<style>${PAGE_STYLE}</style>
<main>
<h1>ui2app run</h1>
<div class="scroll"><table>
<thead><tr>${header.map((cell) => html`<th>${cell}</th>`)}</tr></thead>
<tbody>${rows.map((row) => html`<tr>${row.map((cell) => html`<td>${cell}</td>`)}</tr>`)}</tbody>
</table></div>
${notes.map((note) => html`<p class="bad">${note}</p>`)}
${sections}
</main>
</html>
`.markup;
}

function attemptSection(attempt: Attempt, open: boolean): Html {
  const { app, sample, exec, error, warnings, ignoredFiles } = attempt;
  return html`<details ${open && "open"}>
<summary><b>${app}</b>${sample > 1 && ` sample ${sample}`}
<span class="${!exec?.at3 && "bad"}">${describeOutcome(attempt)}</span></summary>
<p class="soft">${describeUsage(attempt)}</p>
${error && html`<pre>${error}</pre>`}
${exec?.failure && html`<pre>${exec.history.map(describeRound).join("\n")}</pre>`}
${ignoredFiles.length > 0 && html`<p class="soft">Outside src/, so not written: ${ignoredFiles.join(", ")}</p>`}
${warnings.map((warning) => html`<p class="soft">${warning}</p>`)}
${exec?.at3 && screenshotSections(attempt)}
</details>`;
}

function describeUsage({ usage, timings: { model = 0, ...local } }: Attempt): string {
  const seconds = (ms: number): string => `${(ms / 1000).toFixed(1)} s`;
  return [
    ...(usage.inputTokens === null
      ? []
      : [`${usage.inputTokens} tokens in, ${usage.outputTokens ?? "?"} out`]),
    ...(usage.costUsd === null ? [] : [formatCost(usage.costUsd)]),
    `answered in ${seconds(model)}`,
    `scored in ${seconds(Object.values(local).reduce((sum, ms) => sum + ms, 0))}`,
  ].join(" · ");
}

function describeRound({ round, failure, undone, changedFiles }: Round): string {
  const name = round === 0 ? "First answer" : `Repair ${round}`;
  if (round > 0 && changedFiles.length === 0) return `${name}: changed nothing`;
  if (!failure) return `${name}: runs`;
  const place = failure.file ? ` at ${[failure.file, failure.line].filter(Boolean).join(":")}` : "";
  return `${name}${undone ? " (undone)" : ""}: ${failure.class}${place}: ${failure.detail}`;
}
