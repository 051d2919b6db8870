import { basename, join, resolve } from "node:path";
import { type AttemptId, runLayout } from "@ui2app/core";
import { loadEnvFile } from "@ui2app/models";
import { allRows, formatValue, isEstimate, richCell, siteLayout, type Table } from "@ui2app/report";
import {
  estimateTrack,
  type PlayerEstimate,
  runTrack,
  type Track,
  type TrackOptions,
  type TrackReportOptions,
  type TrackRun,
  type TrackTask,
  writeTrackReport,
} from "@ui2app/track";
import { formatTable, print, printError, printJson } from "../output.ts";
import { showProgress } from "../progress.ts";
import { loadTrack } from "../tracks.ts";

/** A track's own table that is longer, such as one of every rating, is left to the site. */
const MAX_ROWS = 40;

/** What `declareTrackRun` declares. */
export interface TrackFlags {
  model?: string[];
  tasks?: string;
  only?: string[];
  samples?: number;
  concurrency?: number;
  config?: string;
  maxCost?: number;
  dryRun?: boolean;
  rescore?: boolean;
  queue?: string;
  queueWait?: number;
  out?: string;
  json?: boolean;
}

/** Runs a track with progress, prints the tables or the JSON, and sets the exit status. */
export async function trackCommand<T extends TrackTask, S, R>(
  track: Track<T, S, R>,
  flags: TrackFlags,
  setup: Pick<TrackOptions<T, S>, "tasks" | "settings" | "roles" | "people">,
  signal: AbortSignal,
): Promise<void> {
  await loadEnvFile();
  const out = flags.out ?? join("runs", track.name);
  const taskSet = flags.tasks === undefined ? "the bundled set" : basename(resolve(flags.tasks));
  const options = { ...flags, ...setup, taskSet, models: flags.model ?? [], out, signal };
  if (flags.dryRun) {
    const found = await estimateTrack(track, options);
    return flags.json ? printJson(found) : printTables([estimateTable(found.players)]);
  }
  // Bars would draw over what a person types.
  const hasPerson = Object.values(setup.roles ?? {}).includes("human");
  const run = await showProgress<TrackRun<S, R>, AttemptId & { outcome: string }>(
    (onEvent) => runTrack(track, { ...options, onEvent }),
    ({ outcome }) => outcome,
    process.stderr.isTTY === true && !hasPerson,
  );
  const { attempts, summary, leaderboard, breakdowns } = run;
  if (flags.json) printJson({ attempts, summary, notes: leaderboard.notes });
  else printTables([leaderboard, ...breakdowns]);
  (flags.json ? printError : print)(`\nReport: ${resolve(out, runLayout.page)}`);
  const errors = attempts.flatMap(({ error }) => error ?? []);
  if (errors.length > 0) {
    for (const error of new Set(errors)) printError(`\nerror: ${error}`);
    printError(
      `\nUnscored: ${errors.length} of ${attempts.length} attempts. Repeat the command to try them again.`,
    );
    process.exitCode = 1;
  }
}

function estimateTable(players: readonly PlayerEstimate[]): Table {
  const counts = ["Attempts", "Scored", "Requests at most", "Tokens in", "Tokens out"];
  const rows = players.map((row) => [
    `--${row.role} ${row.name}`,
    ...[row.attempts, row.scored, row.maxRequests, row.inputTokens, row.outputTokens, row.costUsd],
  ]);
  return {
    name: "estimate",
    title: "What the run would still ask for",
    columns: [
      { title: "Who" },
      ...counts.map((title) => ({ title, unit: "count" as const })),
      { title: "Cost", unit: "usd" },
    ],
    rows,
    notes: [
      "Nothing was sent. Tokens out are a guess, with no reasoning.",
      ...(rows.flat().includes(null)
        ? [
            "A dash is unknown: it depends on how a conversation goes, or the config has no prices. --max-cost limits a run's cost.",
          ]
        : []),
    ],
  };
}

/** What `ui2app report` does with a track's runs. */
export async function reportTrack(
  name: string,
  options: TrackReportOptions & { json?: boolean },
): Promise<void> {
  const { attempts, summary, leaderboard, breakdowns, tables } = await writeTrackReport(
    await loadTrack(name),
    options,
  );
  if (options.json)
    printJson({ attempts, summary, notes: leaderboard.notes, tables: [...breakdowns, ...tables] });
  else printTables([leaderboard, ...breakdowns, ...tables.filter(({ rows }) => rows.length <= MAX_ROWS)]);
  (options.json ? printError : print)(`\nReport: ${resolve(options.out, siteLayout.front)}`);
}

export function printTables(tables: readonly Table[]): void {
  for (const table of tables) {
    const { title, columns, notes = [] } = table;
    let heading = title;
    const rows = allRows(table).map((row) =>
      columns.map(({ unit }, at) => {
        const { value } = richCell(row[at]);
        if (!isEstimate(value)) return formatValue(value, unit);
        heading = `${title} (in brackets, the number of tasks)`;
        return `${formatValue(value, unit)} (${value.n})`;
      }),
    );
    print(["", heading, formatTable([columns.map((column) => column.title), ...rows]), ...notes].join("\n"));
  }
}
