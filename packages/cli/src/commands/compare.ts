import { InputError, trackOf } from "@ui2app/core";
import {
  type Column,
  type CompareOptions,
  changeTable,
  compare,
  counted,
  differenceTable,
  type Estimate,
  formatDifference,
  MEASURES,
  splitSpec,
  tableCells,
} from "@ui2app/report";
import { formatTable, print, printError, printJson } from "../output.ts";
import { loadTrack } from "../tracks.ts";

const EXIT = { unscored: 1, regression: 3 };
const MOST_APPS = 10;

export async function compareCommand(
  a: string,
  b: string,
  flags: Omit<CompareOptions, "a" | "b"> & { json?: boolean },
): Promise<void> {
  const track = await trackOf((await splitSpec(a)).dir);
  if (track !== null) return compareTrackRuns(track, { ...flags, a, b });
  const result = await compare({ ...flags, a, b });
  const { comparisons } = result;
  const described = comparisons.map((comparison) => {
    const changes = changeTable(comparison, MOST_APPS);
    return [
      `A: ${comparison.a}\nB: ${comparison.b}`,
      formatTable(tableCells(differenceTable(comparison))),
      changes.rows.length > 0
        ? `${changes.title}\n${formatTable(tableCells(changes))}`
        : "No app's scores differ.",
      ["In brackets: the 95% bootstrap interval, and the number of apps.", ...comparison.notes].join("\n"),
    ].join("\n\n");
  });
  if (flags.json) printJson(result);
  else print(described.join("\n\n\n"));
  if (flags.maxDrop === undefined) return;

  for (const { b: name, differences, regressions, unchecked } of comparisons) {
    const fallen = differences
      .filter(({ metric }) => regressions.includes(metric))
      .map(({ metric, difference }) => ({ title: MEASURES[metric].title, difference }));
    holdToLimit(name, fallen, unchecked, flags.maxDrop);
  }
}

async function compareTrackRuns(track: string, options: CompareOptions & { json?: boolean }): Promise<void> {
  if (options.metrics || options.db) {
    throw new InputError(
      `--metrics and --db are for UI2App's runs, and this is one of ${track}.\n` +
        "Leave them out. --max-drop holds for the figure that ranks the leaderboard.",
    );
  }
  const result = await (await import("@ui2app/track")).compareTrack(await loadTrack(track), options);
  const described = result.comparisons.map(({ a, b, differences, notes }) => {
    const rows = differences.map((row) => [row.title, row.a, row.b, row.difference, row.higher, row.lower]);
    const columns: Column[] = [
      { title: "Figure" },
      { title: "A", unit: "score" },
      { title: "B", unit: "score" },
      { title: "B − A", unit: "difference" },
      { title: "Tasks higher", unit: "count" },
      { title: "Tasks lower", unit: "count" },
    ];
    return [
      `A: ${a}\nB: ${b}`,
      formatTable(tableCells({ name: "differences", title: "Paired differences", columns, rows })),
      ["In brackets: the 95% bootstrap interval, and the number of tasks.", ...notes].join("\n"),
    ].join("\n\n");
  });
  if (options.json) printJson(result);
  else print(described.join("\n\n\n"));
  if (options.maxDrop === undefined) return;

  for (const { b, differences, regressions, unchecked } of result.comparisons) {
    const fallen = differences.filter(({ metric }) => regressions.includes(metric));
    holdToLimit(b, fallen, unchecked, options.maxDrop);
  }
}

/** Tells of regressions and of attempts that could hide one, and sets the exit status. */
function holdToLimit(
  name: string,
  fallen: readonly { title: string; difference: Estimate }[],
  unchecked: number,
  maxDrop: number,
): void {
  for (const { title, difference } of fallen) {
    printError(
      `Regression in ${name}: ${title} ${formatDifference(difference.mean)}, past --max-drop ${maxDrop}.`,
    );
    process.exitCode = EXIT.regression;
  }
  if (unchecked > 0) {
    printError(
      `error: ${name} has ${counted(unchecked, "unscored attempt")}.\nRepeat its run's command, then compare again.`,
    );
    process.exitCode ??= EXIT.unscored;
  }
}
