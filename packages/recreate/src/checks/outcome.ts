import { routeOf } from "@ui2app/browser";
import type { Outcome } from "./check.ts";
import type { Reading } from "./in-page/eyes.ts";

const MAX_TEXT = 80;
/** Texts of each sort that one step expects. More would fail a rebuild for a detail. */
const MAX_EXPECTED = 2;

/** Letter case and white space depend on styles and markup, so they never count. */
export const fold = (text: string): string => text.replace(/\s+/g, "").toLowerCase();

const count = ({ words }: Reading, text: string): number => words.split(fold(text)).length - 1;

function precedes({ words }: Reading, first: string, second: string): boolean {
  const at = words.indexOf(fold(first));
  return at >= 0 && at < words.indexOf(fold(second));
}

/** A route less its query, where an app may or may not keep its state. */
export function pageOf(url: string): string | null {
  return routeOf(url)?.replace(/\?[^#]*/g, "") ?? null;
}

/** The first thing that is not as expected, in words; `null` if all is. A `link` is for the caller to find. */
export function mismatch(outcome: Outcome, before: Reading, now: Reading): string | null {
  const { title, route, shows = [], hides = [], gains = [], loses = [], swaps } = outcome;
  const page = pageOf(now.url);
  const faults = [
    title !== undefined && fold(now.title) !== fold(title) && `The title is not “${title}”.`,
    route !== undefined && page !== route && `The address is ${page ?? "another site's"}, not ${route}.`,
    ...shows.map((text) => count(now, text) === 0 && `“${text}” is not shown.`),
    ...hides.map((text) => count(now, text) > 0 && `“${text}” is shown.`),
    ...gains.map((text) => count(now, text) <= count(before, text) && `“${text}” did not appear.`),
    ...loses.map((text) => count(now, text) >= count(before, text) && `“${text}” did not go.`),
    swaps &&
      (precedes(before, ...swaps) || !precedes(now, ...swaps)) &&
      `“${swaps[0]}” did not move ahead of “${swaps[1]}”.`,
  ];
  return faults.find((fault) => typeof fault === "string") ?? null;
}

export const excerpt = (text: string): string => [...text].slice(0, MAX_TEXT).join("").trim();

/** A page's texts that are worth looking for, those with words first. A bare figure takes its neighbour along. */
export function tellingTexts({ passages }: Reading): string[] {
  const texts = passages.map(({ text }) => excerpt(text));
  const isWordy = (text: string): boolean => /\p{L}/u.test(text) && fold(text).length >= 4;
  const figures = texts.flatMap((text, at) => {
    if (isWordy(text) || !/[\p{L}\p{N}]/u.test(text)) return [];
    return fold(text).length >= 4 ? text : `${texts[at - 1] ?? ""} ${text}`.trim();
  });
  return [...new Set([...texts.filter(isWordy), ...figures])];
}

const some = (texts: string[]): string[] | undefined =>
  texts.length > 0 ? texts.slice(0, MAX_EXPECTED) : undefined;

/** The texts that `now` shows more often than `before`. */
export function gained(before: Reading, now: Reading): string[] {
  const more = tellingTexts(now).filter((text) => count(now, text) > count(before, text));
  // One that was not there at all is surer than one that is also part of others.
  return more.sort((a, b) => Math.sign(count(before, a)) - Math.sign(count(before, b)));
}

/** What a step did to its page; `undefined` if the text shows nothing of it. */
export function changeOf(before: Reading, now: Reading): Outcome | undefined {
  const [gains, loses] = [some(gained(before, now)), some(gained(now, before))];
  const kept = tellingTexts(now).filter((text) => count(now, text) === 1 && count(before, text) === 1);
  // A page that crashes loses every text, so something must also stay.
  if (gains || loses) return { gains, loses, shows: gains ? undefined : some(kept.slice(0, 1)) };
  const at = kept.findIndex((text, index) => precedes(before, kept[index + 1] ?? text, text));
  const [first, second] = at < 0 ? [] : kept.slice(at);
  return first && second ? { swaps: [first, second] } : undefined;
}

/** What a page shows for earlier steps, which it does not show a new visitor. */
export function traceOf(fresh: Reading, now: Reading): Outcome | undefined {
  const shows = some(tellingTexts(now).filter((text) => count(fresh, text) === 0));
  const hides = some(tellingTexts(fresh).filter((text) => count(now, text) === 0));
  return shows || hides ? { shows: shows ?? some(tellingTexts(now).slice(0, 1)), hides } : undefined;
}
