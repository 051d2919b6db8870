import { askHandlers, isTypedByKey, reachPoint, type Tab } from "@ui2app/browser";
import { type Move, VIEWPORT } from "@ui2app/core";
import { aim, focusOn, readPaint, startIdling } from "./in-page/hands.ts";
import { remember } from "./in-page/memory.ts";
import { readView } from "./in-page/read-view.ts";
import { createWidgetReader } from "./in-page/widgets.ts";
import { MARKER } from "./marker.ts";
import { looksSame, pageOf, type View } from "./view.ts";

/** The page's time between looks after a move. It runs on only while the page waits for something. */
const LOOKS_MS = [600, 900, 1_500, 7_000];
const IDLE_MS = 200;
const WAIT_MS = 10_000;

/** What one move did. */
export interface Effect {
  before: View;
  /** Every view that followed, the last being `after`. */
  views: View[];
  after: View;
}

/** A state of the app, and the way to it from a fresh load. */
export interface Place {
  route: string;
  steps: Move[];
  view: View;
  /** The place that it was reached from. */
  from: Place | null;
}

/** Uses the app in one tab, with real pointer and key events, and says what it saw. */
export class Visitor {
  /** Loads and moves so far. */
  actions = 0;
  /** Called at each look that follows a move. */
  onLook: ((view: View) => Promise<void>) | undefined;
  /** Called after each move, but for those that only bring the app back to a place. */
  onEffect: ((move: Move, effect: Effect) => void) | undefined;
  #tab: Tab | undefined;
  #view: View | undefined;

  /** Goes on in this tab. A new one shows nothing yet. */
  use(tab: Tab): void {
    if (tab !== this.#tab) this.#view = undefined;
    this.#tab = tab;
  }

  get tab(): Tab {
    if (!this.#tab) throw new Error("The visitor has no tab.");
    return this.#tab;
  }

  get view(): View {
    if (!this.#view) throw new Error("The visitor has loaded nothing.");
    return this.#view;
  }

  async load(route: string): Promise<View> {
    this.actions++;
    await this.tab.load(route);
    await this.#look();
    return this.#calm();
  }

  /** Brings the app to a place, with no load if it looks like that place, or one on the way, already. */
  async reach(place: Place): Promise<boolean> {
    if (this.#view && looksSame(this.#view, place.view)) return true;
    if (!place.from) await this.load(place.route);
    else if (!(await this.reach(place.from))) return false;
    const { onEffect } = this;
    this.onEffect = undefined;
    return this.follow(place.steps.slice(place.from?.steps.length ?? 0)).finally(() => {
      this.onEffect = onEffect;
    });
  }

  /** Takes moves without watching what each does. Says whether all could be taken. */
  async follow(moves: readonly Move[]): Promise<boolean> {
    for (const [index, move] of moves.entries()) {
      const goesOnTyping = move.action === "type" && moves[index + 1]?.action === "type";
      if (goesOnTyping) this.actions++;
      if (!(goesOnTyping ? await this.#input(move) : await this.take(move))) return false;
    }
    return true;
  }

  /** `null` if a person could not make the move, because its control is hidden or covered. */
  async take(move: Move): Promise<Effect | null> {
    this.actions++;
    const before = await this.#input(move);
    if (!before) return null;
    const views: View[] = [];
    for (const ms of LOOKS_MS) {
      await this.#pass(ms);
      const [view, { timeout }] = await Promise.all([this.#look(), this.tab.pending()]);
      if (view !== views.at(-1)) await this.onLook?.(view);
      views.push(view);
      if (!timeout) break;
    }
    if (pageOf(this.view.url) !== pageOf(before.url)) await this.#calm();
    const effect = { before, views, after: this.view };
    this.onEffect?.(move, effect);
    return effect;
  }

  paint(): Promise<ReturnType<typeof readPaint>> {
    return this.tab.read(readPaint);
  }

  #pass(ms: number): Promise<void> {
    return this.tab.act(async () => {}, ms);
  }

  async #look(): Promise<View> {
    const json = await this.tab.read(readView, remember, MARKER, askHandlers, createWidgetReader);
    if (json !== null) this.#view = JSON.parse(json) as View;
    else if (this.view.alerts.length + this.view.refusals.length > 0)
      this.#view = { ...this.view, alerts: [], refusals: [] };
    return this.view;
  }

  /** Timers are dropped before each move, but frames go on: what they change is found here, and ignored. */
  async #calm(): Promise<View> {
    if (!(await this.tab.pending()).frame) return this.view;
    await Promise.all([this.tab.dropTimers(), this.tab.read(startIdling)]);
    await this.#pass(IDLE_MS);
    return this.#look();
  }

  /** Sends the move's events. Returns the view just before them. */
  async #input(move: Move): Promise<View | null> {
    const { tab, view } = this;
    const { action, key, text = "" } = move;
    if (action === "wait") await this.#pass(WAIT_MS);
    else if (action === "click") return this.#click(key);
    else await tab.dropTimers();
    if (action === "visit") await tab.goWithin(key, 0);
    if (action === "back") await tab.back(0);
    if (action !== "type" && action !== "choose" && action !== "press") return view;

    const present = key === "" ? -1 : await tab.read(focusOn, Number(key));
    if (present === null) return null;
    const field = view.widgets.find((widget) => widget.field?.index === Number(key))?.field;
    await tab.act(async ({ keyboard }) => {
      if (action === "press") return keyboard.press(move.label);
      if (action === "type" && text === "") return keyboard.press("Delete");
      if (action === "type")
        return field && isTypedByKey(field) ? keyboard.type(text) : keyboard.insertText(text);
      const distance = (move.option ?? 0) - present;
      for (let left = Math.abs(distance); left > 0; left--)
        await keyboard.press(distance > 0 ? "ArrowDown" : "ArrowUp");
    }, null);
    return view;
  }

  async #click(path: string): Promise<View | null> {
    const { tab } = this;
    const edge = { x: 3, y: VIEWPORT.height - 3, wakes: false, disturbs: false, holds: false };
    let [point] = await Promise.all([path === "" ? edge : tab.read(aim, path, reachPoint), tab.dropTimers()]);
    if (point?.wakes || point?.disturbs) {
      // What scrolling and pointing bring about is not the click's doing.
      const { x, y, wakes } = point;
      await tab.act(({ mouse }) => (wakes || point?.holds ? mouse.move(x, y) : Promise.resolve()), 1_000);
      if (!wakes) await this.#look();
      point = await tab.read(aim, path, reachPoint);
    }
    if (!point || point.wakes) return null;
    const before = this.view;
    const { x, y, holds } = point;
    await tab.act(async ({ mouse }) => {
      await mouse.click(x, y);
      if (!holds) await mouse.move(-1, -1);
    }, null);
    return before;
  }
}
