import { realpath } from "node:fs/promises";
import { basename } from "node:path";
import { type Attempt, groupBy, hashBytes, type Iis, VERSION } from "@ui2app/core";
import { type Agreement, measureAgreement } from "./agreement.ts";
import { type Analysis, analyse, tablesOf } from "./analysis.ts";
import { attemptsOf, type Entry } from "./entry.ts";
import { planFigures } from "./figures.ts";
import { type Download, exportJson, exportTables } from "./kit/downloads.ts";
import { drawFigure, type Figure } from "./kit/figure.ts";
import type { Html } from "./kit/html.ts";
import { Site, siteLayout, UP } from "./kit/site.ts";
import type { Estimate } from "./kit/statistics.ts";
import { tableCsv } from "./kit/table-text.ts";
import { links } from "./links.ts";
import { MEASURES, type Measure } from "./measures.ts";
import { attemptPage } from "./pages/attempt.ts";
import { casesPage } from "./pages/cases.ts";
import { comparisonPage } from "./pages/comparison.ts";
import type { PictureOf } from "./pages/frame.ts";
import { frontPage } from "./pages/front.ts";
import { modelPage } from "./pages/model.ts";
import { provenanceOf } from "./provenance.ts";
import { type RankedBy, rankedBy } from "./ranking.ts";
import { type Results, readResults } from "./results.ts";
import { attemptsTable } from "./score-tables.ts";
import { type Summary, summarise } from "./summary.ts";

export interface ReportOptions {
  /** Run folders. */
  runs: readonly string[];
  /** The report's folder. What an earlier report wrote there is replaced. */
  out: string;
  /** Default: the runs' names. */
  title?: string;
  /** `small` shrinks them to WebP. Default: `full`. */
  pictures?: "full" | "small" | "none";
  /** The file of people's labels. Default: those in the runs. */
  db?: string;
  signal?: AbortSignal;
}

export interface ReportResult {
  /** `machineIis` is what people's labels replaced. */
  attempts: (Attempt & { machineIis?: Iis | null })[];
  summary: Summary[];
  /** The score that orders the leaderboard and `intervals`. */
  rankedBy: RankedBy;
  /** Each model's unrounded means, with their denominators and intervals. */
  intervals: ({ model: string } & Record<Measure, Estimate | null>)[];
  agreement: Agreement[];
  notes: string[];
}

const ALL_MEASURES = Object.keys(MEASURES) as Measure[];
/** A smaller run of one model has little to plot, and is not kept waiting for the library to load. */
const MIN_ATTEMPTS_TO_PLOT = 10;
const MAX_RIVALS = 12;
/** A bundled file is named by its content, so pages that other code wrote are not taken for current. */
const CODE_KEY = `${VERSION} ${basename(import.meta.url)}`;

/** What `ui2app report` does. */
export async function report(options: ReportOptions): Promise<ReportResult> {
  const { out, pictures = "full", signal } = options;
  const results = await readResults(options.runs, { db: options.db });
  const place = await realpath(out).catch(() => null);
  const isInRun = results.runs.some(({ files }) => files.top === place);
  const isAlone = isInRun && results.runs.length === 1 && pictures === "full";
  const site = await Site.open(out, isAlone ? "in-place" : pictures, isInRun ? [siteLayout.front] : []);
  await site.begin();

  const analysis = analyse(results);
  const result = resultOf(results, analysis);
  const figures = await drawFigures(analysis);
  const provenance = provenanceOf(results);
  await writeInnerPages(site, analysis, signal);
  const attempts = tableCsv(attemptsTable(results.entries, ALL_MEASURES, true));
  const downloads: Download[] = [
    await exportJson(site, "results", "Attempts and summary", result),
    { title: "A line for each attempt", files: [["CSV", await site.export("attempts.csv", attempts)]] },
    await exportJson(site, "settings", "Settings and versions", provenance),
    ...(await exportTables(site, tablesOf(analysis))),
  ];
  for (const { name, title, file } of figures)
    downloads.push({ title: `Figure: ${title}`, files: [["SVG", await site.export(`${name}.svg`, file)]] });
  const title = options.title?.trim() || results.runs.map(({ name }) => name).join(", ");
  await site.finish(
    frontPage({ title, analysis, figures, downloads, provenance, pictureOf: picturesOf(site, "") }),
    null,
    signal,
  );
  return result;
}

