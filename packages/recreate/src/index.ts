export { trajectoryLines } from "./export.ts";
export { buildTasks } from "./task/build-tasks.ts";
export { openTasks } from "./task/entry.ts";
export { recreate } from "./track.ts";
