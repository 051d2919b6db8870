/** Joins parts into an absolute path, without a catch-all or an empty segment. */
export function joinPath(...parts: string[]): string {
  const segments = parts.flatMap((part) => part.replace(/\*+$/, "").split("/"));
  return `/${segments.filter(Boolean).join("/")}`;
}

/** Where a route lies. `base` is the place of its `<Routes>`, from which even an absolute path starts. */
export function placePath(base: string, parent: string, path: string): string[] {
  if (!path.startsWith("/")) return [joinPath(parent, path)];
  const absolute = joinPath(base, path);
  if (parent === "/" || `${absolute}/`.startsWith(`${parent}/`)) return [absolute];
  // React Router refuses an absolute path outside its parent, so the code may strip the slash unseen.
  return [absolute, joinPath(parent, path)];
}

// Each optional segment doubles the patterns.
const MAX_VARIANTS = 64;

/** `/:lang?/about` gives `/about` and `/:lang/about`. */
export function expandOptional(pattern: string): string[] {
  let variants = [""];
  for (const segment of pattern.split("/")) {
    const longer = (variant: string): string => `${variant}/${segment.replace(/\?$/, "")}`;
    if (!segment.endsWith("?")) variants = variants.map(longer);
    else if (variants.length < MAX_VARIANTS)
      variants = variants.flatMap((variant) => [variant, longer(variant)]);
  }
  return variants.map((variant) => joinPath(variant));
}

/** Whether a `path` is more likely a drawing, a file's name or another site than a route. */
export function looksLikeData(path: string): boolean {
  return /^\s*m\s*-?[\d.]+[\s,-]|\.[a-z]{1,4}$|:\/\//i.test(path) && !path.endsWith(".html");
}
