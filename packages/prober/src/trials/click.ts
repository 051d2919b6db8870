import type { Category, Move } from "@ui2app/core";
import type { Job } from "../agenda.ts";
import { type Bench, noteArrival, noteNotice, placeAfter, responds } from "../bench.ts";
import { type Change, changeOf, newWording, quote } from "../change.ts";
import type { Finding } from "../findings.ts";
import { type Intent, siblingsOf } from "../intent.ts";
import { back, click } from "../moves.ts";
import { describeRows, hasRows, isArbitrary, type RowChange, rowChanges } from "../rows.ts";
import { routeOf, twinOf, type View, type Widget } from "../view.ts";
import type { Effect } from "../visitor.ts";
import { recordChange } from "./records.ts";
import { tryUndo } from "./undo.ts";

export type ClickJob = Extract<Job, { kind: "click" }>;

/** One click, and what it did. */
export interface Click extends Effect {
  job: ClickJob;
  widget: Widget;
  change: Change;
}

/** The first of a group may be the one that is chosen already, and a second may have nothing to do. */
const MAX_SILENT = 3;
/** Each tab may hold controls of its own. */
const MAX_SWAPS = 6;
/** With a longer label it is a row that shows its details, and those are all alike. */
const MAX_TAB_LABEL = 24;
const MAX_MEMBERS = 14;

const PROMISED: Partial<Record<Intent, Category>> = {
  theme: "toggle",
  switch: "toggle",
  tab: "toggle",
  open: "expand",
  sort: "list",
  filter: "list",
  page: "list",
  create: "crud",
  update: "crud",
  delete: "crud",
  cart: "cross-route",
};

/** Clicks controls that one piece of code made, until more of them would show nothing new. */
export async function tryClicks(bench: Bench, job: ClickJob): Promise<void> {
  const { visitor } = bench;
  const { place, widgets } = job;
  const order = job.isNamed ? widgets : [...widgets.slice(1), ...widgets.slice(0, 1)];
  const silent: Widget[] = [];
  let swaps = 0;
  let hasResponded = false;
  for (const [index, widget] of order.slice(0, MAX_MEMBERS).entries()) {
    if (!(await visitor.reach(place))) return;
    const effect = await visitor.take(click(widget));
    if (!effect && index >= MAX_SILENT) break;
    if (!effect) continue;
    if (!responds(effect)) {
      if (silent.push(widget) >= MAX_SILENT) break;
      continue;
    }
    hasResponded = true;
    bench.responded.add(widget);
    const change = changeOf(effect.before, effect.after);
    const next = await judge(
      bench,
      { ...effect, job, widget, change },
      index + 1 < Math.min(order.length, 2),
    );
    if (next === "enough" || (next === "swap" && ++swaps >= MAX_SWAPS)) return;
  }
  const [widget] = silent;
  if (widget && !hasResponded) noteDead(bench, job, widget);
}

/** The finding for a control that promises a category, should it turn out to do only what any click does. */
export function asDead({ place, intent, widgets: [widget] }: ClickJob): Finding | null {
  const category = PROMISED[intent];
  if (!category || !widget) return null;
  const note = `Clicking ${quote(widget.label)} does only what unrelated clicks do too.`;
  return { category, outcome: "dead", note, place, moves: [click(widget)] };
}

function noteDead({ findings, silent }: Bench, { place, intent, widgets }: ClickJob, widget: Widget): void {
  // A row of like buttons of which one looks different is a bar of tabs.
  const row = siblingsOf(widget, place.view).filter(({ shape }) => shape === widget.shape);
  const isBar =
    intent === "other" &&
    row.length > (widget.wired ? 1 : 2) &&
    new Set(row.map(({ look }) => look)).size === 2;
  const category = isBar && widgets.length > 1 ? "toggle" : PROMISED[intent];
  if (!category) return;
  const note = `Clicking ${quote(widget.label)} changes nothing.`;
  const doubtful = widget.inHeader && widget.icons === "" && !widget.aria.includes("sort");
  const finding: Finding = { category, outcome: "dead", doubtful, note, place, moves: [click(widget)] };
  if (widget.wired && (category === "toggle" || category === "list")) silent.push({ finding, widget });
  else findings.push(finding);
}