/** The report at the top of a run folder. It uses the run's pictures, and rewrites only the pages that changed. */
export async function writeRunPage(dir: string, signal?: AbortSignal): Promise<void> {
  const results = await readResults([dir], { lenient: true });
  const site = await Site.open(dir, "in-place", [siteLayout.front, siteLayout.files, siteLayout.exports]);
  const key = keyOf(results.entries, results.notes, results.runs[0]?.commands);
  if (await site.isCurrent(key)) return;
  await site.begin();
  const analysis = analyse(results);
  const isWorthPlotting = analysis.rows.length > 1 || results.entries.length >= MIN_ATTEMPTS_TO_PLOT;
  const figures = isWorthPlotting ? await drawFigures(analysis) : [];
  await writeInnerPages(site, analysis, signal);
  const front = {
    analysis,
    figures,
    downloads: null,
    provenance: provenanceOf(results),
    pictureOf: picturesOf(site, ""),
  };
  await site.finish(frontPage({ ...front, title: "Results" }), key, signal);
}

async function writeInnerPages(
  site: Site,
  { rows, pairs, taxonomy }: Analysis,
  signal?: AbortSignal,
): Promise<void> {
  const pictureOf = picturesOf(site, UP);
  const write: Site["page"] = (...page) => {
    signal?.throwIfAborted();
    return site.page(...page);
  };
  const firsts = groupBy(
    rows.flatMap(({ attempts }) => attempts.filter(({ sample }) => sample === 1)),
    ({ app }) => app,
  );
  for (const row of rows) {
    await write(links.model(row.model), () => modelPage(row, pictureOf));
    for (const entry of row.entries) {
      const rivals = (firsts.get(entry.attempt.app) ?? [])
        .filter(({ model }) => model !== row.model)
        .slice(0, MAX_RIVALS);
      const key = (): string =>
        keyOf(
          [entry],
          rivals.map(({ model }) => model),
        );
      await write(links.attempt(entry.attempt), () => attemptPage(entry, rivals, pictureOf), key);
    }
  }
  for (const { a, b, comparison } of pairs)
    await write(links.comparison(comparison.a, comparison.b), () => comparisonPage(comparison, a, b));
  const known = new Map<Entry, Html>();
  for (const cases of taxonomy.cases)
    await write(
      cases.path,
      () => casesPage(cases, known),
      () => keyOf(cases.entries),
    );
}

function drawFigures({ rows, boards }: Analysis): Promise<Figure[]> {
  return Promise.all(planFigures(rows, boards.slice(1)).map(drawFigure));
}

function picturesOf(site: Site, root: string): PictureOf {
  return ({ run }, path) => {
    const url = site.picture(run.files, path);
    return url === null ? null : root + url;
  };
}

const entryKeys = new WeakMap<Entry, string>();

/** Changes with these attempts' results, and with whatever else a page shows. */
function keyOf(entries: readonly Entry[], ...more: unknown[]): string {
  const keys = entries.map((entry) => {
    const key = entryKeys.get(entry) ?? hashBytes(JSON.stringify({ ...entry, run: null }));
    entryKeys.set(entry, key);
    return key;
  });
  return hashBytes(JSON.stringify([CODE_KEY, keys, more]));
}

function resultOf({ entries, notes }: Results, { rows }: Analysis): ReportResult {
  const summary = summarise(attemptsOf(entries));
  return {
    attempts: entries.map(({ attempt, machineIis, outdated }) =>
      machineIis === undefined || outdated ? attempt : { ...attempt, machineIis },
    ),
    summary,
    rankedBy: rankedBy(summary),
    intervals: rows.map((row) => {
      const estimates = ALL_MEASURES.map((measure) => [measure, row.estimate(MEASURES[measure].read)]);
      return { model: row.model, ...Object.fromEntries(estimates) };
    }),
    agreement: measureAgreement(entries),
    notes,
  };
}
