import { InputError } from "@ui2app/core";
import { type Comparison, compareSides, NOISE } from "./comparison.ts";
import { attemptsOf } from "./entry.ts";
import { HEADLINES, type Headline, MEASURES } from "./measures.ts";
import { readResults } from "./results.ts";
import { describeRules, RESCORE, scoringVersionsOf } from "./scoring-versions.ts";
import { pairSides, type Side, splitSpec } from "./sides.ts";

export interface CompareOptions {
  /** Each is a run folder, or `RUN@MODEL`. */
  a: string;
  b: string;
  /** A mean that falls by more than this many points from A to B is a regression. */
  maxDrop?: number;
  /** The scores that `maxDrop` holds for. Default: all that both sides have. */
  metrics?: readonly string[];
  /** The file of people's labels. Default: each run's own. */
  db?: string;
}

export interface CompareResult {
  comparisons: (Comparison & {
    regressions: Headline[];
    /** B's attempts that lack a score which `maxDrop` holds for. A regression could hide in them. */
    unchecked: number;
  })[];
}

/** What `ui2app compare` does. Two runs of several models are compared model by model. */
export async function compare({ a, b, maxDrop, metrics, db }: CompareOptions): Promise<CompareResult> {
  const named = metrics?.map(toHeadline);
  const watched = named?.flatMap(heldFor);
  if (watched && maxDrop === undefined)
    throw new InputError("--metrics says which scores --max-drop holds for.\nAdd --max-drop POINTS.");
  const sides = await pairSides(a, b, async (dir) => {
    const { entries, notes } = await readResults([dir], { db, everyVersion: true });
    return { attempts: attemptsOf(entries), notes };
  });
  const dirs = [(await splitSpec(a)).dir, (await splitSpec(b)).dir];
  const comparisons = sides.pairs.map(([one, other]) => {
    checkOneVersion([one, other], dirs);
    const comparison = compareSides(one, other);
    const { differences, notes, unscored, unjudged } = comparison;
    const lacking = named?.find((metric) => !differences.some((row) => heldFor(metric).includes(row.metric)));
    if (differences.length === 0 || lacking) {
      const what = lacking ? `with ${MEASURES[lacking].title}` : "scored";
      throw new InputError(
        `${a} and ${b}: no app is ${what} on both sides. ${notes.join(" ")}\nRun both on the same apps and metrics.`,
      );
    }
    const regressions = differences
      .filter(({ metric }) => watched?.includes(metric) ?? true)
      .flatMap(({ metric, difference }) =>
        maxDrop !== undefined && -difference.mean > maxDrop + NOISE ? metric : [],
      );
    return {
      ...comparison,
      notes: [...notes, ...sides.notes],
      regressions,
      unchecked:
        unscored.b +
        ((watched?.some((metric) => metric === "iis" || metric === "overall") ?? true) ? unjudged.b : 0),
    };
  });
  return { comparisons };
}

/** `vfs` holds for VFS (OCR) too, as a score of its own, so that no app escapes the check for lack of blocks. */
function heldFor(metric: Headline): Headline[] {
  return metric === "vfs" ? ["vfs", "vfsOcr"] : [metric];
}

/** A difference between scoring versions would be the rules' doing, and could pass for or hide a regression. */
function checkOneVersion(sides: readonly Side[], dirs: readonly string[]): void {
  const [newest, ...older] = scoringVersionsOf(sides.flatMap(({ attempts }) => attempts));
  if (older.length === 0) return;
  const versions = sides.map(({ attempts }) => scoringVersionsOf(attempts));
  const described = sides.map(
    ({ name }, at) => `${name}: ${versions[at]?.map(describeRules).join(" and ") || "unscored"}`,
  );
  const behind = new Set(dirs.filter((_dir, at) => versions[at]?.some((version) => version !== newest)));
  throw new InputError(
    `Scores by different rules cannot be compared (${described.join("; ")}).\n` +
      `Score the stored answers again: ${[...behind].map((dir) => `${RESCORE} ${dir}`).join(" and ")}`,
  );
}

function toHeadline(name: string): Headline {
  const plain = (text: string): string => text.toLowerCase().replace(/[^a-z\d]/g, "");
  const metric = HEADLINES.find((known) =>
    [plain(known), plain(MEASURES[known].title)].includes(plain(name)),
  );
  if (metric) return metric;
  throw new InputError(`--metrics: "${name}" is not a score.\nUse ${HEADLINES.join(",")}.`);
}
