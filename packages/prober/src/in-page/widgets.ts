import type { Handlers } from "@ui2app/browser";
import type { Field, Widget } from "../view.ts";

export type Traits = Omit<
  Widget,
  "id" | "path" | "shape" | "state" | "look" | "floating" | "form" | "box" | "kin" | "shy"
>;

/** Returns a function that says what kind of control an element is; `null` if it is none. */
export function createWidgetReader(): (node: Element, on: Handlers, pointing: boolean) => Traits | null {
  const MAX_LABEL = 60;
  const ROLES = /^(button|tab|switch|checkbox|radio|menuitem\w*|option)$/;
  const STATES = ["expanded", "haspopup", "pressed", "checked", "selected", "sort"];
  const fields = [...document.querySelectorAll("input, textarea, select")];
  const tidy = (text?: string | null): string => (text ?? "").replace(/\s+/g, " ").trim().slice(0, MAX_LABEL);
  const textOf = (node?: Element | null): string => {
    if (!node) return "";
    const parts: string[] = [];
    const walker = document.createTreeWalker(node, NodeFilter.SHOW_TEXT);
    while (parts.length < 12 && walker.nextNode()) {
      if (!walker.currentNode.parentElement?.closest("option, textarea, style"))
        parts.push(walker.currentNode.nodeValue ?? "");
    }
    return tidy(parts.join(" "));
  };
  const captionOf = (input: HTMLInputElement): string => {
    const before = input.previousElementSibling ?? input.parentElement?.previousElementSibling;
    const isCaption =
      before?.matches("label, span, p, div") && !before.querySelector("input, button, select, h1, h2, h3, p");
    return textOf(input.labels?.[0] ?? (isCaption ? before : null));
  };
  const fieldOf = (input: HTMLInputElement, caption: string): Field => ({
    index: fields.indexOf(input),
    type: input.inputMode === "email" ? "email" : input.type,
    value: /checkbox|radio/.test(input.type) ? (input.checked ? "on" : "") : input.value,
    placeholder: input.placeholder ?? "",
    options: input instanceof HTMLSelectElement ? [...input.options].map(({ text }) => tidy(text)) : [],
    option: input instanceof HTMLSelectElement ? input.selectedIndex : -1,
    required: input.required || input.ariaRequired === "true" || caption.includes("*"),
    invalid: input.willValidate && !input.validity.valid,
    maxLength: input.maxLength ?? -1,
    min: input.min ?? "",
    max: input.max ?? "",
  });
  const kindOf = (node: Element, on: Handlers, pointing: boolean): Widget["kind"] | null => {
    if (node.localName === "select") return "select";
    if (node.localName === "textarea") return "text";
    if (node instanceof HTMLInputElement) {
      if (/hidden|file|color/.test(node.type)) return null;
      if (/checkbox|radio/.test(node.type)) return "tick";
      if (/submit|button|reset|image/.test(node.type)) return "button";
      return node.type === "range" ? "range" : "text";
    }
    const href = node.localName === "a" ? node.getAttribute("href") : null;
    if (href !== null) {
      if (URL.parse(href, document.baseURI)?.origin !== location.origin || node.hasAttribute("download"))
        return null;
      if (!href.startsWith("#") || /^#!?\//.test(href)) return "link";
      return document.getElementById(href.slice(1)) ? null : "button";
    }
    if (node instanceof HTMLLabelElement && node.control) return null;
    const looksIt =
      pointing || /^(button|summary)$/.test(node.localName) || ROLES.test(node.getAttribute("role") ?? "");
    return on.click || (looksIt && !node.parentElement?.closest("a[href]:not([href='#'])")) ? "button" : null;
  };

  return (node, on, pointing) => {
    const kind = kindOf(node, on, pointing);
    if (!kind) return null;
    const input = node as HTMLInputElement;
    const isField = kind !== "button" && kind !== "link";
    const own = isField ? captionOf(input) : textOf(node) || tidy(node.getAttribute("value"));
    const named = ["aria-label", "title", "placeholder"].map((name) => tidy(node.getAttribute(name)));
    const coded = isField ? [input.name, input.autocomplete] : [node.querySelector("img")?.alt];
    const holder = isField ? node.parentElement : node;
    const icons = [holder, ...(holder?.querySelectorAll("svg") ?? [])]
      .slice(0, 4)
      .flatMap((icon) => /lucide-([\w-]+)/.exec(icon?.getAttribute("class") ?? "")?.[1] ?? []);
    const submits = input.type === "submit" && Boolean(input.form);
    return {
      kind,
      label: (/\p{L}/u.test(own) ? own : named.find(Boolean)) || own || `${icons[0] ?? node.localName} icon`,
      words: [own, ...named, ...coded].filter(Boolean).join(" | ").toLowerCase(),
      icons: icons.join(" "),
      bare: !/\p{L}/u.test(own),
      inHeader: kind === "button" && node.closest("thead th") !== null,
      aria: [
        node.getAttribute("role") ?? node.localName,
        ...STATES.filter((name) => node.hasAttribute(`aria-${name}`)),
      ].join(" "),
      wired: Boolean(isField ? (on.change ?? on.key) : (on.click ?? submits)) || node.localName === "summary",
      disabled: node.matches(":disabled, [readonly], [aria-disabled=true]"),
      submits,
      url:
        kind === "link" ? (URL.parse(node.getAttribute("href") ?? "", document.baseURI)?.href ?? null) : null,
      field: isField ? fieldOf(input, own) : null,
    };
  };
}
