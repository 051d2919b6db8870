/** For each kind of event that an element listens to, a hash of the listener's code. */
export type Handlers = Partial<Record<"click" | "doubleClick" | "hover" | "key" | "change", number>>;

/**
 * Tells the harness which elements listen to which events. Models often make a plain `div` clickable, and
 * only the page's own world can see that. The answer travels by DOM events, which all worlds share.
 */
export function installHandlerReport(): void {
  const EVENTS: Record<keyof Handlers, string[]> = {
    click: ["Click", "MouseDown", "MouseUp", "PointerDown", "PointerUp"],
    doubleClick: ["DoubleClick", "DblClick"],
    hover: ["MouseEnter", "MouseOver", "PointerEnter", "PointerOver"],
    key: ["KeyDown", "KeyUp", "KeyPress"],
    change: ["Change"],
  };
  const MAX_ELEMENTS = 20_000;
  const added = new WeakMap<EventTarget, Record<string, unknown>>();
  const realAdd = EventTarget.prototype.addEventListener;
  EventTarget.prototype.addEventListener = function (this: EventTarget | undefined, type, listener, options) {
    if (this instanceof Element) added.set(this, { ...added.get(this), [type]: listener });
    realAdd.call(this ?? window, type, listener, options);
  };
  const hash = (listener: unknown): number => {
    let sum = 7;
    for (const character of String(listener).slice(0, 400)) sum = (sum * 31 + character.charCodeAt(0)) >>> 0;
    return sum;
  };

  realAdd.call(document, "ui2app-ask", () => {
    for (const element of [...document.querySelectorAll("body *")].slice(0, MAX_ELEMENTS)) {
      const own = element as unknown as Record<string, Record<string, unknown> | undefined>;
      const names = Object.keys(element);
      // React listens to everything on its containers, on behalf of their descendants.
      if (names.some((name) => name.startsWith("_reactListening"))) continue;
      const props = own[names.find((name) => name.startsWith("__reactProps")) ?? ""];
      const listeners = added.get(element);
      const handlers: Handlers = {};
      for (const [kind, events] of Object.entries(EVENTS) as [keyof Handlers, string[]][]) {
        for (const event of events) {
          const type = event.toLowerCase();
          const listener = listeners?.[type] ?? (props ? props[`on${event}`] : own[`on${type}`]);
          if (listener) handlers[kind] ??= hash(listener);
        }
      }
      if (Object.keys(handlers).length === 0) continue;
      element.dispatchEvent(new CustomEvent("ui2app-handlers", { detail: JSON.stringify(handlers) }));
    }
  });
}

/** The other end of the exchange, for the isolated world. */
export function askHandlers(): Map<Element, Handlers> {
  const found = new Map<Element, Handlers>();
  const note = (event: Event): void => {
    if (event.target instanceof Element)
      found.set(event.target, JSON.parse((event as CustomEvent<string>).detail));
  };
  addEventListener("ui2app-handlers", note, true);
  document.dispatchEvent(new Event("ui2app-ask"));
  removeEventListener("ui2app-handlers", note, true);
  return found;
}
