import { basename, resolve } from "node:path";
import { folderName, hashValue, InputError, runLayout } from "@ui2app/core";
import {
  BOOTSTRAP,
  downloadList,
  exportJson,
  exportTables,
  facts,
  fewUnitsNote,
  formatCount,
  isEstimate,
  noteList,
  type PictureMode,
  renderPage,
  richCell,
  Site,
  StoredFiles,
  siteLayout,
  type Table,
  tableHtml,
  UP,
  withoutEmptyColumns,
} from "@ui2app/report";
import type { TrackAttempt } from "../result.ts";
import type { Entry, Measure, Track, TrackTask } from "../track.ts";
import { attemptPage, describeSettings } from "./attempt-page.ts";
import { readEntries } from "./read.ts";
import { describeAttempt, modelCell, type Standings, standingsOf } from "./tables.ts";

export interface TrackReportOptions {
  runs: readonly string[];
  /** The report's folder. What an earlier report wrote there is replaced. */
  out: string;
  title?: string;
  pictures?: PictureMode;
  /** The file of people's labels. Default: those in the runs. */
  db?: string;
  signal?: AbortSignal;
}

export interface TrackReport<S, R> extends Standings {
  attempts: TrackAttempt<S, R>[];
  /** The track's own. */
  tables: Table[];
}

/** The report that a run keeps in its own folder. */
export function writeRunPage<T extends TrackTask, S, R>(
  track: Track<T, S, R>,
  runDir: string,
  signal: AbortSignal,
): Promise<TrackReport<S, R>> {
  return writeTrackReport(track, { runs: [runDir], out: runDir, pictures: "in-place", signal });
}

/** A static site: the leaderboard, the breakdowns, a page for each attempt, and every table as a file. */
export async function writeTrackReport<T extends TrackTask, S, R>(
  track: Track<T, S, R>,
  { runs, out, title: givenTitle, pictures = "full", db, signal }: TrackReportOptions,
): Promise<TrackReport<S, R>> {
  const { entries, notes } = await readEntries(track, runs);
  if (entries.length === 0 && pictures !== "in-place")
    throw new InputError(
      `${runs.join(", ")}: holds no attempt.\nRun "${track.name} run" with this --out first.`,
    );
  const attempts = entries.map(({ attempt }) => attempt);
  const standings = standingsOf(track, attempts);
  const { leaderboard, breakdowns } = standings;
  leaderboard.notes?.unshift(...notes);
  const tables = (await track.tables?.(entries, { db })) ?? [];
  const title = givenTitle ?? `${track.title}: ${runs.map((run) => basename(resolve(run))).join(", ")}`;

  const site = await Site.open(out, pictures, pictures === "in-place" ? [runLayout.page] : []);
  await site.begin();
  const home = { title, url: UP + siteLayout.front };
  for (const entry of entries) {
    signal?.throwIfAborted();
    const files = new StoredFiles(entry.runDir);
    await site.page(pageOf(entry), () => attemptPage(track, entry, { site, files, home }));
  }
  const list = attemptsTable(track, entries, track.measures);
  const headline = track.measures.filter(({ table }) => table === undefined);
  const shortList = attemptsTable(track, entries, headline);
  const downloads = [
    await exportJson(site, "attempts", "Every attempt's result", attempts),
    ...(await exportTables(site, [leaderboard, ...breakdowns, ...tables, list])),
  ];
  const hasOneRule = new Set(attempts.map(({ keys }) => keys.rules)).size === 1;
  const settings = hasOneRule ? describeSettings(attempts[0]?.settings) : [];
  const show = (table: Table): ReturnType<typeof tableHtml> => tableHtml(table, { footnotes: true });
  const front = renderPage({
    title,
    home: { title, url: siteLayout.front },
    header: noteList(leaderboard.notes ?? []),
    sections: [
      {
        id: "leaderboard",
        title: "Leaderboard",
        lead: `Means over tasks, each with its number of tasks and its 95% interval from ${formatCount(BOOTSTRAP.resamples)} resamples of them.`,
        body: tableHtml(leaderboard, { hideTitle: true }),
      },
      breakdowns.length > 0 && {
        id: "breakdowns",
        title: "Breakdowns",
        lead: fewUnitsNote(sizesIn(breakdowns), "tasks")[0],
        body: breakdowns.map(show),
      },
      tables.length > 0 && { id: "details", title: "Details", body: tables.map(show) },
      { id: "attempts", title: "Attempts", body: tableHtml(shortList, { hideTitle: true, filter: true }) },
      settings.length > 0 && { id: "settings", title: "Settings", body: facts(settings) },
      { id: "exports", title: "Exports", body: downloadList(downloads) },
    ],
  });
  await site.finish(front, null, signal);
  return { attempts, ...standings, tables };
}

function sizesIn(tables: readonly Table[]): number[] {
  const values = tables.flatMap(({ rows }) => rows.flat()).map((cell) => richCell(cell).value);
  return values.filter(isEstimate).map(({ n }) => n);
}

function pageOf({ attempt, folder }: Entry<unknown, unknown, unknown>): string {
  return siteLayout.page(`${folderName(attempt.task)}-${hashValue(folder)}`);
}

function attemptsTable<T extends TrackTask, S, R>(
  track: Track<T, S, R>,
  entries: readonly Entry<T, S, R>[],
  wanted: readonly Measure<R>[],
): Table {
  const groups = [...new Set(entries.flatMap(({ attempt }) => Object.keys(attempt.groups)))];
  const hasSamples = entries.some(({ attempt }) => attempt.sample > 1);
  const measures = wanted.filter(({ per }) => !per);
  return withoutEmptyColumns({
    name: "attempts",
    title: "Attempts",
    columns: [
      { title: "Task" },
      { title: "Model" },
      { title: "Sample", unit: "count" },
      ...groups.map((title) => ({ title })),
      { title: "Outcome" },
      ...measures.map(({ title, unit = "score" }) => ({ title, unit })),
    ],
    rows: entries.map((entry) => {
      const { attempt } = entry;
      const result = attempt.status === "scored" ? attempt.result : null;
      return [
        { value: attempt.task, link: pageOf(entry) },
        modelCell(attempt),
        hasSamples ? attempt.sample : null,
        ...groups.map((group) => attempt.groups[group] ?? null),
        describeAttempt(track, attempt),
        ...measures.map((measure) => (result === null ? null : measure.value(result))),
      ];
    }),
  });
}
