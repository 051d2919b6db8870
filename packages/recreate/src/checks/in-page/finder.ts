import type { askHandlers, reachPoint } from "@ui2app/browser";
import type { Target } from "../check.ts";
import type { openEyes } from "./eyes.ts";

export interface Finder {
  find(target: Target): Element | undefined;
  /** A description by which `find` gives this element again; `null` if there is none. */
  describe(element: Element): Target | null;
  /** Whether it is, or is part of, something that takes a click. */
  isControl(element: Element): boolean;
}

export type Helpers = [typeof openEyes, typeof askHandlers, typeof reachPoint];

/** Goes from a control to what a person sees of it, and back. */
export function createFinder(...[open, ask, reach]: Helpers): Finder {
  const MAX_NAME = 60;
  const MAX_NEAR = 12;
  const FIELDS =
    "textarea, select, input:not([type=checkbox], [type=radio], [type=submit], [type=button], [type=reset], [type=hidden])";
  const CONTROLS =
    "a[href], button, summary, input, [role=button], [role=tab], [role=switch], [role=menuitem]";
  const eyes = open();
  const { fold, words } = eyes;
  const all = [...document.querySelectorAll("body *")];
  const labelOf = (element: Element): Element | undefined => (element as HTMLInputElement).labels?.[0];
  const isDrawn = (element: Element): boolean => (labelOf(element) ?? element).checkVisibility();
  const handlers = ask();
  const pools = {
    field: all.filter((element) => element.matches(FIELDS) && element.checkVisibility()),
    control: all.filter(
      (element) =>
        !element.matches(FIELDS) &&
        (element.matches(CONTROLS) || handlers.get(element)?.click) &&
        isDrawn(element),
    ),
  };

  const hasLetters = (text: string): boolean => /[\p{L}\p{N}]/u.test(text);
  /** A field's label, or else the words just before it. */
  const captionOf = (field: Element): Element | undefined => {
    const isAlone = (node: Element): boolean => node.querySelectorAll("input, select, textarea").length <= 1;
    for (
      let node: Element | null = field;
      !labelOf(field) && node && isAlone(node);
      node = node.parentElement
    ) {
      const before = node.previousElementSibling;
      if (before && words(before) && !before.querySelector("input, select, textarea")) return before;
    }
    return labelOf(field);
  };
  /** What an element is called, the most visible first. A card is called by each of its lines. */
  const namesOf = (element: Element): string[] => {
    const isInput = element.matches("input, select, textarea");
    const holder = isInput ? captionOf(element) : element;
    const lines = holder ? eyes.passages(holder) : [];
    const shown = [...lines.filter(({ heading }) => heading > 0), ...lines].map(({ text }) => text);
    const whole = lines.map(({ text }) => text).join(" ");
    const seen = [whole.length <= MAX_NAME && lines.length <= 2 ? whole : "", ...shown].filter(hasLetters);
    const given = ["placeholder", "aria-label", "title"].map((name) => element.getAttribute(name));
    const value = element.matches("input[type=submit], input[type=button]") && element.getAttribute("value");
    const names = isInput && !labelOf(element) ? [value, ...given, ...seen] : [...seen, ...given];
    return [...names, element.querySelector("img")?.alt, whole].filter((name): name is string =>
      Boolean(name),
    );
  };
  const isIcon = (element: Element): boolean => !hasLetters(words(labelOf(element) ?? element));
  /** Behind a dialog, say. A control that is transparent until the pointer comes is not. */
  const isCovered = (element: Element): boolean =>
    element.checkVisibility({ opacityProperty: true, visibilityProperty: true }) &&
    ![element, labelOf(element)].some((node) => node && reach(node, false));

  const usable = (elements: Element[]): Element[] =>
    elements.filter(
      (element) =>
        !elements.some((inner) => inner !== element && element.contains(inner)) && !isCovered(element),
    );
  const icons = (): Element[] => usable(pools.control.filter(isIcon));

  const named = ({ kind, name }: Target): Element[] => {
    const wanted = fold(name);
    const pool = pools[kind];
    if (kind === "control" && !wanted) return [];
    const ways = [
      () => pool.filter((element) => fold(namesOf(element)[0] ?? "") === wanted),
      () => pool.filter((element) => namesOf(element).some((other) => fold(other) === wanted)),
      () => (kind === "control" ? all.filter((element) => words(element) === wanted) : []),
      () =>
        pool.filter((element) => wanted.length > 2 && namesOf(element).some((o) => fold(o).includes(wanted))),
    ];
    for (const way of ways) {
      const found = usable(way());
      if (found.length > 0) return found;
    }
    return [];
  };
  /** Those that share the smallest part of the page with the words. */
  const nearest = (elements: Element[], near?: string): Element[] => {
    if (!near) return elements;
    const sizes = elements.map((element) => {
      let node: Element | null = element;
      while (node && !words(node).includes(fold(near))) node = node.parentElement;
      return node ? words(node).length : Number.POSITIVE_INFINITY;
    });
    const least = Math.min(...sizes);
    return elements.filter((_element, at) => sizes[at] === least && Number.isFinite(least));
  };

  /** The words around an element that leave the fewest of its like. */
  const wordsBeside = (element: Element, like: Element[], name: string): string | undefined => {
    const around = new Set<string>();
    for (let node: Element | null = element; node && around.size < MAX_NEAR; node = node.parentElement) {
      for (const { text } of eyes.passages(node))
        if (/\p{L}{3}/u.test(text) && text !== name) around.add([...text].slice(0, MAX_NAME).join(""));
    }
    return [...[...around].slice(0, MAX_NEAR), undefined]
      .map((near) => ({ near, left: nearest(like, near) }))
      .filter(({ left }) => left.includes(element))
      .sort((a, b) => a.left.length - b.left.length)[0]?.near;
  };

  return {
    isControl: (element) => pools.control.some((control) => control.contains(element)),
    find(target) {
      const { icon, near, nth = 0 } = target;
      const found = named(target);
      // Words beside a control serve only to choose.
      if (found.length === 1 && !icon) return found[0];
      const byName = nearest(found, near)[nth];
      if (!icon) return byName;
      // An icon's name is not seen, so a rebuild may lack it, or have it in the name of another control.
      if (byName && isIcon(byName)) return byName;
      const beside = nearest(icons(), near);
      const signed = beside.filter((element) => words(element) === icon.sign);
      return (signed.length === 1 ? signed[0] : beside[icon.nth]) ?? byName;
    },
    describe(element) {
      const kind = element.matches(FIELDS) ? "field" : "control";
      const target: Target = { kind, name: namesOf(element)[0] ?? "" };
      const found = named(target);
      const like = kind === "control" && isIcon(element) ? icons() : null;
      const own = (like ?? found).find((other) => element.contains(other));
      if (!own) return null;
      if (found.length === 1 && !like) return target;
      const near = wordsBeside(own, like ?? found, target.name);
      const placeIn = (elements: Element[]): number => Math.max(0, nearest(elements, near).indexOf(own));
      const icon = like ? { sign: words(own) || undefined, nth: placeIn(like) } : undefined;
      return { ...target, icon, near, nth: placeIn(found) || undefined };
    },
  };
}

