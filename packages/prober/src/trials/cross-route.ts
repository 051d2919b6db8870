import type { Move } from "@ui2app/core";
import { type Bench, where } from "../bench.ts";
import { changeOf, newWording, quote, textsNotIn } from "../change.ts";
import type { Deed, Finding } from "../findings.ts";
import { hasMarker } from "../marker.ts";
import { click, visit } from "../moves.ts";
import { rowAround } from "../rows.ts";
import { pageOf, type Text, type View } from "../view.ts";
import type { Place } from "../visitor.ts";

/** Pages looked at after one deed. */
const MAX_TOUR = 9;
const RANKS: Deed["kind"][] = ["cart", "record", "mark", "theme", "other"];
const KEEPS = /cart|basket|bag|order|saved|favou?rite|wish|list|library|bookmark|queue|my/i;

/** The deeds in the order in which to follow them up: the likeliest kind first, and the pages by turns. */
export function rankDeeds(deeds: readonly Deed[]): Deed[] {
  const turn = (deed: Deed): number =>
    deeds
      .slice(0, deeds.indexOf(deed))
      .filter(({ kind, base }) => kind === deed.kind && base.url === deed.base.url).length;
  const rank = (deed: Deed): number => (deed.owesRecord ? 0.5 : RANKS.indexOf(deed.kind)) + 1.5 * turn(deed);
  return deeds
    .map((deed) => ({ deed, rank: rank(deed) }))
    .sort((a, b) => a.rank - b.rank)
    .map(({ deed }) => deed);
}

/** A part that every page shows may be made anew on each. */
const isSamePlace = (a: Text, b: Text): boolean =>
  (a.path === b.path && a.id === b.id) || (a.kin === b.kin && a.box.x === b.box.x && a.box.y === b.box.y);

/** Goes to a page inside the app: by its link or button if one is at hand, else by its history. */
async function goTo({ visitor, routeless }: Bench, page: Place, moves: Move[]): Promise<View | null> {
  const label = page.steps.at(-1)?.label;
  const control = visitor.view.widgets.find((widget) =>
    routeless
      ? widget.label.replace(/\d/g, "").trim() === label?.replace(/\d/g, "").trim()
      : widget.url && pageOf(widget.url) === pageOf(page.view.url),
  );
  for (const move of [control && click(control), !routeless && visit(where(page))]) {
    if (!move || !(await visitor.take(move))) continue;
    moves.push(move);
    return routeless || pageOf(visitor.view.url) === pageOf(page.view.url) ? visitor.view : null;
  }
  return null;
}

