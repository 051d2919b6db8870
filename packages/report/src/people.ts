import { groupBy, type Iis, overallOf, type Result, type Scope } from "@ui2app/core";
import { type Item, type Label, peopleItems, scoreAttempt, VALUES, valueItem } from "@ui2app/interaction";
import { type Entry, idOf, type Run } from "./entry.ts";
import { counted } from "./kit/format.ts";

type RatedItem = Iis["items"][number] & { scope: Scope };

/** Puts people's ratings in place of the machine's, from the first of the label files that has any for the run. */
export async function withPeoplesLabels(
  run: Run,
  entries: Entry[],
  files: readonly string[],
): Promise<{ entries: Entry[]; outdated: number }> {
  let outdated = 0;
  for (const db of entries.some(({ attempt }) => attempt.status === "scored") ? files : []) {
    // Only a labelled run pays for loading SQLite.
    const { takeSnapshot, withStudy } = await import("@ui2app/annotator");
    const snapshot = await withStudy([run.dir], { db, readOnly: true }, takeSnapshot);
    const labels = snapshot.labels.filter(
      ({ app, role }) => role !== "machine" && snapshot.inventories.get(app)?.agreed,
    );
    const labelled = applyLabels(entries, labels);
    outdated = snapshot.outdated;
    if (labelled.some((entry, at) => entry !== entries[at])) return { entries: labelled, outdated };
  }
  return { entries, outdated };
}

function applyLabels(entries: readonly Entry[], labels: readonly Label[]): Entry[] {
  const items = peopleItems(labels);
  const itemsOf = groupBy(items, idOf);
  const labelsOf = groupBy(labels, idOf);
  const isRated = ({ ratings, rulings }: Item): boolean => ratings.length + rulings.length > 0;
  // A failed app counts 0 with no rating. Alone, these zeros would pass for a model's score from people.
  const begun = new Set(items.filter(isRated).map(({ model }) => model));
  const running = new Set(entries.flatMap(({ attempt }) => (attempt.exec?.at3 ? attempt.model : [])));
  return entries.map((entry) => {
    const { model, exec, status } = entry.attempt;
    const own = itemsOf.get(idOf(entry.attempt)) ?? [];
    const stands = exec?.at3
      ? own.some(isRated)
      : own.length > 0 && (begun.has(model) || !running.has(model));
    return status === "scored" && stands
      ? relabel(entry, own, labelsOf.get(idOf(entry.attempt)) ?? [])
      : entry;
  });
}

function relabel(entry: Entry, rated: readonly Item[], labels: readonly Label[]): Entry {
  const machineIis = entry.attempt.iis;
  const items = rated.map((item): RatedItem => {
    const { category, scope } = item;
    const { value } = valueItem(item);
    const machine = machineIis?.items.find((other) => other.category === category);
    if (value === null && machine?.result) return { ...machine, scope };
    const notes = labels.flatMap((label) =>
      label.category === category && label.note ? `“${label.note}”` : [],
    );
    const evidence = { summary: [describeRatings(item), ...notes].join(" "), trials: [] };
    const verdict = value === null ? { result: null } : { result: resultOf(value), value };
    return { category, scope, ...verdict, source: "labels", evidence };
  });
  const isWhole = items.every(({ result }) => result !== null);
  const valued = items.map((item) => ({ item, value: item.value ?? (item.result && VALUES[item.result]) }));
  const score = (scope?: Scope): number | null =>
    isWhole ? scoreAttempt(valued, (item) => scope === undefined || item.scope === scope) : null;
  const fromMachine = items.filter(({ source }) => source !== "labels").length;
  const iis: Iis = {
    ...{ score: score(), s1: score("S1"), s2: score("S2"), s3: score("S3") },
    source: "labels",
    inventory: "agreed in the annotation",
    note: !isWhole
      ? "An attempt with an unrated item has no IIS until its rating is finished."
      : fromMachine > 0
        ? `The machine's verdict stands for ${counted(fromMachine, "item")} that nobody has rated.`
        : null,
    items,
    actions: 0,
    exhausted: fromMachine > 0 && machineIis?.exhausted === true,
  };
  const disputed = rated.flatMap((item) => (valueItem(item).disputed ? item.category : []));
  const prompted = labels.flatMap((label) => (label.evidence_shown && label.result ? label.category : []));
  const overall = overallOf({ ...entry.attempt, iis });
  return { ...entry, attempt: { ...entry.attempt, iis, overall }, machineIis, disputed, prompted };
}

/** The result that most people gave; a tie is `partial`. */
function resultOf(value: number): Result {
  return value < 0.25 ? "none" : value > 0.75 ? "full" : "partial";
}

/** Without names, since a report may be published. */
function describeRatings({ failed, ratings, rulings }: Item): string {
  if (failed) return "The app does not run.";
  const list = (given: Item["ratings"]): string =>
    given
      .map(({ result }) => result)
      .sort()
      .join(", ");
  const parts = [
    ratings.length > 0 && `Rated ${list(ratings)}.`,
    rulings.length > 0 && `Ruled ${list(rulings)}.`,
  ];
  return parts.filter(Boolean).join(" ") || "Not rated yet.";
}
