import { join } from "node:path";
import { type Attempt, compareText, groupBy, hashValue, InputError, kindOf, runLayout } from "@ui2app/core";
import { attemptsOf, type Entry, idOf, type Run } from "./entry.ts";
import { counted } from "./kit/format.ts";
import { itemsKey } from "./measures.ts";
import { withPeoplesLabels } from "./people.ts";
import { openRun, readEntries } from "./read-run.ts";
import { setAsideOutdated } from "./scoring-versions.ts";

/** All that a report is made from. */
export interface Results {
  runs: Run[];
  /** By model, app and sample. */
  entries: Entry[];
  /** What a reader must know of how they were gathered. */
  notes: string[];
}

export interface ReadOptions {
  /** The file of people's labels. Default: those in the runs. */
  db?: string;
  /** For the page that a run ends with: no attempts, or labels that cannot be read, are no error. */
  lenient?: boolean;
  /** Keeps the scores of every scoring version, for a caller that takes only some attempts and checks those. */
  everyVersion?: boolean;
}

export async function readResults(
  dirs: readonly string[],
  { db, lenient, everyVersion }: ReadOptions = {},
): Promise<Results> {
  const runs = await openRuns(dirs);
  const stores: string[] = [];
  for (const { dir } of runs)
    if (await kindOf(join(dir, runLayout.labels))) stores.push(join(dir, runLayout.labels));

  const notes: string[] = [];
  const all: Entry[][] = [];
  for (const run of runs) {
    const read = await readEntries(run);
    if (read.entries.length === 0 && !lenient)
      throw new InputError(`${run.dir}: the run has no attempts.\nRepeat its command to make them.`);
    notes.push(...read.notes.map((note) => (runs.length > 1 ? `${run.name}/${note}` : note)));
    // Runs that were labelled together share the file of one of them.
    const own = join(run.dir, runLayout.labels);
    const files = db ? [db] : stores.includes(own) ? [own] : stores;
    try {
      const labelled = await withPeoplesLabels(run, read.entries, files);
      all.push(labelled.entries);
      if (labelled.outdated > 0 && runs.length === 1)
        notes.push(`Left out: ${counted(labelled.outdated, "rating")} of answers that are not in this run.`);
    } catch (error) {
      if (!lenient || !(error instanceof InputError)) throw error;
      all.push(read.entries);
      notes.push(`People's labels could not be read, and are not shown. "ui2app report" says why.`);
    }
  }
  const joined = joinRuns(all.flat(), notes).sort(
    ({ attempt: a }, { attempt: b }) =>
      compareText(a.model, b.model) || compareText(a.app, b.app) || a.sample - b.sample,
  );
  const entries = everyVersion ? joined : ofOneVersion(joined);
  const behind = runs.filter((run) => entries.some((entry) => entry.run === run && entry.outdated));
  if (runs.length > 1 && behind.length > 0)
    notes.push(`The runs to score again: ${behind.map(({ name }) => name).join(", ")}.`);
  return { runs, entries, notes: [...notes, ...describeDisputes(entries), ...describeSets(entries)] };
}

function ofOneVersion(entries: readonly Entry[]): Entry[] {
  const attempts = setAsideOutdated(attemptsOf(entries));
  return entries.map((entry, at) => {
    const attempt = attempts[at] as Attempt;
    return attempt === entry.attempt ? entry : { ...entry, attempt, outdated: entry.attempt };
  });
}

async function openRuns(dirs: readonly string[]): Promise<Run[]> {
  if (dirs.length === 0) throw new InputError('No run is given.\nGive the --out folder of "ui2app run".');
  const runs: Run[] = [];
  for (const dir of dirs) {
    const run = await openRun(dir);
    if (runs.some(({ files }) => files.top === run.files.top)) continue;
    const base = run.name;
    for (let count = 2; runs.some(({ name }) => name === run.name); count++) run.name = `${base} ${count}`;
    runs.push(run);
  }
  return runs;
}

/** Runs may be parts of one model's results. Where they disagree on an attempt, each keeps a row of its own. */
function joinRuns(entries: readonly Entry[], notes: string[]): Entry[] {
  return [...groupBy(entries, ({ attempt }) => attempt.model)].flatMap(([model, own]) => {
    const copies = [...groupBy(own, ({ attempt }) => idOf(attempt)).values()];
    const outcome = ({ attempt }: Entry): string => hashValue({ ...attempt, timings: null });
    if (copies.every((same) => same.length === 1 || new Set(same.map(outcome)).size === 1))
      return copies.map(([first]) => first as Entry);
    notes.push(
      `${model} has different results for one attempt in several runs, so each run has its own row.`,
    );
    return own.map((entry) => ({
      ...entry,
      attempt: { ...entry.attempt, model: `${model} [${entry.run.name}]` },
    }));
  });
}

function describeDisputes(entries: readonly Entry[]): string[] {
  return [...groupBy(entries, ({ attempt }) => attempt.model)].flatMap(([model, own]) => {
    const count = own.flatMap(({ disputed = [], outdated }) => (outdated ? [] : disputed)).length;
    return count === 0
      ? []
      : `${model}: IIS is provisional, with ${counted(count, "item")} waiting for an arbiter.`;
  });
}

function describeSets(entries: readonly Entry[]): string[] {
  const scored = attemptsOf(entries).filter(({ status }) => status === "scored");
  const byApp = [...groupBy(scored, ({ app }) => app)];
  const unlikeIn = (read: (attempt: Attempt) => string | undefined): string =>
    byApp
      .flatMap(([app, own]) => (new Set(own.flatMap((attempt) => read(attempt) ?? [])).size > 1 ? app : []))
      .join(", ");
  const pictures = unlikeIn(({ keys }) => keys.pictures);
  const items = unlikeIn(itemsKey);
  return [
    pictures && `The attempts were not all shown the same screenshots of ${pictures}.`,
    items && `The attempts at ${items} were not all rated on the same items, so IIS is not on one scale.`,
  ].filter((note) => note !== "");
}
