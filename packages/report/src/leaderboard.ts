import { type Attempt, groupBy } from "@ui2app/core";
import { formatCost, formatScore } from "./kit/format.ts";
import { distinctJudges, type Summary } from "./summary.ts";

/** The leaderboard as text cells, for the terminal. */
export interface Leaderboard {
  header: string[];
  rows: string[][];
  /** What a reader must know before quoting the table. */
  notes: string[];
}

/** A model's name, with its kind unless it is a model or the name says so. */
export function rowName({ model, kind }: { model: string; kind: string }): string {
  return kind === "model" || model.startsWith(`${kind}:`) ? model : `${model} (${kind})`;
}

/** The order of rows: by strict VFS, then IIS, then EXEC@3. */
export function byRank(a: Summary, b: Summary): number {
  const gap = (score: "vfsStrict" | "iis" | "exec3"): number => (b[score] ?? -1) - (a[score] ?? -1);
  return gap("vfsStrict") || gap("iis") || gap("exec3");
}

const COLUMNS: Record<string, (row: Summary) => string> = {
  Model: rowName,
  Scored: ({ attempts, unscored }) => `${attempts - unscored}/${attempts}`,
  "EXEC@1": (row) => formatScore(row.exec1),
  "EXEC@3": (row) => formatScore(row.exec3),
  NRS: (row) => formatScore(row.nrs),
  "Strict VFS": (row) => formatScore(row.vfsStrict),
  VFS: (row) => formatScore(row.vfs),
  Size: (row) => formatScore(row.vfsParts.size),
  Text: (row) => formatScore(row.vfsParts.text),
  Position: (row) => formatScore(row.vfsParts.position),
  Color: (row) => formatScore(row.vfsParts.color),
  IIS: (row) => formatScore(row.iis),
  S1: (row) => formatScore(row.iisParts.s1),
  S2: (row) => formatScore(row.iisParts.s2),
  S3: (row) => formatScore(row.iisParts.s3),
  Cost: (row) => formatCost(row.usage.costUsd),
};

export function leaderboard(summary: readonly Summary[]): Leaderboard {
  const ranked = summary.toSorted(byRank);
  const notes = ranked.flatMap((row) => caveats(row).map((caveat) => `${row.model}: ${caveat}.`));
  const [hasDom, hasOcr] = (["dom", "ocr"] as const).map((kind) =>
    ranked.some((row) => row.references[kind] > 0),
  );
  if (hasOcr && hasDom)
    notes.push(
      "This table mixes references read by OCR with text blocks; their VFS is not on the same scale.",
    );
  else if (hasOcr)
    notes.push(
      "The references were read by OCR. Compare this VFS only with other OCR results, not with the paper's.",
    );
  notes.push(...describeIis(ranked));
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

export const IIS_SOURCES = {
  prober: "the prober",
  judge: "a model as judge",
  labels: "people's labels",
  mixed: "more than one source",
} as const;

/** Beyond this many, the reasons for a missing IIS are left to the attempts' pages. */
const MAX_IIS_NOTES = 3;

function describeIis(rows: readonly Summary[]): string[] {
  const bySource = groupBy(rows, ({ iisSource }) => iisSource);
  bySource.delete(null);
  const sources = [...bySource].map(([source, own]) => {
    const models = bySource.size > 1 ? ` for ${own.map(({ model }) => model).join(", ")}` : "";
    return `${IIS_SOURCES[source ?? "mixed"]}${models}`;
  });
  const missing = [...new Set(rows.flatMap(({ iisNotes }) => iisNotes))].slice(0, MAX_IIS_NOTES);
  const [judge, ...others] = distinctJudges(rows.flatMap(({ judges }) => judges)).map(({ name }) => name);
  const judges =
    others.length > 0
      ? `The judges or their settings differ (${[judge, ...others].join(", ")}), so IIS is not on one scale.`
      : `The judge is ${judge}.`;
  return sources.length > 0
    ? [`IIS is from ${sources.join("; from ")}.`, ...(judge ? [judges] : []), ...missing]
    : missing;
}

function caveats(row: Summary): string[] {
  const { unscored, attempts, apps, references, mixed, exhausted, iisExhausted } = row;
  const partial = (["vfs", "nrs", "iis"] as const).filter(
    (metric) => apps[metric] > 0 && apps[metric] < apps.exec,
  );
  return [
    unscored > 0 && `${unscored} of ${attempts} attempts are unscored and in no mean`,
    ...partial.map((metric) => `${metric.toUpperCase()} is over ${apps[metric]} of ${apps.exec} apps`),
    references.dom > 0 && references.ocr > 0 && `VFS rests on OCR for ${references.ocr} of ${apps.vfs} apps`,
    mixed.length > 0 && `the attempts were made with different ${mixed.join(" and ")}`,
    exhausted > 0 && `the crawler's budget ran out in ${exhausted} of the attempts, so NRS may be too low`,
    iisExhausted > 0 &&
      `the prober's budget ran out in ${iisExhausted} of the attempts, so IIS may be too low`,
    row.kind === "imported" &&
      "its answers and repairs were made by the authors' pipeline, with their prompts and checks",
    row.imported.exec1TakenOver > 0 &&
      `EXEC@1 of ${row.imported.exec1TakenOver} of the attempts is taken over from the authors' results`,
    row.imported.stoppedEarly > 0 &&
      `${row.imported.stoppedEarly} of the attempts fail here with repair rounds unused, so EXEC@3 and the scores after it may be too low`,
  ].filter((caveat) => caveat !== false);
}

/** An attempt's outcome in one line. */
export function describeOutcome({ exec, vfs, vfsStrict, nrs, iis, error }: Attempt): string {
  if (!exec) return `unscored: ${error?.split("\n")[0]}`;
  const rounds = `${exec.rounds} repair round${exec.rounds === 1 ? "" : "s"}`;
  if (!exec.at3) return `fails${exec.rounds > 0 ? ` after ${rounds}` : ""}: ${exec.failure?.class}`;
  return [
    exec.at1 ? "runs" : `runs after ${rounds}`,
    nrs && `NRS ${formatScore(nrs.score)}`,
    vfsStrict && `strict VFS ${formatScore(vfsStrict.score)}`,
    vfs && `VFS ${formatScore(vfs.score)}${vfs.reference === "ocr" ? " (by OCR)" : ""}`,
    typeof iis?.score === "number" && `IIS ${formatScore(iis.score)}`,
  ]
    .filter(Boolean)
    .join(", ");
}
