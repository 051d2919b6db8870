import { AGENT_VERSION } from "@ui2app/agent";
import { counted } from "@ui2app/report";
import type { Measure, Track } from "@ui2app/track";
import { attemptTask } from "./attempt.ts";
import { mostRequests } from "./judge/judge.ts";
import { sectionsOf } from "./page.ts";
import { readPeopleTables } from "./people.ts";
import { ASSUMED_TOKENS, generationPrompt, MAX_TOKENS } from "./prompt.ts";
import { type Result, resultSchema } from "./result.ts";
import { type Judging, type Settings, settingsSchema } from "./settings.ts";
import { DIMENSIONS, DOMAINS, LEVELS, type MiniTask, taskSchema } from "./task.ts";

const percent = (share: number | boolean | null | undefined): number | null =>
  share === null || share === undefined ? null : 100 * Number(share);
const repeated = ({ votes }: Result): Result["votes"] => (votes && votes.lowest.length > 1 ? votes : null);
/** An answer with no page is not one that is free of errors. */
const ofPage = (result: Result, holds: boolean): number | null =>
  result.failure && result.failure.stage !== "load" ? null : percent(holds);

const MEASURES: Measure<Result>[] = [
  { key: "pass", title: "Pass rate", value: ({ pass }) => percent(pass) },
  ...[...DIMENSIONS, "completion"].map((key) => ({
    key,
    title: key.charAt(0).toUpperCase() + key.slice(1),
    value: ({ scores }: Result) => percent(scores?.[key]),
  })),
  {
    key: "split",
    title: "Split votes",
    value(result) {
      const votes = repeated(result);
      return votes && percent(votes.passes > 0 && votes.passes < votes.lowest.length);
    },
  },
  {
    key: "spread",
    title: "Spread",
    value(result) {
      const lowest = repeated(result)?.lowest;
      return lowest ? percent(Math.max(...lowest) - Math.min(...lowest)) : null;
    },
  },
  { key: "loads", title: "Loads", value: ({ checks }) => percent(checks.loads) },
  { key: "errors", title: "Has errors", value: (result) => ofPage(result, result.checks.errors.length > 0) },
  { key: "blocked", title: "Calls out", value: (result) => ofPage(result, result.checks.blocked.length > 0) },
  {
    key: "controls",
    title: "Live controls",
    value: ({ checks: { controls } }) =>
      controls.length === 0
        ? null
        : percent(controls.filter(({ responds }) => responds).length / controls.length),
  },
];

export const miniapp: Track<MiniTask, Settings, Result> = {
  name: "miniapp",
  title: "MiniAppBench",
  // The agent's version counts too, since it changes what the judge is told.
  version: 300 + AGENT_VERSION,
  schemas: { task: taskSchema, settings: settingsSchema, result: resultSchema },
  roles: { judge: {} },
  answerKey: ({ query }, { format }) => [generationPrompt(query, format), MAX_TOKENS],
  attempt: attemptTask,
  demands: ({ query }, { format, judging }) => ({
    model: { prompt: generationPrompt(query, format), assumedTokens: ASSUMED_TOKENS },
    ...(judging && { judge: { maxRequests: mostRequests(judging) } }),
  }),
  describe({ failure, pass, checks }) {
    if (failure) return `failed at ${failure.stage}`;
    if (pass !== null) return pass ? "pass" : "fail";
    return checks.loads ? "loads; not judged" : "blank; not judged";
  },
  measures: MEASURES,
  groupOrder: { Domain: DOMAINS, Level: LEVELS },
  sections: sectionsOf,
  tables: (entries, { db }) => readPeopleTables(entries, db),
  notes(attempts) {
    const rules = attempts.map(({ settings: { judging } }) =>
      judging
        ? describeJudging(judging)
        : "With no judge, nothing says whether an app is right: one that loads and responds may still be wrong.",
    );
    const judgeErrors = attempts.filter(
      ({ status, result }) => status !== "scored" && result !== null,
    ).length;
    const cut = attempts.filter(({ result }) => result?.truncated).length;
    return [
      ...new Set(rules),
      ...(cut > 0
        ? [
            `Cut off by the token limit, and graded as far as it got: ${counted(cut, "answer")}. "tokens" in the config gives more room.`,
          ]
        : []),
      ...(judgeErrors > 0
        ? [`Judge errors: ${judgeErrors}. They are among the unscored, and fail no app.`]
        : []),
    ];
  },
};

function describeJudging({
  ablate,
  doubleBlind,
  pixels,
  realInput,
  evidence,
  repeats,
  threshold,
}: Judging): string {
  const named = [
    doubleBlind && "double-blind",
    ablate && `no ${ablate}`,
    pixels && "pixels",
    realInput && "real input",
    evidence && "evidence for each item",
    repeats > 1 && `${repeats} repeats`,
  ].filter(Boolean);
  return `An app passes when its lowest score is at least ${threshold}. The judge's settings: ${named.join(", ") || "the paper's"}.`;
}
