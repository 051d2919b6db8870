// The functions in this folder are sent to the page as text, so they may use nothing from outside themselves.

/** Text that flows together, as in one paragraph or button. */
export interface Passage {
  text: string;
  /** The level of the heading that it is in, or 0. */
  heading: number;
}

export interface Eyes {
  /** What a person can read in an element, if need be by scrolling. */
  passages(root: Element): Passage[];
  /** The same, folded into one text. */
  words(root: Element): string;
  fold(text: string): string;
}

/** Reads a page as it is now. Make new eyes after any change. */
export function openEyes(): Eyes {
  const MAX_ELEMENTS = 20_000;
  const fold = (text: string): string => text.replace(/\s+/g, "").toLowerCase();
  const pieces: { node: Text; block: Element }[] = [];
  const spans = new Map<Element, [from: number, to: number]>();

  const visit = (element: Element, outerBlock: Element, outerOpacity: number): void => {
    if (spans.size >= MAX_ELEMENTS) return;
    if (/^(script|style|noscript|select|textarea|title|defs)$/.test(element.localName)) return;
    const style = getComputedStyle(element);
    const opacity = outerOpacity * Number(style.opacity);
    if (style.display === "none" || opacity < 0.1) return;
    const box = element.getBoundingClientRect();
    const hasBox = style.display !== "contents";
    const clips = style.overflow !== "visible" && element !== document.body;
    if (hasBox && clips && Math.min(box.width, box.height) <= 1) return;
    const isOutside = box.right <= 0 || box.left >= innerWidth || box.bottom <= 0 || box.top >= innerHeight;
    if (style.position === "fixed" && isOutside && box.width * box.height > 0) return;
    if (style.position === "absolute" && (box.right + scrollX < 0 || box.bottom + scrollY < -innerHeight))
      return;

    const isClear = /^rgba\(.*, 0\)$|\/ 0\)$/.test(style.color) && style.backgroundClip !== "text";
    const isOutlined = Number.parseFloat(style.webkitTextStrokeWidth) > 0;
    const isLegible =
      style.visibility === "visible" && (!isClear || isOutlined) && Number.parseFloat(style.fontSize) >= 2;
    const isInline = /^(inline|contents)$/.test(style.display) && element.localName !== "text";
    const block = isInline ? outerBlock : element;
    const isShut = element instanceof HTMLDetailsElement && !element.open;
    const span: [number, number] = [pieces.length, pieces.length];
    spans.set(element, span);
    for (const child of element.childNodes) {
      if (isShut && child.nodeName !== "SUMMARY") continue;
      if (child instanceof Element) visit(child, block, opacity);
      else if (child instanceof Text && isLegible) pieces.push({ node: child, block });
    }
    span[1] = pieces.length;
  };
  if (document.body) visit(document.body, document.body, 1);

  const piecesOf = (root: Element): typeof pieces => pieces.slice(...(spans.get(root) ?? [0, 0]));
  const known = new Map<Element, string>();
  return {
    fold,
    words(root) {
      if (!known.has(root))
        known.set(root, fold(piecesOf(root).reduce((all, { node }) => all + node.data, "")));
      return known.get(root) ?? "";
    },
    passages(root) {
      const found: Passage[] = [];
      let last: Element | undefined;
      for (const { node, block } of piecesOf(root)) {
        const open = block === last ? found.at(-1) : undefined;
        const heading = Number(block.closest("h1, h2, h3, h4, h5, h6")?.localName[1] ?? 0);
        if (open) open.text += (node.previousSibling?.nodeName === "BR" ? " " : "") + node.data;
        else found.push({ text: node.data, heading });
        last = block;
      }
      return found
        .map(({ text, heading }) => ({ text: text.replace(/\s+/g, " ").trim(), heading }))
        .filter(({ text }) => text !== "");
    },
  };
}

export interface Reading {
  url: string;
  title: string;
  passages: Passage[];
  /** All the passages, folded into one text. */
  words: string;
}

export function readPage(open: typeof openEyes): Reading {
  const eyes = open();
  const { body, title } = document;
  return { url: location.href, title, passages: eyes.passages(body), words: eyes.words(body) };
}
