export * from "./assign.ts";
export * from "./delta-e.ts";
export * from "./paper-app.ts";
export * from "./paper-page.ts";
export * from "./round.ts";
export type { Scores } from "./scores.ts";
export * from "./similarity.ts";
