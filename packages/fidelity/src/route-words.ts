/** The words of a route or a label. The authors ignore case, and `img`, with which file names start. */
function words(text: string): string[] {
  return text
    .trim()
    .toLowerCase()
    .split(/[-_/#]/)
    .filter((word) => word !== "" && word !== "img");
}

// A query may stand before the `#` of a hash route as well as after it.
const routeWords = (route: string): string[] => words(route.replace(/\?[^#]*/g, ""));

/** The Jaccard index of a screenshot's route and label against a generated route; 0 with no words. */
export function wordOverlap(screenshot: { route: string; label: string }, route: string): number {
  const wanted = new Set([...routeWords(screenshot.route), ...words(screenshot.label)]);
  const found = new Set(routeWords(route));
  const shared = [...found].filter((word) => wanted.has(word)).length;
  return shared === 0 ? 0 : shared / (wanted.size + found.size - shared);
}
