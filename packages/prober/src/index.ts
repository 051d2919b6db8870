export type { Screen } from "./ground/screen.ts";
export { notRunning, type Probe, type ProbeOptions, probe } from "./probe.ts";