/** Does a deed again on a fresh load, and looks for it on the other pages and after coming back. */
export async function followDeed(bench: Bench, deed: Deed): Promise<void> {
  const { visitor, agenda, findings, grounding } = bench;
  const { place, base, kind } = deed;
  await visitor.load(place.route);
  if (!(await visitor.follow(place.steps))) return;
  const ground = kind === "theme" && (await visitor.paint()).ground;
  if (!(await visitor.follow(deed.moves))) return;
  const done = visitor.view;
  const isHere = (page: Place): boolean =>
    bench.routeless ? page.view === base : pageOf(page.view.url) === pageOf(done.url);
  const home = agenda.pages.find(isHere);
  const isAway = pageOf(done.url) !== pageOf(base.url);
  const own = changeOf(base, done);
  const moves = [...deed.moves];
  const name = quote(deed.label);
  const note = (outcome: Finding["outcome"], text: string, more: Partial<Finding> = {}): void =>
    void findings.push({
      category: "cross-route",
      outcome,
      note: text,
      ...more,
      place,
      moves: [...moves],
      shows: deed.moves.length,
    });

  const hints = `${deed.label} ${own.added.map(({ text }) => text).join(" ")}`.toLowerCase();
  const promise = (page: Place): number => {
    const words =
      where(page)
        .toLowerCase()
        .match(/[a-z]{4,}/g) ?? [];
    const isParent = where(page) !== "/" && pageOf(base.url).startsWith(where(page));
    return (
      (kind !== "record" && KEEPS.test(where(page)) ? 2 : 0) +
      (words.some((word) => hints.includes(word.slice(0, 5))) ? 2 : 0) +
      (isParent ? 3 : 0) +
      (grounding?.hasPage(page.view.url) ? 4 : 0) -
      words.length / 10
    );
  };
  const others = agenda.pages.filter((page) => !isHere(page)).sort((a, b) => promise(b) - promise(a));
  let badge: Text | undefined;
  let isKept = false;
  /** What follows the visitor from page to page, as a header does. */
  const carried = new Set<string>();
  for (const [index, page] of [...(isAway && home ? [home] : []), ...others].slice(0, MAX_TOUR).entries()) {
    const view = page === home ? done : await goTo(bench, page, moves);
    if (!view) continue;
    const isCarried = (text: Text): boolean =>
      page !== home && done.texts.some((one) => one.text === text.text && isSamePlace(one, text));
    const { added, removed } = changeOf(page.view, view);
    for (const text of view.texts.filter(isCarried)) carried.add(text.text);
    badge ??= added.find(
      (text) =>
        isCarried(text) && /\d/.test(text.text) && textsNotIn(done, base).some(({ id }) => id === text.id),
    );
    const news = added.filter(
      (text) => hasMarker(text.text) || !(isCarried(text) || text.live || text.floating),
    );
    const losses = newWording(removed, added).filter(
      ({ floating, inControl, path }) => !floating && (!inControl || rowAround(path, page.view)),
    );
    const sign =
      news.find(({ text }) => hasMarker(text)) ??
      newWording(news, removed)[0] ??
      news[0] ??
      (losses.length > 1 ? losses[0] : undefined);
    if (
      ground &&
      (await visitor.paint()).ground !== ground &&
      (await differsFromControl(bench, deed, moves, "ground"))
    )
      return note("works", `The theme chosen with ${name} holds on ${where(page)}.`);
    if (ground)
      return note("dead", `The theme chosen with ${name} is lost on ${where(page)}.`, { doubtful: true });
    const isPictured = grounding?.hasPage(view.url) ?? true;
    const about = { subject: [...news, ...losses], quotes: isPictured || kind === "cart" ? news : [] };
    if (sign && hasMarker(sign.text)) {
      const isRecord = rowAround(sign.path, view, 1) !== undefined;
      if (isRecord && deed.isUnseen)
        findings.push({
          category: "crud",
          outcome: "works",
          operation: "create",
          ...about,
          place,
          moves: [...moves],
          note: `What is typed for ${name} shows as a record on ${where(page)}.`,
        });
      return note("works", `What is typed for ${name} shows on ${where(page)}.`, about);
    }
    // A record may yet be found on a later page.
    if (
      sign &&
      deed.isUnseen &&
      !deed.owesRecord &&
      findings.some((one) => one.category === "cross-route" && one.outcome === "works")
    )
      continue;
    if (sign) {
      if (!(await differsFromControl(bench, deed, moves, page, sign))) return;
      if (kind === "cart")
        findings.push({
          category: "crud",
          outcome: "works",
          operation: "create",
          doubtful: true,
          ...about,
          place,
          moves: [...moves],
          note: `${name} adds a line on ${where(page)}.`,
        });
      return note(
        "works",
        `After ${name}, ${where(page)} ${news.includes(sign) ? "shows" : "no longer shows"} ${quote(sign.text)}.`,
        about,
      );
    }
    if (index > 0 || isAway || !home || kind === "cart" || deed.isUnseen) continue;

    // What changed on the page itself need only be there still.
    const kept = (text: Text): boolean => !carried.has(text.text) && !text.live && !text.floating;
    const [came, went] = [own.added.filter(kept), own.removed.filter(kept)];
    const control =
      deed.moves.length === 1 ? base.widgets.find(({ path }) => path === deed.moves[0]?.key) : undefined;
    const stateIn = (one: View): number | undefined =>
      one.widgets.find(({ path }) => path === control?.path)?.state;
    const isFlipped =
      control !== undefined &&
      done.widgets.length >= base.widgets.length &&
      stateIn(done) !== control.state &&
      stateIn(done) !== stateIn(home.view) &&
      !view.widgets.some(({ id }) => id === done.widgets.find(({ path }) => path === control.path)?.id);
    if (came.length + went.length === 0 && !isFlipped) continue;
    const again = await goTo(bench, home, moves);
    if (!again) return;
    const now = changeOf(home.view, again);
    const isThere = (texts: Text[], among: Text[]): boolean =>
      texts.some(({ text }) => among.some((one) => one.text === text));
    isKept =
      isThere(came, now.added) ||
      isThere(went, now.removed) ||
      (isFlipped && stateIn(again) === stateIn(done));
    if (isKept) {
      note("works", `What ${name} changed is still there after going to ${where(page)} and back.`, {
        subject: isFlipped ? undefined : [...came, ...went],
        isMinor: true,
      });
      // A reference's control is named if a later page shows it too.
      if (!bench.isReference) return;
    } else if (!badge)
      return note("dead", `What ${name} changed is lost after going to ${where(page)} and back.`, {
        doubtful: true,
      });
  }
  if (isKept) return;
  if (deed.owesRecord && others.length <= MAX_TOUR)
    findings.push({
      category: "crud",
      outcome: "dead",
      place,
      moves: deed.moves,
      note: `What is typed for ${name} shows nowhere.`,
    });
  if (badge)
    note(
      "flawed",
      `After ${name} the count ${quote(badge.text)} follows from page to page, but no page shows what was added.`,
      kind === "cart" ? {} : { doubtful: true, subject: [badge] },
    );
  else if (kind === "cart" || kind === "record")
    note("dead", `No other page shows what ${name} did.`, { doubtful: kind !== "cart" });
}

/** Takes the same way without the deed, since a page may change with any visit, or with what led to the deed. */
async function differsFromControl(
  bench: Bench,
  deed: Deed,
  moves: readonly Move[],
  page: Place | "ground",
  sign?: Text,
): Promise<boolean> {
  const { visitor } = bench;
  const seen = visitor.view;
  const ground = page === "ground" && (await visitor.paint()).ground;
  await visitor.load(deed.place.route);
  await visitor.follow(deed.place.steps);
  const way = moves.slice(deed.moves.length);
  if (page === "ground") return (await visitor.follow(way)) && (await visitor.paint()).ground !== ground;
  const count = (view: View): number => view.texts.filter(({ text }) => text === sign?.text).length;
  // A link on the way may have a handler of its own, which an address would pass by.
  if (!bench.routeless && way.some(({ action }) => action === "click")) {
    const isSame = (await visitor.follow(way)) && pageOf(visitor.view.url) === pageOf(seen.url);
    if (isSame) return count(visitor.view) !== count(seen);
    await visitor.load(deed.place.route);
    await visitor.follow(deed.place.steps);
  }
  if (!bench.routeless)
    await visitor.follow(way.slice(0, -1).flatMap((move) => (move.action === "visit" ? move : [])));
  const control = bench.routeless
    ? await goTo(bench, page, [])
    : (await visitor.take(visit(where({ ...page, view: seen }))))?.after;
  return control != null && count(control) !== count(seen);
}
