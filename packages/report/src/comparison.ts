import { type Attempt, compareText } from "@ui2app/core";
import { counted } from "./kit/format.ts";
import {
  type Estimate,
  estimate,
  fewUnitsNote,
  mean,
  pairedDifferences,
  type UnitValues,
} from "./kit/statistics.ts";
import { type Column, type Table, withoutEmptyColumns } from "./kit/table.ts";
import { IIS_SOURCES, PROPOSED } from "./leaderboard.ts";
import { links } from "./links.ts";
import {
  byApp,
  countProposedApps,
  HEADLINES,
  type Headline,
  itemsKey,
  MEASURES,
  wholeIis,
} from "./measures.ts";
import { describeRules, EARLIER_RULES, scoringVersionsOf } from "./scoring-versions.ts";
import type { Side } from "./sides.ts";
import { iisSourceOf } from "./summary.ts";

export interface Difference {
  metric: Headline;
  /** Each side's mean over the apps that both have. */
  a: number;
  b: number;
  /** B less A, app by app. */
  difference: Estimate;
  better: number;
  worse: number;
}

export interface Comparison {
  a: string;
  b: string;
  differences: Difference[];
  /** The apps that changed, most first: B less A for each score. */
  apps: { app: string; changes: Partial<Record<Headline, number>> }[];
  unscored: { a: number; b: number };
  /** Attempts that lack only their IIS, because the judge failed. */
  unjudged: { a: number; b: number };
  /** How many of the compared apps' IIS rests on a proposed inventory, on either side. */
  iisProposed: number;
  /** That of both sides; `null` for results from before it was recorded. */
  scoringVersion: number | null;
  notes: string[];
}

/** Below this, a difference is the noise of floating point. */
export const NOISE = 1e-9;

export function compareSides(a: Side, b: Side): Comparison {
  const scored = ({ attempts }: Side): Attempt[] => attempts.filter(({ status }) => status === "scored");
  const shown = new Map(scored(a).map(({ app, keys }) => [app, keys.pictures]));
  const unlike = new Set(
    scored(b).flatMap(({ app, keys }) => ((shown.get(app) ?? keys.pictures) === keys.pictures ? [] : app)),
  );
  const [left = [], right = []] = [a, b].map((side) => scored(side).filter(({ app }) => !unlike.has(app)));

  const changes = new Map<string, Partial<Record<Headline, number>>>();
  const oneSided: string[] = [];
  const differences = HEADLINES.flatMap((metric): Difference[] => {
    const before = byApp(left, MEASURES[metric].read);
    const after = byApp(right, MEASURES[metric].read);
    const paired = pairedDifferences(before, after);
    const difference = estimate(paired.values());
    if ((before.size === 0) !== (after.size === 0)) oneSided.push(MEASURES[metric].title);
    if (!difference) return [];
    for (const [app, change] of paired) changes.set(app, { ...changes.get(app), [metric]: change });
    const over = (values: UnitValues): number =>
      mean([...paired.keys()].map((app) => values.get(app) ?? 0)) ?? 0;
    const count = (sign: number): number =>
      [...paired.values()].filter((change) => sign * change > NOISE).length;
    return [{ metric, a: over(before), b: over(after), difference, better: count(1), worse: count(-1) }];
  });

  const size = (own: Partial<Record<Headline, number>>): number =>
    Object.values(own).reduce((sum, change) => sum + Math.abs(change), 0);
  const apps = [...changes]
    .filter(([, own]) => size(own) > NOISE)
    .sort(([appA, ownA], [appB, ownB]) => size(ownB) - size(ownA) || compareText(appA, appB))
    .map(([app, own]) => ({ app, changes: own }));
  const unscored = { a: a.attempts.length - scored(a).length, b: b.attempts.length - scored(b).length };
  const countUnjudged = (side: Side): number =>
    scored(side).filter((attempt) => attempt.judge?.error && !wholeIis(attempt)).length;
  const unjudged = { a: countUnjudged(a), b: countUnjudged(b) };
  const alone = new Set([...left, ...right].map(({ app }) => app)).size - changes.size;
  const iisProposed = countProposedApps(
    [...left, ...right].filter(({ app }) => changes.get(app)?.iis !== undefined),
  );
  const [scoringVersion = null] = scoringVersionsOf([...left, ...right]);
  const notes = [
    scoringVersion === null && changes.size > 0 && EARLIER_RULES,
    alone > 0 && `Left out: ${counted(alone, "app")} that only one side has scored.`,
    unlike.size > 0 && `Left out, since the sides saw different screenshots: ${[...unlike].join(", ")}.`,
    unscored.a + unscored.b > 0 &&
      `Unscored attempts, which are in no mean: ${unscored.a} of A and ${unscored.b} of B.`,
    unjudged.a + unjudged.b > 0 &&
      `Attempts with no IIS, because the judge failed: ${unjudged.a} of A and ${unjudged.b} of B.`,
    oneSided.length > 0 && `Only one side has ${oneSided.join(", ")}.`,
    iisProposed > 0 && `IIS rests on a proposed inventory for ${counted(iisProposed, "app")}.`,
    ...describeUnlike(left, right),
    ...fewUnitsNote([changes.size], "apps"),
  ];
  return {
    a: a.name,
    b: b.name,
    differences,
    apps,
    unscored,
    unjudged,
    iisProposed,
    scoringVersion,
    notes: notes.filter((note) => note !== false),
  };
}

