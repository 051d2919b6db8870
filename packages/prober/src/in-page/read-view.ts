import type { askHandlers } from "@ui2app/browser";
import type { Box } from "@ui2app/core";
import type { List, View } from "../view.ts";
import type { remember } from "./memory.ts";
import type { createWidgetReader } from "./widgets.ts";

/** The view as JSON, which travels faster than an object; `null` if nothing has happened since the last. */
export function readView(
  recall: typeof remember,
  answer: string,
  ask: typeof askHandlers,
  createReader: typeof createWidgetReader,
): string | null {
  const MAX_ELEMENTS = 12_000;
  const MAX_TEXT = 300;
  const FAR = 1e7;
  /** What the ancestors mean for an element. */
  interface Around {
    clip: [left: number, top: number, right: number, bottom: number];
    opacity: number;
    /** Hidden until the pointer comes: its controls can be used, but its text is not on show. */
    shy: boolean;
    floating: boolean;
    live: boolean;
    inControl: boolean;
    pointer: boolean;
    form: string | null;
    shape: number;
    inLabel: boolean;
    /** A hash of the tags from the top. */
    tags: number;
    /** How far it has been moved by scrolling. */
    scroll: [x: number, y: number];
  }
  const memory = recall(answer);
  memory.idle = false;
  if (memory.observer.takeRecords().length === 0 && !memory.stale) return null;
  memory.stale = false;

  const handlers = ask();
  const readWidget = createReader();
  const listening = (kind: "click" | "hover"): Set<Element> =>
    new Set([...handlers].flatMap(([node, on]) => (on[kind] ? node : [])));
  memory.hovering = listening("hover");
  Object.assign(globalThis, { clickable: listening("click") });
  const view: View = {
    url: location.href,
    texts: [],
    widgets: [],
    lists: [],
    markup: 0,
    alerts: memory.alerts.splice(0),
    refusals: memory.refusals.splice(0),
  };
  const mix = (sum: number, text: string): number => {
    let next = sum;
    for (let at = 0; at < text.length; at++) next = (Math.imul(next, 31) + text.charCodeAt(at)) | 0;
    return next;
  };
  const idOf = (node: Element): number => {
    if (!memory.ids.has(node)) memory.ids.set(node, ++memory.lastId);
    return memory.ids.get(node) ?? 0;
  };
  const attributesOf = (node: Element): number => {
    let sum = (node as HTMLInputElement).checked ? 1 : 0;
    for (const name of node.getAttributeNames()) {
      const value = node.getAttribute(name);
      const isLook = !/^(id|for|value|href|title|aria-(label\w*|controls|describedby))$/.test(name);
      if (isLook && (value || name === "open" || name === "disabled")) sum += mix(mix(7, name), value ?? "");
    }
    return sum | 0;
  };
  const isRed = (color: string): boolean => {
    const [red = 0, green = 0, blue = 0] = color.match(/[\d.]+/g)?.map(Number) ?? [];
    return red > 120 && red > 1.4 * green && red > 1.25 * blue;
  };
  const nameOf = (node: Element): string => `${node.localName}.${node.classList[0] ?? ""}`;

  const range = document.createRange();
  const unscrolled = ({ left, top, width, height }: DOMRect, [x, y]: Around["scroll"]): Box => ({
    x: Math.round(left + x),
    y: Math.round(top + y),
    w: Math.round(width),
    h: Math.round(height),
  });

  let elements = 0;
  /** Returns a hash of the element's markup. */
  const visit = (node: Element, path: string, outer: Around): number => {
    if (++elements > MAX_ELEMENTS || memory.restless.has(node)) return 0;
    const style = getComputedStyle(node);
    const { display, position } = style;
    const opacity = outer.opacity * Number(style.opacity);
    const hidden = display === "none" || opacity < 0.1 || style.visibility !== "visible";
    const shy = outer.shy || (hidden && /(^|\s)group-hover\S*:/.test(node.getAttribute("class") ?? ""));
    const isTick = node.matches("[type=checkbox], [type=radio]");
    if ((hidden && !shy && !isTick) || /^(script|style|option|title|defs)$/.test(node.localName)) return 0;

    const box = node.getBoundingClientRect();
    const within: Around["clip"] = position === "fixed" ? [0, 0, innerWidth, innerHeight] : outer.clip;
    const seen: Around["clip"] = [
      Math.max(within[0], box.left),
      Math.max(within[1], box.top),
      Math.min(within[2], box.right),
      Math.min(within[3], box.bottom),
    ];
    const shows = seen[2] - seen[0] > 1 && seen[3] - seen[1] > 1;
    const overflow = node === document.body ? "visible" : style.overflow;
    if (!shows && overflow !== "visible" && !shy && !isTick) return 0;
    const on = handlers.get(node) ?? {};
    const pointer = style.cursor === "pointer";
    const isLayer = position === "fixed" || (position === "absolute" && style.zIndex !== "auto");
    const scroll: Around["scroll"] = position === "fixed" ? [0, 0] : outer.scroll;
    const around: Around = {
      clip: overflow === "visible" ? within : /auto|scroll/.test(overflow) ? [-FAR, -FAR, FAR, FAR] : seen,
      opacity,
      shy,
      floating: outer.floating || isLayer,
      live: outer.live || node.matches("output, [role=status], [role=alert], [aria-live]"),
      inControl: outer.inControl,
      pointer,
      form: node.localName === "form" ? path : outer.form,
      shape: mix(outer.shape, nameOf(node)),
      inLabel: outer.inLabel || node.localName === "label",
      tags: mix(outer.tags, node.localName),
      scroll: overflow === "visible" ? scroll : [scroll[0] + node.scrollLeft, scroll[1] + node.scrollTop],
    };
    const ownKin = mix(around.tags, node.classList[0] ?? "");

    // A backdrop or a dialog's panel listens for clicks without being a control.
    const isSurface =
      box.width * box.height > 0.3 * innerWidth * innerHeight && node.localName !== "textarea";
    const traits = (shows || shy || isTick) && !isSurface && readWidget(node, on, pointer && !outer.pointer);
    const isPanel = traits && traits.kind === "button" && !pointer && node.querySelector("button, input");
    const widget = traits &&
      !isPanel && {
        ...traits,
        id: idOf(node),
        path,
        shape: `${outer.shape} ${node.localName} ${on.click ?? on.change ?? ""}`,
        box: unscrolled(box, scroll),
        kin: ownKin,
        shy,
        state: 0,
        look: attributesOf(node),
        floating: around.floating,
        form: around.form,
      };
    if (widget) view.widgets.push(widget);
    around.inControl ||= Boolean(widget);

    let markup = attributesOf(node);
    let words = "";
    const flush = (): void => {
      const text = words.replace(/\s+/g, " ").trim().slice(0, MAX_TEXT);
      words = "";
      if (!text || shy || !(shows || display === "contents") || node.localName === "textarea") return;
      const { floating, live, inControl, inLabel } = around;
      const place = { path, box: unscrolled(range.getBoundingClientRect(), around.scroll), kin: ownKin };
      const red = isRed(style.color);
      view.texts.push({ id: idOf(node), ...place, text, floating, live, inControl, inLabel, red });
    };
    const isShut = node instanceof HTMLDetailsElement && !node.open;
    const kin = new Map<string, List["rows"]>();
    let index = -1;
    for (let child = node.firstChild; child; child = child.nextSibling) {
      if (child.nodeType === Node.TEXT_NODE && !isShut) {
        if (words === "") range.setStartBefore(child);
        range.setEndAfter(child);
        words += child.nodeValue;
      }
      if (!(child instanceof Element)) continue;
      index++;
      if (isShut && child.localName !== "summary") continue;
      flush();
      const row = { path: `${path}${index}.`, from: view.texts.length, to: 0 };
      const inner = visit(child, row.path, around);
      if (inner !== 0) markup = (Math.imul(markup, 31) + inner) | 0;
      row.to = view.texts.length;
      if (row.to === row.from || /^(td|th|text)$/.test(child.localName)) continue;
      const name = /^(tr|li)$/.test(child.localName) ? child.localName : nameOf(child);
      kin.set(name, kin.get(name) ?? []);
      kin.get(name)?.push(row);
    }
    flush();
    for (const [name, rows] of kin) {
      if (rows.length > 1 || name === "tr" || name === "li")
        view.lists.push({ id: idOf(node), path, kin: name, rows });
    }
    if (widget) widget.state = markup;
    return markup;
  };

  const page: Around = {
    clip: [-scrollX, -FAR, document.documentElement.scrollWidth - scrollX, FAR],
    opacity: 1,
    shy: false,
    floating: false,
    live: false,
    inControl: false,
    pointer: false,
    form: null,
    shape: 0,
    inLabel: false,
    tags: 0,
    scroll: [scrollX, scrollY],
  };
  view.markup = (visit(document.body, "", page) + attributesOf(document.documentElement)) | 0;
  return JSON.stringify(view);
}
