export { build, prepareBuilds } from "./build.ts";
export { type CheckContext, checkSource, type Toolchain } from "./check.ts";
export { installAlone, installExtras, installedVersions } from "./install-extras.ts";
export { installScaffold, isScaffoldInstalled } from "./install-scaffold.ts";
export { linkPackages, type Packages } from "./link-packages.ts";
export { MAX_REPAIR_ROUNDS, type RepairLoop, runRepairLoop } from "./repair-loop.ts";
export { runLimited } from "./run-limited.ts";
export { detectSandbox, type Sandbox, seenInSandbox } from "./sandbox.ts";
