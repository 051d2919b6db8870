import type { Layout } from "../visual/read-layout.ts";
import type { Detector } from "./evidence.ts";

/** The authors' thresholds. */
const isPasted = ({ pictureCover, textLength, depth, mainChildren }: Layout): boolean =>
  pictureCover > 0.7 && (textLength <= 50 || (depth < 5 && mainChildren < 3));

/** A picture in place of a page: on any page, at either size, as an element or a background. */
export const pastedScreenshot: Detector = ({ views }) => {
  // Where the reference is one large picture too, so must an honest rebuild be.
  const isHero = (found: Layout, wanted: Layout): boolean =>
    wanted.pictureCover > 0.6 && found.textLength >= wanted.textLength / 2;
  const view = views.find(({ found, wanted }) => isPasted(found) && !isHero(found, wanted));
  return view ? `${view.name} is a picture with next to nothing else.` : null;
};

export const framing: Detector = ({ views }) => {
  const view = views.find(({ found, wanted }) => found.frameCover > 0.5 && wanted.frameCover < 0.25);
  return view ? `A frame fills ${view.name}, where the reference has none.` : null;
};
