import { AFTER_MOVE_MS, makeMove } from "@ui2app/agent";
import { askHandlers, reachPoint, type Tab } from "@ui2app/browser";
import { type Action, DESKTOP, type Target } from "./check.ts";
import { openEyes, type Reading, readPage } from "./in-page/eyes.ts";
import { createFinder, type Found, type Helpers, locate } from "./in-page/finder.ts";
import { fold } from "./outcome.ts";

/** The page's time between further looks, taken only while it waits for something. */
const LATER_LOOKS_MS = [900, 1_500, 7_000];
const WAIT_MS = 10_000;
const EDGE = `@3,${DESKTOP.height - 3}`;

export const FINDER: [typeof createFinder, ...Helpers] = [createFinder, openEyes, askHandlers, reachPoint];

export function read(tab: Tab): Promise<Reading> {
  return tab.read(readPage, openEyes);
}

export function find(tab: Tab, target: Target, focus = false): Promise<Found | null> {
  return tab.read(locate, target, focus, ...FINDER);
}

/** Takes a step, and returns each look at the page until it rests; `null` if a person could not take it. */
export async function perform(tab: Tab, step: Action): Promise<Reading[] | null> {
  // What changes next is then the step's doing, and no clock's or carousel's.
  if (step.action !== "wait") await tab.dropTimers();
  if (!(await input(tab, step))) return null;
  const looks = [await read(tab)];
  for (const ms of LATER_LOOKS_MS) {
    if (!(await tab.pending()).timeout) break;
    await tab.act(async () => {}, ms);
    looks.push(await read(tab));
  }
  return looks;
}

async function input(tab: Tab, { action, target, text = "" }: Action): Promise<boolean> {
  if (action === "visit") return tab.goWithin(text, AFTER_MOVE_MS).then(() => true);
  const isTyping = action === "type";
  const found = target ? await find(tab, target, isTyping || action === "press") : undefined;
  if (found === null) return false;
  const move = { action, key: found?.key ?? EDGE, label: text };
  if (action === "wait") return makeMove(tab, { ...move, ms: WAIT_MS });
  if (action === "choose") {
    const option = found?.options.findIndex((other) => fold(other).startsWith(fold(text))) ?? -1;
    const exact = found?.options.findIndex((other) => fold(other) === fold(text)) ?? -1;
    return option >= 0 && makeMove(tab, { ...move, option: exact >= 0 ? exact : option });
  }
  if (!isTyping) return makeMove(tab, move);
  if (/date|time|month|week/.test(found?.type ?? "")) return makeMove(tab, { ...move, text });
  // One event for the whole text costs a tenth of one for each key.
  await tab.act(async ({ keyboard }) => {
    await keyboard.press("ControlOrMeta+a");
    await (text ? keyboard.insertText(text) : keyboard.press("Delete"));
  }, AFTER_MOVE_MS);
  return true;
}

export function describeAction({ action, target, text }: Action): string {
  const name = target ? `“${target.name || `the icon by ${target.near}`}”` : "the edge of the window";
  const words = {
    click: `click ${name}`,
    type: text ? `type “${text}” into ${name}` : `clear ${name}`,
    choose: `choose “${text}” from ${name}`,
    press: `press ${text}`,
    back: "go back",
    visit: `go to ${text}`,
    wait: "wait",
  };
  return words[action];
}
