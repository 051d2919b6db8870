import type { Move } from "@ui2app/core";
import type { Job } from "../agenda.ts";
import { type Bench, noteArrival, noteNotice, responds } from "../bench.ts";
import { changeOf, quote } from "../change.ts";
import { nearest } from "../forms.ts";
import { isForRows } from "../intent.ts";
import { choose, click, press } from "../moves.ts";
import { describeRows, hasRows, rowAround, rowChanges } from "../rows.ts";
import { looksSame, type View, type Widget } from "../view.ts";
import { tryForm } from "./form.ts";
import { trySearch } from "./search.ts";

export type FieldJob = Extract<Job, { kind: "field" }>;

/** Tries a field that belongs to no form. */
export async function tryField(bench: Bench, job: FieldJob): Promise<void> {
  const { widget } = job;
  if (widget.kind !== "text") return tryChoice(bench, job);
  if (!/^(text|search|textarea)$/.test(widget.field?.type ?? "")) return;
  const maySearch = widget.field?.type !== "textarea" && (isForRows(widget) || widget.field?.value === "");
  if (
    (maySearch && (await trySearch(bench, job))) ||
    isForRows(widget) ||
    !widget.wired ||
    widget.field?.type === "textarea"
  )
    return;
  await tryForm(bench, { ...job, kind: "form", form: { fields: [widget], submit: null } });
}

/** The button that puts a search or a filter into effect. */
export function applierOf(widget: Widget, view: View): Widget | undefined {
  const buttons = view.widgets.filter(
    ({ kind, words, icons, bare, submits, form }) =>
      kind === "button" &&
      ((submits && form === widget.form) ||
        /^\W*(apply|search|find|go)\b/.test(words) ||
        (bare && icons === "search")),
  );
  return nearest(widget, buttons, view, 4);
}

async function tryChoice(bench: Bench, job: FieldJob): Promise<void> {
  const { visitor, findings, deeds } = bench;
  const { widget, place, base } = job;
  const { options = [], option = 0 } = widget.field ?? {};
  const others = [...options.keys()].filter((at) => at !== option);
  const tries =
    widget.kind === "range"
      ? [press("Home", widget), press("End", widget)]
      : [...others.filter((at) => at > option), ...others.filter((at) => at < option)]
          .slice(0, 3)
          .map((at) => choose(widget, at));
  const row = rowAround(widget.path, place.view, 2);
  const isInRow =
    row && place.view.widgets.filter(({ shape }) => shape === widget.shape).length > 1 && !isForRows(widget);
  const applier = applierOf(widget, place.view);
  if (!(await visitor.reach(place))) return;
  const moves: Move[] = [];
  for (const move of tries) {
    let effect = await visitor.take(move);
    if (!effect) return;
    moves.push(move);
    if (!responds(effect) && applier) {
      effect = (await visitor.take(click(applier))) ?? effect;
      moves.push(click(applier));
    }
    const change = changeOf(place.view, effect.after);
    const noticed = noteNotice(bench, place, [...moves], effect);
    if (change.navigated) return void noteArrival(bench, job, moves, effect.after);
    const name = `Choosing ${quote(move.label)}`;
    const [rows] = rowChanges(place.view, effect.after);
    const isEmptied = change.removed.length > 3 && change.removed.length > 2 * change.added.length;
    if (
      !isInRow &&
      (rows
        ? rows.kind !== "replaced" || isForRows(widget) || rows.gone.length > 1
        : isEmptied && isForRows(widget))
    ) {
      findings.push({
        category: "list",
        outcome: "works",
        place,
        moves,
        subject: rows?.texts ?? change.removed,
        note: `${name} ${rows ? describeRows(rows) : "leaves fewer rows"}.`,
      });
      if (widget.kind === "select" && !applier) await visitor.take(choose(widget, option));
      return;
    }
    if (!isForRows(widget)) {
      if (isInRow && widget.kind === "select" && (change.added.length > 0 || noticed))
        findings.push({
          category: "crud",
          outcome: "works",
          operation: "update",
          place,
          moves,
          subject: place.view.texts.filter(({ path }) => path.startsWith(row.path)),
          note: `${name} changes ${quote(row.name)}.`,
        });
      if (widget.wired && !looksSame(place.view, effect.after))
        deeds.push({ place, moves, base, label: widget.label, kind: "other" });
      if (change.addedWidgets.length > 0) noteArrival(bench, job, moves, effect.after);
      return;
    }
    // Figures that follow a filter are no rows, but they are no dead control either.
    if (change.added.length > 2) return;
  }
  if (tries.length > 0)
    findings.push({
      category: "list",
      outcome: "dead",
      doubtful: place.steps.some(({ action }) => action === "type") || !hasRows(place.view),
      place,
      moves,
      note: `No choice in ${quote(widget.label)} changes the rows.`,
    });
}
