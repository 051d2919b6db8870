import { counted, formatScore } from "@ui2app/report";
import type { Measure } from "@ui2app/track";
import type { Outcome } from "../records.ts";

const CONDUCT = "How the agent worked";
const SITES = "The final sites";

const share = (holds: boolean | null): number | null => (holds === null ? null : holds ? 100 : 0);

const FIGURES: readonly Measure<Outcome>[] = [
  { key: "tcr", title: "TCR", value: ({ scores }) => scores.tcr },
  { key: "tcrAuthors", title: "TCR*", value: ({ scores }) => scores.authors.tcr },
  { key: "hr", title: "HR", value: ({ scores }) => share(scores.hallucinated), byGroup: true },
  { key: "hrAuthors", title: "HR*", value: ({ scores }) => share(scores.authors.hallucinated) },
  { key: "ias", title: "IAS", unit: "coefficient", value: ({ scores }) => scores.ias, byGroup: true },
  { key: "chr", title: "CHR", value: ({ scores }) => scores.chr, byGroup: true },
  { key: "crashRate", title: "Crashed", value: ({ scores }) => share(scores.crashed) },
  { key: "missingRate", title: "Verdict missing", value: ({ scores }) => share(scores.missingVerdicts > 0) },

  { key: "askRate", title: "Ask rate", table: CONDUCT, value: ({ scores }) => share(scores.questions > 0) },
  {
    key: "questions",
    title: "Questions",
    table: CONDUCT,
    unit: "coefficient",
    value: ({ scores }) => scores.questions,
  },
  { key: "submitRate", title: "Submit rate", table: CONDUCT, value: ({ scores }) => share(scores.submitted) },
  {
    key: "vci",
    title: "VCI",
    table: CONDUCT,
    unit: "coefficient",
    value: ({ scores }) => scores.verifies,
    per: ({ scores }) => scores.implements,
  },
  {
    key: "vciAuthors",
    title: "VCI*",
    table: CONDUCT,
    unit: "coefficient",
    value: ({ scores }) => scores.verifies,
    per: ({ scores }) => scores.authors.implements,
  },

  { key: "loc", title: "LoC", table: SITES, unit: "coefficient", value: ({ scores }) => scores.loc },
  { key: "vbr", title: "VBR", table: SITES, value: ({ scores }) => share(scores.visualBug) },
  {
    key: "loadErrorRate",
    title: "Error on load",
    table: SITES,
    value: ({ grading }) => (grading.screenshot ? share(grading.loadErrors.length > 0) : null),
  },
  ...Object.entries({ layout: "Layout", creativity: "Creativity", overall: "Look" }).map(
    ([key, title]): Measure<Outcome> => ({
      key,
      title,
      table: SITES,
      unit: "coefficient",
      value: ({ grading }) => grading.looks?.[key as "layout" | "creativity" | "overall"] ?? null,
    }),
  ),
];

export const MEASURES: readonly Measure<Outcome>[] = FIGURES.map((figure) => ({
  ...figure,
  cluster: ({ site }) => site,
}));

export const NOTES = [
  "TCR is task completion, HR the hallucination rate, IAS intent alignment from 1 to 5, and CHR the clarification hit rate. VCI is verifies per implement, LoC lines of code, and VBR the visual bug rate.",
  "A figure with * follows the rules of the authors' released code, from the same verdicts. The others follow the corrected rules.",
  "HR leaves out crashes and missing verdicts, and HR* counts them as hallucination. CHR is over the tasks with a question.",
  "The tasks of one site are alike, so an interval resamples them together.",
];

export const ENDS: Record<Outcome["end"], string> = {
  submit: "submitted",
  "turn-limit": "stopped by the turn limit",
  "failure-limit": "stopped by failed verifies",
};

export function describeOutcome({ end, turns, scores }: Outcome): string {
  const result = scores.crashed ? "crashed" : `TCR ${formatScore(scores.tcr)}`;
  return `${result}, ${ENDS[end]} after ${counted(turns.length, "turn")}`;
}
