import type { CDPSession } from "playwright-core";

/** `fetch` is followed inside the page; streams and media never end. */
const AWAITED_TYPES = ["Script", "Stylesheet", "Font", "Image", "XHR"];
const MAX_OUTSIDE = 100;

/** Follows what a tab is loading: its document, and the files that the document asks for. */
export class Traffic {
  /** Grows with each new document. */
  documents = 0;
  /** Grows with each request and each navigation. */
  events = 0;
  /** The first addresses of other origins that the tab's pages asked for. */
  readonly outside = new Set<string>();
  #navigating = false;
  #requests = new Set<string>();
  #scripts: string[] = [];
  #onIdle: (() => void)[] = [];

  constructor(cdp: CDPSession, frameId: string, origin: string) {
    cdp.on("Page.frameStartedLoading", (event) => {
      if (event.frameId !== frameId) return;
      this.#navigating = true;
      this.events++;
    });
    cdp.on("Page.frameStoppedLoading", (event) => {
      if (event.frameId !== frameId) return;
      this.#navigating = false;
      this.#wake();
    });
    cdp.on("Page.frameNavigated", ({ frame }) => {
      if (frame.id !== frameId) return;
      this.documents++;
      this.#requests.clear();
      this.#scripts = [];
    });
    const noteOutside = (url: string): void => {
      const isOutside = /^(http|ws)s?:/.test(url) && !url.startsWith(`${origin}/`);
      if (isOutside && this.outside.size < MAX_OUTSIDE) this.outside.add(url);
    };
    cdp.on("Network.webSocketCreated", ({ url }) => noteOutside(url));
    cdp.on("Network.requestWillBeSent", (event) => {
      const { url } = event.request;
      noteOutside(url);
      if (event.frameId !== frameId || !AWAITED_TYPES.includes(event.type ?? "")) return;
      // A worker's script is asked for here and reported finished elsewhere.
      if (!event.loaderId || !url.startsWith("http")) return;
      this.#requests.add(event.requestId);
      this.events++;
      if (event.type === "Script" && url.startsWith(`${origin}/assets/`)) this.#scripts.push(url);
    });
    const finish = ({ requestId }: { requestId: string }): void => {
      this.#requests.delete(requestId);
      this.#wake();
    };
    cdp.on("Network.loadingFinished", finish);
    cdp.on("Network.loadingFailed", finish);
  }

  /** Resolves when nothing is loading. */
  idle(): Promise<void> {
    return new Promise((resolve) => {
      this.#onIdle.push(resolve);
      this.#wake();
    });
  }

  /** The app's own scripts that were asked for since the last call. */
  takeScripts(): string[] {
    return this.#scripts.splice(0);
  }

  #wake(): void {
    if (this.#navigating || this.#requests.size > 0) return;
    for (const resolve of this.#onIdle.splice(0)) resolve();
  }
}
