import type { Move } from "@ui2app/core";
import type { Place, Visitor } from "../visitor.ts";
import type { Grounding } from "./grounding.ts";
import { type Reaction, reactionOf } from "./response.ts";

/** Clicks the longest text of a page that is no control. What that brings about, any click would. */
export async function clickPlainText(
  visitor: Visitor,
  place: Place,
  grounding: Grounding,
): Promise<Reaction[]> {
  const { widgets } = place.view;
  // A field's caption passes its click on to the field.
  const [text] = grounding
    .picturedIn(place.view)
    .filter(({ inControl, inLabel }) => !inControl && !inLabel)
    .filter(({ path }) => !widgets.some((widget) => widget.path.startsWith(path)))
    .sort((a, b) => b.text.length - a.text.length);
  if (!text || !(await visitor.reach(place))) return [];
  const move: Move = { action: "click", label: text.text, key: text.path };
  const effect = await visitor.take(move);
  const reaction = effect && reactionOf(move, effect, grounding);
  return reaction?.response === "paint" || reaction?.response === "words" ? [reaction] : [];
}
