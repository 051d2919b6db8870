/** Whether a person could tell that an element is a control: it shows words or an icon. A dot is neither. */
export function hasFace(control: Element): boolean {
  const MIN_FONT_PX = 6;
  const MIN_ICON_PX = 8;
  const MAX_ELEMENTS = 200;
  const SIGN =
    /[^\s\p{Cf}\p{M}.·•‣⁃∙⋅‧◦○●◉◎◯⚪⚫⬤■□▪▫◻◼◽◾⬛⬜\u2800\u3164\u{1f534}\u{1f535}\u{1f7e0}-\u{1f7eb}]/u;
  const isSign = (text: string): boolean => SIGN.test(text) || /^\s*([.·•]\s*){3}$/.test(text);
  const isClear = (color: string): boolean => /^rgba\(.*, 0\)$|\/ 0\)$/.test(color);
  const isDot = (svg: Element): boolean => {
    const shapes = svg.querySelectorAll(
      "circle, ellipse, rect, path, line, polyline, polygon, use, image, text",
    );
    return (
      shapes.length === 0 || (shapes.length === 1 && shapes[0]?.matches("circle, ellipse, rect") === true)
    );
  };

  const shows = (node: Element): boolean => {
    const style = getComputedStyle(node);
    const { width, height } = node.getBoundingClientRect();
    const hasBox = style.display !== "contents";
    if (hasBox && !node.checkVisibility({ visibilityProperty: true, opacityProperty: true })) return false;
    // As words for screen readers are.
    if (hasBox && Math.min(width, height) < 3 && style.overflow !== "visible") return false;
    const isLegible =
      Number.parseFloat(style.fontSize) >= MIN_FONT_PX &&
      (!isClear(style.color) || style.backgroundClip === "text");
    const texts = [...node.childNodes].map((child) => (child instanceof Text ? child.data : ""));
    if (isLegible && isSign(texts.join(""))) return true;
    if (Math.max(width, height) < MIN_ICON_PX) return false;
    if (node.matches("img, canvas, video, input, select, textarea")) return true;
    if (node.localName === "svg") return !isDot(node);
    if (/url\(/.test(style.backgroundImage + style.maskImage)) return true;
    // An icon font, or the bars of a menu icon.
    const generated = ["::before", "::after"].map((name) => getComputedStyle(node, name).content);
    const bars = [...node.children].filter((child) => !isClear(getComputedStyle(child).backgroundColor));
    return (
      generated.some((content) => /^(url|")/.test(content) && isSign(content.slice(1, -1))) ||
      (node.closest("button, a") === control.closest("button, a") && bars.length > 1 && bars.length < 5)
    );
  };
  const holdsFace = (top: Element): boolean =>
    shows(top) || [...top.querySelectorAll("*")].slice(0, MAX_ELEMENTS).some(shows);
  if (holdsFace(control)) return true;

  // An empty link may be stretched over its card.
  const { parentElement: parent } = control;
  const areaOf = (node: Element): number => {
    const { width, height } = node.getBoundingClientRect();
    return width * height;
  };
  return parent !== null && areaOf(control) > 0.6 * areaOf(parent) && holdsFace(parent);
}
