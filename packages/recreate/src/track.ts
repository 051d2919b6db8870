import { AGENT_VERSION } from "@ui2app/agent";
import { formatScore } from "@ui2app/report";
import { AGENT_SCHEME, findAgent } from "@ui2app/runner";
import { loadTemplate } from "@ui2app/scaffold";
import type { Measure, Track } from "@ui2app/track";
import { taskPrompt } from "./agent/prompt.ts";
import { attempt, type Settings, settingsSchema } from "./attempt.ts";
import { attemptSections, stepsTable } from "./report.ts";
import { PASS_MARK, type RecreateResult, resultSchema, type Scores } from "./result.ts";
import { type TaskEntry, taskEntrySchema } from "./task/entry.ts";

const BY_SORT = "Static against interactive checks";

const measure = (key: keyof Scores, title: string, table?: string): Measure<RecreateResult> => ({
  key,
  title,
  table,
  value: (result) => result[key],
});

function copyRulesNote(results: readonly RecreateResult[]): string[] {
  const unchecked = results.filter(({ copying }) => copying === null).length;
  if (unchecked === 0) return [];
  // A column with no figure at all is not shown.
  const rows = unchecked === results.length ? "Every row" : "A row with no figure for Capped";
  return [`${rows} was graded with the copy rules off, as baselines always are.`];
}

export const recreate: Track<TaskEntry, Settings, RecreateResult> = {
  name: "recreate",
  title: "RecreationBench on the web",
  version: 3,
  schemas: { task: taskEntrySchema, settings: settingsSchema, result: resultSchema },
  roles: { judge: {} },
  answerKey: (task, { maxSteps, seconds }) => [
    task.referenceKey,
    maxSteps,
    seconds ?? task.seconds,
    taskPrompt(),
    AGENT_VERSION,
    loadTemplate().key,
  ],
  async ownContestant(spec) {
    if (spec === "oracle" || spec === "facade") return { kind: "baseline", identity: spec };
    return spec.startsWith(AGENT_SCHEME)
      ? { kind: "agent", identity: (await findAgent(spec)).identity }
      : null;
  },
  attempt,
  demands: (_task, { maxSteps }) => ({ model: { maxRequests: maxSteps + 1 } }),
  refuseOnWorker: async ({ specs }) =>
    specs
      ? "A worker does not run Playwright tests that come with a job.\nRun these tasks without --queue."
      : null,
  describe({ score, checks, buildFailure, copying }) {
    if (buildFailure !== null) return "no app was built";
    if (copying?.length) return `capped: ${copying.map(({ rule }) => rule).join(", ")}`;
    const passed = checks.filter(({ failure }) => failure === null).length;
    return `score ${formatScore(score)}, ${passed} of ${checks.length} checks`;
  },
  measures: [
    measure("score", "Score"),
    measure("prog", "Prog"),
    measure("visual", "Visual"),
    { key: "passed", title: "Passed", value: ({ score }) => (score >= PASS_MARK ? 100 : 0) },
    measure("static", "Static", BY_SORT),
    measure("interactive", "Interactive", BY_SORT),
    measure("navigation", "Navigation", BY_SORT),
    measure("interaction", "Interaction", BY_SORT),
    { key: "capped", title: "Capped", value: ({ copying }) => copying && (copying.length > 0 ? 100 : 0) },
  ],
  sections: attemptSections,
  tables: (entries) => stepsTable(entries.map(({ attempt }) => attempt)),
  notes: (attempts) => [
    ...(attempts.some(({ settings }) => !settings.specs)
      ? ["The checks were recorded by “recreate build”, and are not the published benchmark's."]
      : []),
    ...(attempts.some(({ result }) => result?.visualSource === "pixels")
      ? [
          "Without a judge, Visual comes from pixels and has no LPIPS, so it is not comparable with published figures.",
        ]
      : []),
    ...copyRulesNote(attempts.flatMap(({ result }) => result ?? [])),
  ],
};
