import { type Credentials, isTypedByKey, valueFor } from "./form-values.ts";
import { type Control, readControls } from "./in-page/controls.ts";
import { hasFace } from "./in-page/face.ts";
import { askHandlers } from "./in-page/handlers.ts";
import { reachPoint, scrollBack } from "./in-page/reach.ts";
import { aimAt, focusField, readFields } from "./in-page/targets.ts";
import type { Tab } from "./tab.ts";

/** Longer than a splash screen lasts. */
const WAIT_MS = 10_000;

/** One thing that a person does. `submit` fills the control's form first; `press` is the Enter key. */
export interface Step {
  action: Control["action"] | "press" | "wait";
  label: string;
  key: string;
  option?: number;
  credentials?: Credentials;
}

export function listControls(tab: Tab): Promise<Control[]> {
  return tab.read(readControls, askHandlers, reachPoint, hasFace);
}

/**
 * Takes a step with real pointer and key events, and lets the page settle. The control must be among those
 * last listed. Returns false if it is not there to be used.
 */
export async function takeStep(tab: Tab, step: Step): Promise<boolean> {
  const { action, key } = step;
  if (action === "wait") await tab.act(async () => {}, WAIT_MS);
  if (action === "press") await tab.act(({ keyboard }) => keyboard.press("Enter"));
  if (action === "wait" || action === "press") return true;

  if (action === "submit") await fill(tab, step);
  const point = await tab.read(aimAt, key, reachPoint);
  if (!point) return false;
  await tab.act(async ({ mouse, keyboard }) => {
    if (action === "hover") return mouse.move(point.x, point.y);
    await mouse.click(point.x, point.y, { clickCount: action === "doubleClick" ? 2 : 1 });
    if (action === "submit" && point.isField) await keyboard.press("Enter");
    if (action !== "choose") return;
    for (const name of ["Home", ...Array<string>(step.option ?? 0).fill("ArrowDown"), "Enter"])
      await keyboard.press(name);
  });
  // Pages are compared from their top. Scrolling would take the pointer off a menu that it holds open.
  if (action !== "hover" && (await tab.read(scrollBack))) await tab.act(async () => {}, 0);
  return true;
}

async function fill(tab: Tab, { key, credentials }: Step): Promise<void> {
  for (const [index, field] of (await tab.read(readFields, key)).entries()) {
    const value = valueFor(field, index, credentials);
    if (value === null) continue;
    await tab.read(focusField, key, index);
    await tab.act(({ keyboard }) => {
      if (field.type === "checkbox" || field.type === "radio") return keyboard.press("Space");
      if (field.type.startsWith("select")) return keyboard.press("ArrowDown");
      return isTypedByKey(field) ? keyboard.type(value) : keyboard.insertText(value);
    }, null);
  }
}
