import type { Category, Move } from "@ui2app/core";
import type { Job } from "../agenda.ts";
import { type Bench, noteArrival, noteNotice, placeAfter, responds } from "../bench.ts";
import { type Change, changeOf, newWording, quote } from "../change.ts";
import type { Finding } from "../findings.ts";
import { barOf, type Intent, siblingsOf } from "../intent.ts";
import { back, click } from "../moves.ts";
import { describeRows, hasRows, headsList, isArbitrary, rowAround, rowChanges } from "../rows.ts";
import { depthOf, pageOf, routeOf, sharedDepth, type Text, twinOf, type View, type Widget } from "../view.ts";
import type { Effect } from "../visitor.ts";
import { listChange, originOf } from "./list-change.ts";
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
/** The items of a menu or the buttons of a dialog share their code, and each does something else. */
const MAX_COMMANDS = 8;
/** Options that may leave the rows as they are before a filter counts as dead. */
const MAX_IDLE_OPTIONS = 3;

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
  const turned = job.isNamed ? widgets : [...widgets.slice(1), ...widgets.slice(0, 1)];
  const order = turned.filter(
    ({ isChosen, label }) => job.intent !== "option" || !(isChosen || label === job.openers.at(-1)?.label),
  );
  const areCommands =
    widgets.length <= MAX_COMMANDS &&
    job.intent !== "option" &&
    job.openers.length > 0 &&
    new Set(widgets.map(({ label }) => label)).size === widgets.length &&
    widgets.every(({ floating, bare }) => floating && !bare) &&
    (widgets.length <= 3 || widgets.every(({ aria }) => !/^(tab|radio|checkbox)/.test(aria)));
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
    bench.responded.push(widget);
    const change = changeOf(effect.before, effect.after);
    const next = await judge(
      bench,
      { ...effect, job, widget, change },
      index + 1 < Math.min(order.length, MAX_IDLE_OPTIONS),
    );
    if (areCommands && !twinOf(widget, effect.after)) continue;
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
  const row = barOf(widget, place.view);
  const isBar =
    intent === "other" &&
    row.length > (widget.wired ? 1 : 2) &&
    new Set(row.map(({ look }) => look)).size === 2;
  // The same words among the buttons of each record promise to do something with it.
  const isOfRecord =
    intent === "other" &&
    !widget.bare &&
    widget.icons === "" &&
    widget.aria === "button" &&
    widgets.length > 1 &&
    siblingsOf(widget, place.view).length > 1 &&
    widgets.every(
      ({ label, path }) => label === widget.label && (rowAround(path, place.view)?.path ?? path) !== path,
    );
  const category = isBar && widgets.length > 1 ? "toggle" : isOfRecord ? "crud" : PROMISED[intent];
  if (!category) return;
  const note = `Clicking ${quote(widget.label)} changes nothing.`;
  // A heading may never have been meant to sort, and a button beside an empty field may wait for its text.
  const isWaiting =
    intent === "create" &&
    place.view.widgets.some(
      ({ kind, path }) => kind === "text" && sharedDepth(path, widget.path) >= depthOf(widget.path) - 2,
    );
  const doubtful =
    isWaiting ||
    (intent === "filter" && !headsList(widget, place.view)) ||
    (widget.inHeader && widget.icons === "" && !widget.aria.includes("sort"));
  const finding: Finding = { category, outcome: "dead", doubtful, note, place, moves: [click(widget)] };
  if (widget.wired || isOfRecord) silent.push({ finding, widget, needsPeer: isOfRecord });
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
  const isPurchase = !record && (intent === "cart" || (!change.navigated && raisesCount(done)));
  if (record?.outcome === "works") deeds.push({ ...deed, kind: raisesCount(done) ? "cart" : "record" });
  // One that opens a dialog or another page may only lead to the button that adds.
  const leadsOn = !raisesCount(done) && !noticed && (change.navigated || change.addedWidgets.length > 1);
  const isAdded =
    isPurchase && !leadsOn && (intent === "cart" || !twinOf(widget, after) || change.addedWidgets.length > 1);
  if (isAdded) deeds.push({ ...deed, kind: "cart" });

  if (change.navigated) {
    const isNew = noteArrival(bench, job, moves, after);
    if (!isAdded && !record && (noticed || job.depth > 0 || raisesCount(done)))
      deeds.push({ ...deed, kind: raisesCount(done) ? "cart" : "other", isAnnounced: noticed });
    if (!noticed && !record && job.depth === 0) await visitor.take(back(routeOf(before.url)));
    return isNew ? "more" : "enough";
  }
  if (bench.routeless && intent !== "switch" && isAnotherPage(done)) {
    const isKnown = agenda.pages.some(
      ({ view }) => changeOf(view, after).added.length < change.added.length / 4,
    );
    if (!isKnown) agenda.addPage(placeAfter(place, moves, after), { root: job.root, from: null });
    return isKnown ? "swap" : "more";
  }
  if (record || isAdded) {
    noteArrival(bench, job, moves, after, record?.outcome === "dead" ? widget : undefined);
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
    // A filter may bring up controls of its own, such as one that saves it.
    if (intent === "option") noteArrival(bench, job, moves, after);
    if (intent === "sort" || intent === "page" || intent === "option") return "enough";
  }
  const idle = rows ? null : await judgeIdle(bench, done, hasMore);
  if (idle) return idle;

  const undone = change.any ? await tryUndo(bench, done) : null;
  const opens = undone?.category === "expand" || change.addedWidgets.length > change.removedWidgets.length;
  const isNew = noteArrival(bench, job, moves, after, opens ? widget : undefined);
  if (undone && !(rows && undone.category === "expand"))
    findings.push({ ...undone, place, moves: [...moves, ...undone.moves] });
  if (undone?.category !== "expand" && !rows && intent !== "close") {
    const isMark = undone?.outcome === "works" && undone.moves[0]?.key === widget.path;
    const isTheme = before.ground !== after.ground && change.added.length <= 2;
    deeds.push({
      ...deed,
      kind: isTheme ? "theme" : isPurchase && !isMark ? "cart" : isMark || noticed ? "mark" : "other",
    });
  }
  const swapped = change.added.length > 2 && change.removed.length > 2 && !rows;
  const isBar = hasNeighbour(done);
  return isNew && isBar
    ? "more"
    : (swapped || change.addedWidgets.length > 1) && isBar && widget.label.length <= MAX_TAB_LABEL
      ? "swap"
      : "enough";
}

