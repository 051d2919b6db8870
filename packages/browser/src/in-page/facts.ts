/** What decides whether a page counts as rendered, and where it leads. */
export interface PageFacts {
  url: string;
  /** The text and the counts are those of `#root`. */
  text: string;
  elements: number;
  pictures: number;
  controls: number;
  /** The text of the whole page, dialogs included. */
  allText: string;
  links: string[];
}

export function readFacts(): PageFacts {
  const MAX_TEXT = 200_000;
  const MAX_LINKS = 2_000;
  const root = document.getElementById("root");
  // biome-ignore lint/performance/useDomNodeTextContent: the protocol counts rendered text
  const textOf = (node: HTMLElement | null): string => (node?.innerText ?? "").trim().slice(0, MAX_TEXT);
  const count = (selector: string): number => root?.querySelectorAll(selector).length ?? 0;
  const links = [...document.querySelectorAll("a[href]:not([download])")]
    .map((link) => URL.parse(link.getAttribute("href") ?? "", document.baseURI)?.href ?? "")
    .filter((href) => href.startsWith(`${location.origin}/`) && href.length < 2_000);
  return {
    url: location.href,
    text: textOf(root),
    allText: textOf(document.body),
    elements: count("*"),
    pictures: count("img, svg, canvas, video"),
    controls: count("a, button, input, select, textarea"),
    links: [...new Set(links)].slice(0, MAX_LINKS),
  };
}
