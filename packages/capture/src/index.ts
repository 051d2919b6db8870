export { addBlocks, type BlocksResult } from "./add-blocks.ts";
export { type CapturedSet, captureSet } from "./capture-set.ts";
export { contactSheet } from "./contact-sheet.ts";
export { curate } from "./curate/curate.ts";
export { type ProbedApp, probeApp } from "./probe-app.ts";
export { requireSandbox } from "./project/shell.ts";
export { type Renewed, renewSets } from "./renew.ts";
export { type StudioOptions, withStudio } from "./studio.ts";
