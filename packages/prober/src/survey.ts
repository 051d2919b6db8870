import { PageFault, type UseTab } from "@ui2app/browser";
import type { Job, Link } from "./agenda.ts";
import { type Bench, placeAfter } from "./bench.ts";
import { intentOf, siblingsOf } from "./intent.ts";
import { click, WAIT } from "./moves.ts";
import { tryClicks } from "./trials/click.ts";
import { followDeed, rankDeeds } from "./trials/cross-route.ts";
import { tryField } from "./trials/field.ts";
import { tryForm } from "./trials/form.ts";
import { pageOf } from "./view.ts";

/** The share of the budget that is kept for following changes to other pages. */
const CROSS_ROUTE_SHARE = 0.2;
const MAX_DEEDS = 10;
/** Each page has this many jobs before any has more. */
const JOBS_PER_TURN = 12;
const MAX_FAULTS = 3;

export interface Survey {
  /** Whether the budget ran out with controls still untried. */
  exhausted: boolean;
  faults: string[];
}

/** Tries the app's controls, page by page from `/`, then follows what they changed to other pages. */
export async function survey(use: UseTab, bench: Bench, maxActions: number): Promise<Survey> {
  const { visitor, agenda, findings } = bench;
  const faults: string[] = [];
  const attempt = async (what: string, work: () => Promise<void>): Promise<void> => {
    const outcome = await use((tab) => {
      visitor.use(tab);
      return work();
    });
    if (outcome instanceof PageFault) faults.push(`${what}: ${outcome.message}`);
  };
  const mayGoOn = (share: number): boolean =>
    visitor.actions < share * maxActions && faults.length < MAX_FAULTS;

  await attempt("Loading /", () => enter(bench));
  const done = new Map<string, number>();
  let share = JOBS_PER_TURN;
  while (!agenda.isEmpty && mayGoOn(1 - CROSS_ROUTE_SHARE)) {
    const job = agenda.nextJob(done, share);
    const link = job ? undefined : agenda.nextLink();
    if (link) await attempt(`Loading ${link.route}`, () => followLink(bench, link));
    else if (!job) share += JOBS_PER_TURN;
    else {
      const page = pageOf(job.base.url);
      done.set(page, (done.get(page) ?? 0) + 1);
      await attempt(`A control on ${page}`, () => tryJob(bench, job));
    }
  }
  // The tab or the page that is chosen already does nothing, while its neighbours do.
  for (const { finding, widget } of bench.silent) {
    const { view } = finding.place;
    const row = [
      ...siblingsOf(widget, view).filter((other) => intentOf(other, view) === intentOf(widget, view)),
      ...view.widgets.filter(({ shape }) => shape === widget.shape),
    ];
    if (!row.some((other) => bench.responded.has(other))) findings.push(finding);
  }

  const carries = (): boolean =>
    findings.some(({ category, outcome }) => category === "cross-route" && outcome === "works");
  const creates = (): boolean => findings.some(({ operation }) => operation === "create");
  const deeds = agenda.pages.length > 1 ? rankDeeds(bench.deeds).slice(0, MAX_DEEDS) : [];
  for (const [index, deed] of deeds.entries()) {
    const isNeeded =
      !carries() || deed.owesRecord || (deed.isUnseen && !creates()) || (deed.kind === "cart" && index === 0);
    if (isNeeded && mayGoOn(1)) await attempt(`Following "${deed.label}"`, () => followDeed(bench, deed));
  }
  return { exhausted: !agenda.isEmpty, faults };
}

async function enter(bench: Bench): Promise<void> {
  const { visitor, agenda } = bench;
  let view = await visitor.load("/");
  // A splash screen has no controls, and goes by itself.
  const steps = view.widgets.length === 0 ? [WAIT] : [];
  if (await visitor.follow(steps)) view = visitor.view;
  bench.routeless &&= !view.widgets.some(({ url }) => url && pageOf(url) !== pageOf(view.url));
  agenda.addPage({ route: "/", steps, view, from: null });
}

/** Opens a link's page by its address, or by the link where it needs what was done on the way, such as a sign-in. */
async function followLink({ visitor, agenda }: Bench, { widget, route, place }: Link): Promise<void> {
  const view = await visitor.load(route);
  const isOpen = pageOf(view.url) === pageOf(widget.url ?? view.url) && view.widgets.length > 0;
  const isKnown = agenda.pages.some(
    (page) => page.view.markup === view.markup && page.view.texts.length === view.texts.length,
  );
  if ((isOpen && !isKnown) || (place.steps.length === 0 && !agenda.pageAt(view.url))) {
    agenda.addPage({ route, steps: [], view, from: null });
  } else if (place.steps.length > 0 && (await visitor.reach(place)) && (await visitor.take(click(widget)))) {
    if (!agenda.pageAt(visitor.view.url)) agenda.addPage(placeAfter(place, [click(widget)], visitor.view));
  }
}

function tryJob(bench: Bench, job: Job): Promise<void> {
  if (job.kind === "click") return tryClicks(bench, job);
  return job.kind === "form" ? tryForm(bench, job) : tryField(bench, job);
}