/** Judges a control that promises to change the rows, and has changed only itself. `null` if it is no such one. */
async function judgeIdle(
  { visitor, findings }: Bench,
  done: Click,
  hasMore: boolean,
): Promise<"enough" | "more" | null> {
  const { job, widget, after } = done;
  const { intent, place } = job;
  const { origin, from } = originOf(done);
  const change = changeOf(from, after);
  const isFilter =
    intent === "option"
      ? origin.aria.startsWith("combobox") && headsList(origin, from)
      : /^(filter|sort|page)$/.test(intent);
  const hasNewWords = newWording(change.added, change.removed).some(({ inControl }) => !inControl);
  if (
    !isFilter ||
    hasNewWords ||
    change.addedWidgets.length > 1 ||
    change.removed.length > 2 ||
    change.added.length > 2
  )
    return null;
  // The rows may be in this order already, or all of this kind.
  const again = intent === "sort" && twinOf(widget, after);
  const second = again && (await visitor.take(click(again)));
  const sorted = second && rowChanges(second.before, second.after)[0];
  const name = quote(widget.label);
  const found = { category: "list", place } as const;
  if (sorted) {
    const moves = [click(widget), click(widget)];
    findings.push({
      ...found,
      outcome: "works",
      moves,
      subject: sorted.texts,
      note: `${name} ${describeRows(sorted)}.`,
    });
    return "enough";
  }
  if (hasMore) return "more";
  const doubtful =
    place.steps.some(({ action }) => action === "type") ||
    (intent === "filter" && !headsList(origin, from)) ||
    // A period or a size may rightly hold the same rows.
    (intent === "option" && /\d/.test(widget.label));
  if (hasRows(from))
    findings.push({
      ...found,
      moves: [click(widget)],
      outcome: "dead",
      doubtful,
      note: `${name} is marked as chosen, and the rows stay as they were.`,
    });
  // A bar that does not filter may still be a choice.
  return intent === "filter" && widget.kind !== "link" && doubtful ? null : "enough";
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

/** Whether a click raised a count in a link or the page's header, as adding to a cart does. */
function raisesCount({ widget, before, after, change }: Click): boolean {
  const numberIn = ({ text }: Text): number => Number(/^\D{0,20}(\d+)\D{0,3}$/.exec(text)?.[1]);
  const links = after.widgets.filter(({ url }) => url && pageOf(url) !== pageOf(before.url));
  return change.added.some((text) => {
    const isBadge =
      text.inChrome ||
      links.some(({ path, label }) => text.path.startsWith(path) && label.length <= MAX_TAB_LABEL);
    const old = change.removed.find(({ path }) => path === text.path);
    return (
      isBadge &&
      !text.path.startsWith(widget.path) &&
      numberIn(text) > ((old && numberIn(old)) || 0) &&
      (old || /^\d+$/.test(text.text))
    );
  });
}

export type Undone = Omit<Finding, "place"> & { moves: Move[] };
