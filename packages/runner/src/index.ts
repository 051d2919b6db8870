export {
  estimate,
  type ImportOptions,
  importRuns,
  type RunOptions,
  type RunResult,
  run,
  type ScoreOptions,
  score,
} from "./api.ts";
export { diagnose, type Finding } from "./doctor.ts";
export type { Estimate } from "./estimate.ts";
export { proposeInventories } from "./propose-inventories.ts";
export { type WorkOptions, work } from "./queue/index.ts";
export type { RunEvent } from "./run.ts";
export { type Answer, createScorer, type Scorer, type ScorerOptions } from "./scorer.ts";
export * from "./shared.ts";
