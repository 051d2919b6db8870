export { describeOutcome, formatCost, formatScore, leaderboard } from "./leaderboard.ts";
export { renderRunPage } from "./run-page.ts";
export { type Summary, summarise } from "./summary.ts";