export interface Found {
  /** Its child indexes from the body. */
  key: string;
  isControl: boolean;
  /** The `type` of a field. */
  type: string;
  options: string[];
}

/** With `focus`, also puts the cursor there. */
export function locate(
  target: Target,
  focus: boolean,
  create: typeof createFinder,
  ...helpers: Helpers
): Found | null {
  const finder = create(...helpers);
  const element = finder.find(target);
  if (!element) return null;
  if (focus) (element as HTMLElement).focus();
  const indexes: number[] = [];
  for (let node = element; node !== document.body && node.parentElement; node = node.parentElement)
    indexes.unshift([...node.parentElement.children].indexOf(node));
  return {
    key: indexes.join("."),
    isControl: finder.isControl(element),
    type: element.getAttribute("type") ?? "",
    options: element instanceof HTMLSelectElement ? [...element.options].map(({ text }) => text) : [],
  };
}

/** Describes what a move of the prober is made on: a path that ends in a dot, or the index of a field. */
export function describeKey(key: string, create: typeof createFinder, ...helpers: Helpers): Target | null {
  let element: Element | undefined = document.body;
  if (key.endsWith("."))
    for (const index of key.split(".").slice(0, -1)) element = element?.children[Number(index)];
  else element = document.querySelectorAll("input, textarea, select")[Number(key)];
  return element ? create(...helpers).describe(element) : null;
}

export interface Link {
  href: string;
  target: Target;
}

/** The first usable link to each address of the site. */
export function describeLinks(create: typeof createFinder, ...helpers: Helpers): Link[] {
  const MAX_LINKS = 40;
  const finder = create(...helpers);
  const links = new Map<string, Target>();
  for (const link of document.querySelectorAll<HTMLAnchorElement>("a[href]:not([download])")) {
    if (links.size >= MAX_LINKS) break;
    if (link.origin !== location.origin || links.has(link.href) || !link.checkVisibility()) continue;
    const target = finder.describe(link);
    if (target) links.set(link.href, target);
  }
  return [...links].map(([href, target]) => ({ href, target }));
}
