// Scores of different scoring versions follow different rules, so no mean, table or comparison holds two.
import type { Attempt } from "@ui2app/core";

export const RESCORE = "ui2app run --rescore --out";

/** The error of an attempt that is set aside. */
export const OUTDATED = `It was scored by earlier rules than other attempts here.\nScore its stored answer again: ${RESCORE} RUN`;

/** What a reader must know of results whose scoring version is `null`. */
export const EARLIER_RULES = `Scored by earlier rules: strict VFS has no paint, and IIS and NRS count controls that no screenshot shows. For figures that compare with new ones: ${RESCORE} RUN`;

/** The scoring versions of the scored attempts, newest first. `null`, from before it was recorded, is the oldest. */
export function scoringVersionsOf(attempts: readonly Attempt[]): (number | null)[] {
  const scored = attempts.filter(({ status }) => status === "scored");
  return [...new Set(scored.map(({ scoringVersion }) => scoringVersion))].sort((a, b) => (b ?? 0) - (a ?? 0));
}

/** The same attempts in the same order, with those of any version but the newest among them unscored. */
export function setAsideOutdated(attempts: readonly Attempt[]): Attempt[] {
  const [newest] = scoringVersionsOf(attempts);
  const noScores = { exec: null, vfs: null, vfsStrict: null, nrs: null, iis: null, overall: null };
  return attempts.map((attempt) =>
    attempt.status === "scored" && attempt.scoringVersion !== newest
      ? { ...attempt, ...noScores, status: "error", error: OUTDATED }
      : attempt,
  );
}

export function describeRules(version: number | null): string {
  return version === null ? "earlier rules" : `scoring version ${version}`;
}
