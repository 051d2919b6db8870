import { installClock } from "./in-page/clock.ts";
import { installDriver } from "./in-page/driver.ts";
import { installHandlerReport } from "./in-page/handlers.ts";
import { installJournal } from "./in-page/journal.ts";
import { seedRandom } from "./in-page/random.ts";
import { installWatcher } from "./in-page/watcher.ts";

/** The moment at which every page loads. */
const EPOCH_MS = Date.UTC(2026, 0, 15, 10);

/** The name of the page's `Driver`. */
export const DRIVER = "__ui2app";

/** Runs in every document before the app's own code. */
export const PAGE_SCRIPT = `if (window === top) {
  (${seedRandom})();
  (${installHandlerReport})();
  (${installDriver})("${DRIVER}", (${installJournal})(), (${installWatcher})(), (${installClock})(${EPOCH_MS}));
} else {
  (${installJournal})();
}`;
