import { changeOf, newWording, quote } from "../change.ts";
import type { Finding } from "../findings.ts";
import { traceOf } from "../ground/root.ts";
import { intentOf } from "../intent.ts";
import { markersIn } from "../marker.ts";
import { type RowChange, rowAround, rowChanges } from "../rows.ts";
import { depthOf, sharedDepth, twinOf, type View, type Widget } from "../view.ts";
import type { Click } from "./click.ts";

type RecordChange = Pick<Finding, "outcome" | "note" | "operation" | "subject">;

/** A click, seen against the page as it was before any menu or dialog was opened for it. */
interface Net {
  /** The control on that page that it all began with. */
  origin: Widget;
  change: Click["change"];
  rows: RowChange[];
}

const works = (operation: Finding["operation"], { widget }: Click, effect: string): RecordChange => ({
  outcome: "works",
  operation,
  note: `${quote(widget.label)} ${effect}.`,
});

/** The record that a click made, changed or removed. `fresh` is the page that it ended on, as it first was. */
export function recordChange(done: Click, fresh: View | undefined): RecordChange | null {
  const { job, widget, change, before, after } = done;
  const { intent, base, openers } = job;
  // The browser's prompt box is answered with the marker.
  if (
    markersIn(after).length > 0 &&
    markersIn(before).length + markersIn(base).length === 0 &&
    !change.navigated
  )
    return {
      ...works(
        intent === "create" ? "create" : "update",
        done,
        "asks for a text, which then shows as a record",
      ),
      subject: [...markersIn(after), ...change.removed],
    };

  const isGone = !twinOf(widget, after);
  const origin = (isGone && openers[0]) || widget;
  const from = change.navigated ? fresh : origin === widget ? before : base;
  if (!from) return null;
  const net = { origin, change: changeOf(from, after), rows: rowChanges(from, after) };
  const isAsked = openers.some((opener) => intentOf(opener, base) === "delete");
  const confirms = isAsked && isGone && intent !== "close" && !/^(no|keep|cancel)\b/.test(widget.words);
  const found =
    intent === "delete" || confirms
      ? promisedRemoval(done, net)
      : (seenRemoval(done, net) ?? (change.navigated ? null : seenEdit(done, net)));
  const subject = found?.operation === "create" ? net.change.added : net.change.removed;
  return (
    found && { ...found, subject: subject.length > 0 ? subject : net.change.removedWidgets.map(traceOf) }
  );
}

function promisedRemoval(done: Click, net: Net): RecordChange | null {
  const { change, widget, views } = done;
  const lost = net.rows.find(({ gone, come }) => gone.length > 0 && come.length <= 1);
  const isAsking = !change.navigated && change.addedWidgets.length > change.removedWidgets.length && !lost;
  if (isAsking) return null;
  const gone = lost?.gone[0]?.name ?? newWording(net.change.removed, net.change.added)[0]?.text;
  if (gone) return works("delete", done, `removes ${quote(gone)}`);
  if (change.navigated) return null;
  if (net.change.removed.length + net.change.removedWidgets.length > 0)
    return works("delete", done, "removes its record");
  // A refusal is an answer too.
  const isRefused = net.change.added.length > 0 || views.some((view) => view !== done.after);
  return isRefused ? null : { outcome: "dead", note: `${quote(widget.label)} removes nothing.` };
}

/** Whatever a control is called, it removes a record if the one that it stands in or beside goes, and no other. */
function seenRemoval(done: Click, { origin, change, rows }: Net): RecordChange | null {
  const { job, widget, before, after } = done;
  if (!["other", "close"].includes(job.intent) || (job.intent === "close" && origin !== widget)) return null;
  const news = newWording(change.added, change.removed).filter(({ live, floating }) => !live && !floating);
  if (news.length > 2) return null;
  const [marker] = markersIn(before);
  const isBeside =
    marker && !marker.floating && sharedDepth(marker.path, widget.path) >= depthOf(widget.path) - 3;
  if (isBeside && markersIn(after).length === 0 && !done.change.navigated && job.intent === "other")
    return works("delete", done, "removes the record that was typed");

  for (const { gone, come, before: all } of rows) {
    // A record may take two rows of a table.
    const [row] = gone;
    if (!row || gone.length > 2 || come.length > gone.length || all.length < 2) continue;
    const isNamed =
      before.texts.filter(({ text }) => text === row.name).length > (done.change.navigated ? 0 : 1);
    const isOwn =
      !done.change.navigated &&
      origin.path.startsWith(row.path) &&
      (origin.path !== row.path || origin !== widget);
    if (!isOwn && !(isNamed && gone.length === 1)) continue;
    const hasMoved = rows.some((other) => other.come.some(({ texts }) => texts.includes(row.name)));
    if (hasMoved) return works("update", done, `moves ${quote(row.name)}`);
    if (change.removed.some(({ text }) => text === row.name))
      return works("delete", done, `removes ${quote(row.name)}`);
  }
  return null;
}

function seenEdit(done: Click, { rows }: Net): RecordChange | null {
  const { job, widget, change, before } = done;
  const grown = rows.find(({ kind, come }) => kind === "widened" && come.length === 1);
  const opensForm = change.addedWidgets.some(({ field }) => field) && change.addedWidgets.length > 2;
  if (grown && !opensForm && (job.intent === "create" || /^(duplicate|copy)\b/.test(widget.words)))
    return works("create", done, `adds ${quote(grown.come[0]?.name ?? "")}`);
  const isStep = job.intent === "step" || (widget.bare && widget.icons === "plus");
  const row = isStep && rowAround(widget.path, before, 3);
  if (row && change.added.some(({ path }) => path.startsWith(row.path)))
    return works("update", done, `changes the amount of ${quote(row.name)}`);
  return null;
}
