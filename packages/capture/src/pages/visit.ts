import { type Capture, capture, PageFault } from "@ui2app/browser";
import { messageOf } from "@ui2app/core";
import type { PageState } from "@ui2app/page";
import type { Site } from "../site/open-site.ts";
import { routeIn } from "./routes.ts";

export interface Shot extends Capture, PageState {
  /** Where the visit ended, after any redirect. */
  route: string;
}

export interface Dropped {
  route: string;
  reason: "blank" | "not-found" | "duplicate" | "redirect" | "sign-in" | "broken";
  detail: string;
}

export const isDropped = (outcome: Shot | Dropped): outcome is Dropped => "reason" in outcome;

/** Loads a route and captures it, unless there is no page to capture. */
export async function visit(site: Site, route: string): Promise<Shot | Dropped> {
  const drop = (reason: Dropped["reason"], detail: string): Dropped => ({ route, reason, detail });
  const outcome = await site.use(async (tab): Promise<Shot | Dropped> => {
    try {
      await tab.load(route);
    } catch (error) {
      // An empty error page, a download or a server that does not answer.
      const code = /net::ERR_\w+/.exec(messageOf(error))?.[0];
      if (!code) throw error;
      if (code.endsWith("HTTP_RESPONSE_CODE_FAILURE"))
        return drop("not-found", "the server answers with an error");
      return drop("broken", `it did not load (${code})`);
    }
    const state = await tab.read("readPageState");
    const landed = routeIn(site.origin, state.url);
    if (landed === null) {
      const place = /^http/.test(state.url) ? new URL(state.url).origin : "another site";
      return drop("redirect", `it leads to ${place}`);
    }
    if (state.status >= 400) {
      const reason = [401, 403].includes(state.status)
        ? "sign-in"
        : state.status < 429
          ? "not-found"
          : "broken";
      return drop(reason, `the server answers ${state.status}`);
    }
    if (!state.isHtml) return drop("broken", "it is a file, not a page");
    return { ...state, route: landed, ...(await capture(tab)) };
  });
  return outcome instanceof PageFault ? drop("broken", outcome.message) : outcome;
}
