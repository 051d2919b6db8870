export { type Exploration, explore, nothingFound } from "./explore.ts";
export { findCredentials } from "./gate-keys.ts";
export { scoreNrs } from "./nrs.ts";
export type { Reference } from "./targets.ts";
