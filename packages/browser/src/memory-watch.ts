import { residentBytes } from "@ui2app/core";
import type { Browser } from "playwright-core";

const PAGE_BYTES = 2 * 2 ** 30;
const POLL_MS = 250;

/**
 * Ends any tab of this browser that holds too much memory, which its attempt sees as a crash. The limit on
 * the JavaScript heap does not cover buffers, canvases or the DOM.
 */
export async function watchMemory(browser: Browser): Promise<void> {
  const cdp = await browser.newBrowserCDPSession();
  const look = async (): Promise<void> => {
    try {
      for (const { type, id } of (await cdp.send("SystemInfo.getProcessInfo")).processInfo) {
        if (type === "renderer" && residentBytes(id) > PAGE_BYTES) process.kill(id, "SIGKILL");
      }
    } catch {
      // The tab or the browser ended meanwhile.
    }
    if (browser.isConnected()) setTimeout(look, POLL_MS).unref();
  };
  void look();
}
