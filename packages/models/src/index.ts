export { loadEnvFile } from "./config/env-file.ts";
export { loadConfig } from "./config/load.ts";
export type { Config } from "./config/schema.ts";
export { costOf, type Prices } from "./cost.ts";
export { freeze } from "./facade.ts";
export type { App, Model, Respondent } from "./model.ts";
export { keepSecret, redact } from "./redact.ts";
export { playBack, readRecording, recorded } from "./replay.ts";
export { type ResolveOptions, resolveModel } from "./spec.ts";
