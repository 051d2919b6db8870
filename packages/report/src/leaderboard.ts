import type { Attempt } from "@ui2app/core";
import type { Summary } from "./summary.ts";

/** The leaderboard as text cells, for the terminal and the page alike. */
export interface Leaderboard {
  header: string[];
  rows: string[][];
  /** What a reader must know before quoting the table. */
  notes: string[];
}

export function formatScore(value: number | null | undefined): string {
  return value?.toFixed(1) ?? "–";
}

export function formatCost(usd: number | null): string {
  return usd === null ? "–" : `$${usd.toFixed(usd > 0 && usd < 0.1 ? 4 : 2)}`;
}

const COLUMNS: Record<string, (row: Summary) => string> = {
  Model: ({ model, kind }) =>
    kind === "model" || model.startsWith(`${kind}:`) ? model : `${model} (${kind})`,
  Scored: ({ attempts, unscored }) => `${attempts - unscored}/${attempts}`,
  "EXEC@1": (row) => formatScore(row.exec1),
  "EXEC@3": (row) => formatScore(row.exec3),
  VFS: (row) => formatScore(row.vfs),
  Size: (row) => formatScore(row.vfsParts.size),
  Text: (row) => formatScore(row.vfsParts.text),
  Position: (row) => formatScore(row.vfsParts.position),
  Color: (row) => formatScore(row.vfsParts.color),
  Cost: (row) => formatCost(row.usage.costUsd),
};

export function leaderboard(summary: readonly Summary[]): Leaderboard {
  const ranked = summary.toSorted(
    (a, b) => (b.vfs ?? -1) - (a.vfs ?? -1) || (b.exec3 ?? -1) - (a.exec3 ?? -1),
  );
  const notes = ranked.flatMap(({ model, unscored, attempts, apps }) => [
    ...(unscored > 0 ? [`${model}: ${unscored} of ${attempts} attempts are unscored and in no mean.`] : []),
    ...(apps.vfs > 0 && apps.vfs < apps.exec
      ? [`${model}: VFS is over ${apps.vfs} of ${apps.exec} apps.`]
      : []),
  ]);
  if (ranked.some(({ kind }) => kind === "agent")) {
    notes.push(
      "An agent can build and look at its own work, which a model cannot; it gets no repair rounds.",
    );
  }
  if (new Set(ranked.map(({ apps }) => apps.exec)).size > 1)
    notes.push("The rows are over different numbers of apps.");
  return {
    header: Object.keys(COLUMNS),
    rows: ranked.map((row) => Object.values(COLUMNS).map((cell) => cell(row))),
    notes,
  };
}

/** An attempt's outcome in one line. */
export function describeOutcome({ exec, vfs, error }: Attempt): string {
  if (!exec) return `unscored: ${error?.split("\n")[0]}`;
  const rounds = `${exec.rounds} repair round${exec.rounds === 1 ? "" : "s"}`;
  if (!exec.at3) return `fails${exec.rounds > 0 ? ` after ${rounds}` : ""}: ${exec.failure?.class}`;
  return [exec.at1 ? "runs" : `runs after ${rounds}`, ...(vfs ? [`VFS ${formatScore(vfs.score)}`] : [])].join(
    ", ",
  );
}
