import { type Point, reachPoint, type Tab } from "@ui2app/browser";
import type { Move } from "@ui2app/core";
import { type Aim, aim, announce } from "./in-page/aim.ts";

/** Long enough for a transition to end, and short enough for a toast to be still there. */
export const AFTER_MOVE_MS = 600;
const DRAG_LEGS = 4;
const FRAMES_MS = 50;
/** Each stretch of a wait has its own time limit, so that a long wait on a heavy animation is no freeze. */
const STRETCH_MS = 4_000;

/** A place in the window, as the key of a move. Other keys are an element's child indexes from the body. */
export function pointKey({ x, y }: Point): string {
  return `@${Math.round(x)},${Math.round(y)}`;
}

/** Makes a move with real pointer and key events. Returns false if a person could not get at its element. */
export async function makeMove(tab: Tab, move: Move): Promise<boolean> {
  const { action, key, label, text = "", ms } = move;
  const act = (input: Parameters<Tab["act"]>[0], afterMs = AFTER_MOVE_MS): Promise<void> =>
    tab.act(input, afterMs);
  await tab.read(announce, "answer", action === "type" ? null : (move.text ?? null));
  if (action === "wait") await wait(tab, ms ?? AFTER_MOVE_MS);
  if (action === "back") await tab.back(AFTER_MOVE_MS);
  if (action === "press") {
    const keys = label.split(/(?<=\w)\+(?=.)/);
    for (const name of keys) await tab.act(({ keyboard }) => keyboard.down(name), null);
    if (ms) await wait(tab, ms);
    for (const name of keys.toReversed()) await tab.act(({ keyboard }) => keyboard.up(name), null);
    await act(async () => {});
  }
  if (action === "wait" || action === "back" || action === "press") return true;

  const at = await locate(tab, key, action === "type");
  if (!at) return false;
  if (action === "drag") return drag(tab, at, move.to ?? key);
  await act(async ({ mouse, keyboard }) => {
    const segments = action === "type" ? keysOfMoment(at.type, text) : null;
    // A click would put the cursor in the middle of a date.
    if (segments) return keyboard.type(segments);
    await mouse.move(at.x, at.y);
    if (action === "hover") return;
    if (action === "scroll") return mouse.wheel(move.by?.x ?? 0, move.by?.y ?? 0);
    await (action === "doubleClick" ? mouse.dblclick(at.x, at.y) : mouse.click(at.x, at.y));
    if (action === "type") {
      await keyboard.press("ControlOrMeta+a");
      await (text ? keyboard.type(text) : keyboard.press("Delete"));
    }
    if (action !== "choose") return;
    for (const name of ["Home", ...Array<string>(move.option ?? 0).fill("ArrowDown"), "Enter"])
      await keyboard.press(name);
  });
  return true;
}

async function wait(tab: Tab, ms: number): Promise<void> {
  for (let left = ms; left > 0; left -= STRETCH_MS) await tab.act(async () => {}, Math.min(left, STRETCH_MS));
}

async function locate(tab: Tab, key: string, focus = false): Promise<Aim | null> {
  const [, x, y] = /^@(\d+),(\d+)$/.exec(key) ?? [];
  if (x) return { x: Number(x), y: Number(y), isBeside: false, type: "" };
  const first = await tab.read(aim, key, focus, reachPoint);
  if (!first?.isBeside) return first;
  await tab.act(({ mouse }) => mouse.move(first.x, first.y), AFTER_MOVE_MS);
  const second = await tab.read(aim, key, focus, reachPoint);
  return second?.isBeside ? null : second;
}

async function drag(tab: Tab, from: Point, toKey: string): Promise<boolean> {
  await tab.act(async ({ mouse }) => {
    await mouse.move(from.x, from.y);
    await mouse.down();
  }, FRAMES_MS);
  const to = await locate(tab, toKey);
  // Libraries follow a drag frame by frame.
  for (let leg = 1; to && leg <= DRAG_LEGS; leg++) {
    const along = (axis: "x" | "y"): number => from[axis] + ((to[axis] - from[axis]) * leg) / DRAG_LEGS;
    await tab.act(({ mouse }) => mouse.move(along("x"), along("y"), { steps: 2 }), FRAMES_MS);
  }
  await tab.act(({ mouse }) => mouse.up(), AFTER_MOVE_MS);
  return to !== null;
}

/** The keys that enter an ISO date or time into the browser's own en-US field. */
function keysOfMoment(type: string, text: string): string | null {
  if (!["date", "time", "datetime-local"].includes(type)) return null;
  const [, year, month, day] = /(\d{4})-(\d\d)-(\d\d)/.exec(text) ?? [];
  const [, hour, minute] = /(\d\d?):(\d\d)$/.exec(text) ?? [];
  const twelve = String(Number(hour) % 12 || 12).padStart(2, "0");
  const parts = [
    year && `${month}${day}${year}`,
    hour && `${twelve}${minute}${Number(hour) < 12 ? "A" : "P"}`,
  ];
  return parts.filter(Boolean).join("\t") || text.replace(/[\s/:-]/g, "") || null;
}
