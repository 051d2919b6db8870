export { compareTrack } from "./compare.ts";
export { estimateTrack, type PlayerEstimate } from "./estimate.ts";
export { openTrackApp } from "./open.ts";
export { readEntries } from "./report/read.ts";
export { type TrackReportOptions, writeTrackReport } from "./report/write.ts";
export type { TrackAttempt } from "./result.ts";
export { runTrack, type TrackOptions, type TrackRun } from "./run.ts";
export * from "./track.ts";
