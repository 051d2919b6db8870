export type { Model, Respondent } from "./model.ts";
export { playBack, readRecording } from "./replay.ts";
export { resolveModel } from "./spec.ts";
