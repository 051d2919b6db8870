// Node imports only types from here. The code reaches a page as the bundle that is made of `bundle.ts`.
import type * as bundle from "./bundle.ts";

export type Readers = typeof bundle.readers;
/** Runs among the page's own scripts, and tells of what no view shows. */
export type Sense = keyof typeof bundle.senses;

export type { Aim } from "./finder/aim.ts";
export type { Field } from "./finder/fields.ts";
export type { Point } from "./finder/reach.ts";
export type { Found, Link } from "./finder/targets.ts";
export type { Pending } from "./hooks/driver.ts";
export type { PageNote } from "./hooks/journal.ts";
export type { Control } from "./read/controls.ts";
export type { PageFacts } from "./read/facts.ts";
export type { Fingerprint } from "./read/fingerprint.ts";
export type { Look } from "./read/lines.ts";
export type { Entry as OutlineEntry } from "./read/outline.ts";
export type { Box as LayoutBox, Layout } from "./read/page-layout.ts";
export type { PageState } from "./read/page-state.ts";
export type { Reading } from "./read/passages.ts";
export type { List, Path, Text, View, Widget } from "./read/view-types.ts";
export type { Paint } from "./read/words/paints.ts";