/** Says what the click was, and whether its like are worth trying. */
async function judge(bench: Bench, done: Click, hasMore: boolean): Promise<"enough" | "swap" | "more"> {
  const { visitor, findings, deeds, agenda } = bench;
  const { job, widget, change, before, after } = done;
  const { place, intent, base } = job;
  const moves = [click(widget)];
  const name = quote(widget.label);
  const deed = { place, moves, base, label: widget.label };
  const noticed = noteNotice(bench, place, moves, done);
  const record = recordChange(done, agenda.pageAt(after.url)?.view);
  if (record) findings.push({ ...record, category: "crud", place, moves });
  if (intent === "cart" || record?.outcome === "works")
    deeds.push({ ...deed, kind: record ? "record" : "cart" });

  if (change.navigated) {
    const isNew = noteArrival(bench, job, moves, after);
    if (intent !== "cart" && !record && (noticed || job.depth > 0))
      deeds.push({ ...deed, kind: "other", isAnnounced: noticed });
    if (!noticed && !record && job.depth === 0) await visitor.take(back(routeOf(before.url)));
    return isNew ? "more" : "enough";
  }
  if (bench.routeless && isAnotherPage(done)) {
    const isKnown = agenda.pages.some(
      ({ view }) => changeOf(view, after).added.length < change.added.length / 4,
    );
    if (!isKnown) agenda.addPage(placeAfter(place, moves, after), { root: job.root, from: null });
    return isKnown ? "swap" : "more";
  }
  if (record || intent === "cart") {
    noteArrival(bench, job, moves, after, record?.outcome === "works" ? undefined : widget);
    return "enough";
  }

  // The tab that is chosen already may bring up a message, and nothing that lasts.
  if (!change.any && job.isNamed && widget === job.widgets[0] && hasNeighbour(done)) return "more";

  const rows = listChange(done);
  if (rows && isArbitrary(rows, widget.label)) {
    const note = `${name} hides rows that show its own word, and keeps some that do not.`;
    findings.push({ category: "list", outcome: "dead", place, moves, note });
    return "enough";
  }
  if (rows) {
    findings.push({
      category: "list",
      outcome: "works",
      place,
      moves,
      subject: rows.texts,
      note: `${name} ${describeRows(rows)}.`,
    });
    if (intent !== "other" && intent !== "tab") return "enough";
  }
  const isRowControl = intent === "filter" || intent === "sort" || intent === "page";
  const hasNewWords = newWording(change.added, change.removed).some(({ inControl }) => !inControl);
  if (
    isRowControl &&
    !hasNewWords &&
    change.addedWidgets.length < 2 &&
    change.removed.length <= 2 &&
    change.added.length <= 2
  ) {
    // The rows may be in this order already, or all of this kind.
    const again = intent === "sort" && twinOf(widget, after);
    const second = again && (await visitor.take(click(again)));
    const sorted = second && rowChanges(second.before, second.after)[0];
    const found = { category: "list", place, moves } as const;
    if (sorted)
      findings.push({
        ...found,
        outcome: "works",
        moves: [...moves, ...moves],
        subject: sorted.texts,
        note: `${name} ${describeRows(sorted)}.`,
      });
    else if (!hasMore && hasRows(before))
      findings.push({
        ...found,
        outcome: "dead",
        note: `${name} is marked as chosen, and the rows stay as they were.`,
      });
    return "enough";
  }

  const undone = change.any ? await tryUndo(bench, done) : null;
  const opens = undone?.category === "expand" || change.addedWidgets.length > change.removedWidgets.length;
  const isNew = noteArrival(bench, job, moves, after, opens ? widget : undefined);
  if (undone && !(rows && undone.category === "expand"))
    findings.push({ ...undone, place, moves: [...moves, ...undone.moves] });
  if (undone?.category !== "expand" && !rows && intent !== "close") {
    const isMark = undone?.outcome === "works" && undone.moves[0]?.key === widget.path;
    deeds.push({ ...deed, kind: intent === "theme" ? "theme" : isMark || noticed ? "mark" : "other" });
  }
  const swapped = change.added.length > 2 && change.removed.length > 2 && !rows;
  const isBar = hasNeighbour(done);
  return isNew && isBar
    ? "more"
    : (swapped || change.addedWidgets.length > 1) && isBar && widget.label.length <= MAX_TAB_LABEL
      ? "swap"
      : "enough";
}

const hasNeighbour = ({ job, widget, before }: Click): boolean =>
  siblingsOf(widget, before).filter((other) => job.widgets.some(({ path }) => path === other.path)).length >
  1;

/** In an app with no routes, a control that stays while most of the text is replaced has led to another page. */
function isAnotherPage({ change, before, after }: Click): boolean {
  const content = (view: View): number => view.texts.filter(({ inControl }) => !inControl).length;
  const swapped = (texts: Change["added"]): number =>
    texts.filter(({ inControl, floating }) => !inControl && !floating).length;
  return swapped(change.removed) > 0.6 * content(before) && swapped(change.added) > 0.6 * content(after);
}

/** The rows that a click searched, filtered, sorted or paged. */
function listChange({ job, widget, before, after, change }: Click): RowChange | undefined {
  const promises = ["sort", "filter", "page"].includes(job.intent);
  if (["open", "create", "update", "delete", "close", "step", "theme"].includes(job.intent)) return undefined;
  // An item of a menu is judged against the page without the menu.
  const isItem = job.openers.length > 0 && !twinOf(widget, after);
  const origin = (isItem && job.openers[0]) || widget;
  const found = rowChanges(isItem ? job.base : before, after).find((rows) => {
    const own = rows.before.findIndex(({ path }) => origin.path.startsWith(path));
    if (own > 0 || (own === 0 && !promises)) return false;
    if (promises) return true;
    const isRich = rows.before.length > 2 && rows.before.some(({ texts }) => texts.length > 1);
    if (rows.kind === "widened") return false;
    if (rows.kind === "replaced") return isRich && rows.gone.length < rows.before.length - 1;
    return isRich && (rows.kind === "reordered" || rows.gone.length > 1);
  });
  if (found || job.intent !== "filter" || change.removed.length < 3) return found;
  // Nothing matched, or the rows are laid out as no list is.
  const gone = change.removed.map(({ path, text }) => ({ path, texts: [text], name: text }));
  return change.added.length < gone.length
    ? { kind: "narrowed", path: "", before: gone, texts: change.removed, gone, come: [] }
    : undefined;
}

export type Undone = Omit<Finding, "place"> & { moves: Move[] };
