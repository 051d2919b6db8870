export { Chromium } from "./chromium.ts";
export { type CapturedPage, capture, type Discovery, discoverPages } from "./discover.ts";
export { findChromium } from "./find-chromium.ts";
export { type PageFacts, readFacts } from "./in-page/facts.ts";
export type { PageNote } from "./in-page/journal.ts";
export { ensureChromium } from "./install-chromium.ts";
export { type UseTab, withSite } from "./session.ts";
export { APP_ORIGIN } from "./site-server.ts";
export { PageFault, type Tab } from "./tab.ts";
