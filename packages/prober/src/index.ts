export type { Screen } from "./ground/screen.ts";
export { type Probe, type ProbeOptions, probe } from "./probe.ts";
