import { CATEGORIES, InputError, type InventoryItem } from "@ui2app/core";
import { type Label, readLabels } from "@ui2app/interaction";
import { type Changes, type StoredInventory, type StoredMark, toPerson } from "./store.ts";
import { keyOf, nameOf, readInventories, type Study } from "./study.ts";

/** The author of an inventory that came from label files, which further files may add to. */
export const IMPORTED = "import";

type Row = Label & { line: number };

export interface ImportCounts {
  added: number;
  /** Ratings that took the place of another by the same person. The earlier one stays in the history. */
  replaced: number;
  unchanged: number;
}

/** Adds a file's labels to the study: all of them, or none. */
export async function importLabels(study: Study, path: string): Promise<ImportCounts> {
  const rows = await readLabels(path);
  const refuse = ({ line }: Row, cause: string, fix: string): InputError =>
    new InputError(`${path}, line ${line}: ${cause}.\n${fix} Nothing was imported.`);
  const subjects = new Map(study.subjects.map((subject) => [nameOf(subject), subject]));
  const markKey = (mark: StoredMark): string =>
    JSON.stringify([keyOf(mark), mark.person, mark.role, mark.item]);
  const standing = new Map((await study.store.marks()).map((mark) => [markKey(mark), mark]));
  const counts: ImportCounts = { added: 0, replaced: 0, unchanged: 0 };
  const changes: Required<Changes> = { people: [], inventories: [], marks: [] };

  for (const row of rows) {
    const { model, app, sample, annotator, category, result, note, role } = row;
    const subject = subjects.get(nameOf(row));
    const attempt = `${model} on ${app}, sample ${sample}`;
    if (!subject) {
      const models = [...new Set(study.subjects.map((other) => other.model))].join(", ");
      throw refuse(
        row,
        `the run has no scored attempt by ${attempt}`,
        `Correct the row; the run's models are ${models}.`,
      );
    }
    if (row.source !== "" && row.source !== subject.source) {
      throw refuse(
        row,
        `it rates an earlier answer by ${attempt}`,
        "Remove the row, or import it into the run that was rated.",
      );
    }
    if (role === "failed" || (result === "" && note === "")) continue;
    if (subject.siteDir === null) {
      if (result === "none" || result === "") continue;
      throw refuse(row, `it rates ${attempt}, which failed EXEC and counts 0`, "Remove the row.");
    }
    if (annotator === "") throw refuse(row, "it has no annotator", "Fill in the name.");

    const person = toPerson(annotator, role || "annotator");
    const mark = {
      model,
      app,
      sample,
      source: subject.source,
      person: person.key,
      role: person.role,
      item: category,
      value: result,
      note,
      at: 0,
    };
    const old = standing.get(markKey(mark));
    // A blank never erases a rating.
    if (
      old &&
      (result === "" ? old.value !== "" || old.note === note : old.value === result && old.note === note)
    ) {
      counts.unchanged++;
      continue;
    }
    counts[old?.value ? "replaced" : "added"]++;
    mark.at = Math.max(Date.now(), (old?.at ?? 0) + 1);
    standing.set(markKey(mark), mark);
    changes.marks.push(mark);
    changes.people.push(person);
  }
  changes.inventories = await impliedInventories(study, rows, refuse);
  await study.store.write(changes);
  return counts;
}

/** The rows' scopes settle an inventory that nobody has agreed, and must fit one that somebody has. */
async function impliedInventories(
  study: Study,
  rows: readonly Row[],
  refuse: (row: Row, cause: string, fix: string) => InputError,
): Promise<StoredInventory[]> {
  const firsts = new Map<string, Row>();
  for (const row of rows) {
    const first = firsts.get(`${row.app}|${row.category}`) ?? row;
    firsts.set(`${row.app}|${row.category}`, first);
    if (first.scope === row.scope) continue;
    const cause = `${row.category} of ${row.app} is ${row.scope} here and ${first.scope} on line ${first.line}`;
    throw refuse(row, cause, "An item has one scope for all models and annotators.");
  }
  const changed: StoredInventory[] = [];
  for (const [app, { items, agreed, author, version }] of await readInventories(study)) {
    const next = CATEGORIES.flatMap((category): InventoryItem[] => {
      const row = firsts.get(`${app}|${category}`);
      const item = items.find((other) => other.category === category);
      if (!row || row.scope === (item?.scope ?? "NA")) return item ? [item] : [];
      if (agreed && (item || author !== IMPORTED)) {
        const cause = `${category} of ${app} is ${row.scope} here and ${item?.scope ?? "NA"} in the agreed inventory`;
        throw refuse(row, cause, "Correct the row, or change the inventory in the annotation tool.");
      }
      return row.scope === "NA" ? [] : [{ category, scope: row.scope, note: item?.note ?? "" }];
    });
    const isMentioned = CATEGORIES.some((category) => firsts.has(`${app}|${category}`));
    if (!isMentioned || (agreed && next.length === items.length)) continue;
    changed.push({
      app,
      pictures: study.apps.get(app)?.pictures ?? "",
      version: version + 1,
      items: next,
      author: IMPORTED,
    });
  }
  return changed;
}
