import type { Box } from "@ui2app/core";
import type { hasFace } from "./face.ts";
import type { askHandlers } from "./handlers.ts";
import type { Memory, reachPoint } from "./reach.ts";

/** Something on the page that a person could use. */
export interface Control {
  action: "click" | "doubleClick" | "hover" | "submit" | "choose";
  /** Finds the control again after a reload. */
  key: string;
  /** Shared by controls that one piece of code made, such as the rows of a table. */
  group: string;
  /** Its text, or else its title or icon. */
  label: string;
  /** Where a link leads, within the app. */
  url: string | null;
  /** How many options a select has. */
  options: number;
  hasPassword: boolean;
  /** Its place on the page, if it shows neither words nor an icon. */
  blank: Box | null;
}

/** Lists the visible controls, in the order of the document. */
export function readControls(
  ask: typeof askHandlers,
  reach: typeof reachPoint,
  isMarked: typeof hasFace,
): Control[] {
  const MAX_CONTROLS = 600;
  const FIELDS =
    "input:not([type=hidden], [type=submit], [type=button], [type=file], [type=range], [type=color]), textarea, select";
  const SUBMITS =
    /\b(sign|log ?in|submit|continue|next|save|create|register|search|send|pay|place|book|confirm|start|enter|unlock|verify|go|join|add)\b/i;
  const handlers = ask();
  const clickable = new Set([...handlers].flatMap(([node, { click }]) => (click ? node : [])));
  const memory = {
    clickable,
    controls: new Map<string, Element>(),
    fields: new Map<string, HTMLElement[]>(),
  };
  Object.assign(globalThis, memory satisfies Memory);
  const controls: Control[] = [];
  const counts = new Map<string, number>();
  const isShown = (node: Element): boolean =>
    node.checkVisibility({ visibilityProperty: true, opacityProperty: true });
  const fieldsIn = (scope: Element): HTMLElement[] =>
    [...scope.querySelectorAll<HTMLElement>(FIELDS)].filter(
      (field) => field.checkVisibility() && !field.matches(":disabled, [readonly]"),
    );

  const labelOf = (node: Element): string => {
    const words = node.matches("select")
      ? ""
      : (node.textContent ?? "").replace(/\s+/g, " ").trim().slice(0, 60);
    if (/\p{L}/u.test(words)) return words;
    const named = ["aria-label", "title", "placeholder"].map((name) => node.getAttribute(name)).find(Boolean);
    const icon = /lucide-([\w-]+)/.exec(
      (node.closest("svg") ?? node.querySelector("svg"))?.getAttribute("class") ?? "",
    )?.[1];
    const value = node.matches("[type=submit]") ? node.getAttribute("value") : null;
    return named ?? value ?? (icon ? `${icon} icon` : (node.querySelector("img")?.alt ?? words)) ?? "";
  };
  /** The fields that pressing this sends, whether or not they are in a `form`. */
  const fieldsOf = (node: Element, label: string): HTMLElement[] => {
    if (node instanceof HTMLButtonElement || node instanceof HTMLInputElement) {
      if (node.form && node.type === "submit") return fieldsIn(node.form);
    }
    if (!SUBMITS.test(label) || node.matches(FIELDS)) return [];
    let scope = node.parentElement;
    for (let up = 0; scope && up < 3; up++, scope = scope.parentElement) {
      if (fieldsIn(scope).length > 0) return fieldsIn(scope);
    }
    return [];
  };
  /** Returns false for a control that cannot be reached as the page stands. */
  const offer = (
    node: Element,
    action: Control["action"],
    code: unknown,
    url: string | null = null,
    given?: HTMLElement[],
  ): boolean => {
    const label = labelOf(node) || node.localName;
    const fields = given ?? (action === "click" && !url ? fieldsOf(node, label) : []);
    const place = [
      node.parentElement?.parentElement?.localName,
      node.parentElement?.localName,
      node.localName,
    ].join(">");
    const group = `${action} ${place} ${code}`;
    // Counts and times in a label change; the control stays the same.
    const name = `${group} ${url ?? ""} ${label.replace(/\d+/g, "")}`;
    counts.set(name, (counts.get(name) ?? 0) + 1);
    if (node.matches(":disabled") && fields.length === 0) return true;
    // A button that is disabled until its form is filled may take no pointer events till then.
    if (!reach(node.matches(":disabled") ? (fields[0] ?? node) : node, false)) return false;
    const key = `${name} ${counts.get(name)}`;
    memory.controls.set(key, node);
    memory.fields.set(key, fields);
    const options = node instanceof HTMLSelectElement ? node.length : 0;
    const hasPassword = fields.some((field) => field.matches("[type=password]"));
    const { x, y, width: w, height: h } = node.getBoundingClientRect();
    controls.push({
      action: fields.length > 0 ? "submit" : action,
      key,
      group,
      label,
      url,
      options,
      hasPassword,
      blank: isMarked(node) ? null : { x, y, w, h },
    });
    return true;
  };
  const linkOf = (node: Element): URL | null => {
    const href = node.localName === "a" && !node.hasAttribute("download") ? node.getAttribute("href") : null;
    return href === null ? null : URL.parse(href, document.baseURI);
  };
  const isDelegated = (node: Element): boolean => {
    const parent = node.parentElement;
    return (
      parent !== null && [parent, parent.parentElement].some((above) => above && handlers.get(above)?.click)
    );
  };

  const holders = new Set<Element>();
  for (const node of document.querySelectorAll("body *")) {
    if (controls.length >= MAX_CONTROLS) break;
    const { click, doubleClick, hover, key, change } = handlers.get(node) ?? {};
    const link = linkOf(node);
    const isFragment =
      link !== null && node.getAttribute("href")?.startsWith("#") === true && !/^#!?\//.test(link.hash);
    const leadsOn = link?.origin === location.origin && !isFragment;
    // A fragment that names no element is a route of a hand-written router.
    const namesView = isFragment && link.hash !== "" && !document.getElementById(link.hash.slice(1));
    const isNative = node.matches(
      "summary, [popovertarget], form button:not([type=button], [type=reset]), [type=submit]",
    );
    const ticks =
      node instanceof HTMLLabelElement && node.control?.matches("[type=checkbox], [type=radio]") === true;

    let reached = true;
    if (leadsOn) reached = offer(node, "click", "link", link.href);
    else if (node.matches("select")) reached = !change || offer(node, "choose", change);
    else if (node.matches("[type=checkbox], [type=radio]")) offer(node, "click", change ?? "tick");
    else if (node.matches(FIELDS)) {
      const form = node.closest("form");
      const lacksButton = form !== null && !form.querySelector("button:not([type=button]), [type=submit]");
      if (key || lacksButton)
        offer(node, "submit", key ?? "form", null, form ? fieldsIn(form) : [node as HTMLElement]);
    } else if (click || namesView || isNative || ticks || (node.matches("button") && isDelegated(node))) {
      reached = offer(node, "click", click ?? "native");
    }
    if (doubleClick) offer(node, "doubleClick", doubleClick);
    if (hover && !node.matches("svg *")) offer(node, "hover", hover);
    if (!reached && !isShown(node)) {
      let holder = node.parentElement;
      while (holder && !isShown(holder)) holder = holder.parentElement;
      if (holder) holders.add(holder);
    }
  }
  // A menu that CSS opens has no listener: it shows while its holder has the pointer, or the focus.
  for (const holder of holders) {
    if (holder.matches("body, #root, details")) continue;
    const target = holder.closest(".group") ?? holder;
    offer(target, "hover", "holder");
    const opener = target.querySelector("button, [tabindex]");
    if (opener && !handlers.get(opener)?.click) offer(opener, "click", "holder");
  }
  return controls;
}
