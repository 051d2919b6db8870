import { hashBytes, type PaperBlock, type SourceFiles } from "@ui2app/core";
import { type PageFacts, readFacts } from "./in-page/facts.ts";
import { readPaperBlocks } from "./in-page/paper-blocks.ts";
import { RouteQueue, routeOf } from "./route-queue.ts";
import type { UseTab } from "./session.ts";
import { APP_ORIGIN } from "./site-server.ts";
import { findSourceRoutes } from "./source-routes/index.ts";
import { PageFault, type Tab } from "./tab.ts";

/** Counted in loads, not seconds, so that a slow machine finds the same pages. */
const MAX_LOADS = 120;
const MAX_FAULTS = 3;

export interface Capture {
  paper: PaperBlock[];
  picture: Buffer;
}

export interface CapturedPage extends Capture {
  id: string;
  route: string;
}

export interface Discovery {
  pages: CapturedPage[];
  warnings: string[];
}

export async function capture(tab: Tab): Promise<Capture> {
  return { paper: await tab.read(readPaperBlocks), picture: await tab.screenshot() };
}

/** Finds the app's distinct pages from the routes in its source and the links on its pages. */
export async function discoverPages(use: UseTab, files: SourceFiles): Promise<Discovery> {
  const { hash, patterns } = findSourceRoutes(files);
  const queue = new RouteQueue(
    patterns.flatMap((path) => routeOf(APP_ORIGIN + (hash ? "/#" : "") + path) ?? []),
  );
  const pages = new Map<string, CapturedPage>();
  const faults: string[] = [];

  const visit = async (tab: Tab, asked: string): Promise<void> => {
    await tab.load(asked);
    const facts = await tab.read(readFacts);
    const route = routeOf(facts.url);
    if (route === null) return;
    queue.skip(route);
    for (const link of facts.links) queue.add(routeOf(link) ?? "/");
    const id = hashBytes(facts.text).slice(0, 10);
    if (isRendered(facts) && !pages.has(id)) pages.set(id, { id, route, ...(await capture(tab)) });
  };

  let route = queue.next();
  for (let loads = 0; route !== undefined && loads < MAX_LOADS && faults.length < MAX_FAULTS; loads++) {
    const asked = route;
    const outcome = await use((tab) => visit(tab, asked));
    if (outcome instanceof PageFault) faults.push(`${asked}: ${outcome.message}`);
    route = queue.next();
  }
  const limit = faults.length < MAX_FAULTS ? `${MAX_LOADS} page loads` : `${MAX_FAULTS} broken pages`;
  const stopped =
    route === undefined ? [] : [`The search for pages stopped after ${limit}, before ${route}.`];
  return { pages: [...pages.values()], warnings: [...faults, ...stopped] };
}

/** The protocol's test of whether a route shows a page. */
function isRendered({ elements, text, pictures, controls }: PageFacts): boolean {
  return elements >= 3 && (text.length >= 20 || pictures >= 2 || controls >= 2);
}