function describeUnlike(a: readonly Attempt[], b: readonly Attempt[]): (string | false)[] {
  const differs = (read: (attempt: Attempt) => unknown): boolean => {
    const before = new Map(a.map((attempt) => [attempt.app, read(attempt)]));
    return b.some(
      (attempt) => read(attempt) && before.get(attempt.app) && before.get(attempt.app) !== read(attempt),
    );
  };
  const [from, to] = [a, b].map(iisSourceOf);
  return [
    differs(({ vfs }) => vfs?.reference) &&
      "Some apps have text blocks on one side and were read by OCR on the other. They are in neither VFS nor VFS (OCR), and their strict VFS can differ by a few points for that alone.",
    from && to && from !== to
      ? `A's IIS is from ${IIS_SOURCES[from]}, and B's from ${IIS_SOURCES[to]}.`
      : false,
    differs(({ iis, judge }) => iis?.source === "judge" && judge?.key) &&
      "The sides' judges or their settings differ, so IIS is not on the same scale.",
    differs(itemsKey) && "The sides were rated on different items, so IIS is not on the same scale.",
    differs(({ versions, fonts }) => JSON.stringify([versions.chromium, fonts])) &&
      "The sides were scored with different browsers or fonts, which moves VFS a little.",
  ];
}

const differenceColumn = (metric: Headline): Column => ({
  title: MEASURES[metric].title,
  unit: "difference",
});

export function differenceTable({ differences }: Comparison): Table {
  return {
    name: "differences",
    title: "Paired differences",
    columns: [
      { title: "Score" },
      { title: "A", unit: "score" },
      { title: "B", unit: "score" },
      { title: "B − A", unit: "difference" },
      { title: "Apps better", unit: "count" },
      { title: "Apps worse", unit: "count" },
    ],
    rows: differences.map((row) => [
      MEASURES[row.metric].title,
      row.a,
      row.b,
      row.difference,
      row.better,
      row.worse,
    ]),
  };
}

export function changeTable({ apps }: Comparison, limit = apps.length): Table {
  return withoutEmptyColumns({
    name: "changes",
    title: "The apps that changed most, B − A",
    columns: [{ title: "App" }, ...HEADLINES.map(differenceColumn)],
    rows: apps
      .slice(0, limit)
      .map(({ app, changes }) => [app, ...HEADLINES.map((metric) => changes[metric] ?? null)]),
  });
}

/** A line for each pair. */
export function comparisonsTable(comparisons: readonly Comparison[]): Table {
  return withoutEmptyColumns({
    name: "comparisons",
    title: "Paired differences between models",
    columns: [
      { title: "Pair" },
      ...HEADLINES.map(differenceColumn),
      { title: "Inventory" },
      { title: "Scored by" },
    ],
    rows: comparisons.map(({ a, b, differences, iisProposed, scoringVersion }) => [
      { value: `${b} − ${a}`, link: links.comparison(a, b) },
      ...HEADLINES.map((metric) => differences.find((row) => row.metric === metric)?.difference ?? null),
      iisProposed > 0 ? `${iisProposed} proposed` : null,
      scoringVersion === null ? describeRules(null) : null,
    ]),
    notes: [
      "Each figure is the mean difference over the n apps that both have, with its 95% bootstrap interval.",
      ...(comparisons.some(({ iisProposed }) => iisProposed > 0) ? [PROPOSED] : []),
      ...fewUnitsNote(
        comparisons.map(({ differences }) => differences[0]?.difference.n ?? 0),
        "apps",
      ),
    ],
  });
}
