import type { Box } from "@ui2app/core";

/** The indices from `body` down to an element, each followed by a dot. An ancestor's path is a prefix. */
export type Path = string;

/** The text of one element, where a person can see it, if need be by scrolling. */
export interface Text {
  /** Stays the same while the element does. */
  id: number;
  path: Path;
  text: string;
  /** Where it is with nothing scrolled. */
  box: Box;
  /** Shared by the elements that one piece of code made: those of one class, at one depth under the same tags. */
  kin: number;
  /** It lies above the page, as a dialog, menu or toast does. */
  floating: boolean;
  red: boolean;
  /** It is in an ARIA live region. */
  live: boolean;
  /** It is part of a link's or a button's label. */
  inControl: boolean;
  inLabel: boolean;
}

export interface Field {
  /** Its place among the document's fields. Unlike a path, this holds while messages come and go. */
  index: number;
  type: string;
  value: string;
  placeholder: string;
  options: string[];
  option: number;
  required: boolean;
  /** The browser would refuse its value. */
  invalid: boolean;
  maxLength: number;
  min: string;
  max: string;
}

/** Anything that looks or acts like a control, wired or not. */
export interface Widget {
  id: number;
  path: Path;
  kind: "button" | "link" | "tick" | "text" | "select" | "range";
  box: Box;
  kin: number;
  label: string;
  /** All its names, in lower case. */
  words: string;
  icons: string;
  /** It shows no words, only a picture or a sign. */
  bare: boolean;
  /** It heads a column of a table. */
  inHeader: boolean;
  /** Its role and the names of its ARIA states. */
  aria: string;
  /** Shared by the controls that one piece of code made. */
  shape: string;
  /** Changes with its own attributes and those of what it holds. */
  state: number;
  /** Changes with its own attributes alone. */
  look: number;
  wired: boolean;
  disabled: boolean;
  floating: boolean;
  /** It is hidden until the pointer comes. */
  shy: boolean;
  /** The path of its `form`. */
  form: Path | null;
  submits: boolean;
  url: string | null;
  field: Field | null;
}

/** Like siblings, each given as a range of the view's texts. */
export interface List {
  id: number;
  path: Path;
  /** The tag and first class of its rows. */
  kin: string;
  rows: { path: Path; from: number; to: number }[];
}

/** What a page shows at one moment. Styles that only the pointer or the focus brings are no part of it. */
export interface View {
  url: string;
  texts: Text[];
  widgets: Widget[];
  lists: List[];
  /** Changes with any visible element or attribute. */
  markup: number;
  /** What the browser itself has said since the last view: in an `alert`, or to refuse a form. */
  alerts: string[];
  refusals: string[];
}

/** How many levels two elements have in common. */
export function sharedDepth(a: Path, b: Path): number {
  let depth = 0;
  for (let at = 0; at < a.length && a[at] === b[at]; at++) if (a[at] === ".") depth++;
  return depth;
}

export const depthOf = (path: Path): number => sharedDepth(path, path);

/** The widget in a later view that is this one, or stands in its place. */
export function twinOf(widget: Widget, view: View): Widget | undefined {
  return (
    view.widgets.find(({ id }) => id === widget.id) ??
    view.widgets.find(({ path, kind }) => path === widget.path && kind === widget.kind)
  );
}

export const parentOf = (path: Path): Path => path.replace(/\d+\.$/, "");

export function routeOf(url: string): string {
  const { pathname, search, hash } = new URL(url);
  return pathname.replace(/(.)\/$/, "$1") + search + (/^#!?\/./.test(hash) ? hash.replace(/\/$/, "") : "");
}

/** A route without its query, which holds the state of a page and does not name another. */
export const pageOf = (url: string): string => routeOf(url).replace(/\?[^#]*/g, "");

/** Whether a person could tell two views apart. */
export function looksSame(a: View, b: View): boolean {
  const content = ({ url, markup, texts, widgets }: View): string =>
    JSON.stringify([routeOf(url), markup, texts.map(({ text }) => text), widgets.map((w) => w.field?.value)]);
  return a === b || content(a) === content(b);
}
