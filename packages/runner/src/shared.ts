// The parts of a run that know nothing of UI2App's tasks. The companion tracks are built on them.
export { AGENT_SCHEME, findAgent, runProgram } from "./agent.ts";
export { collectWorkspace, prepareWorkspace, TASK_FILE } from "./agent-workspace.ts";
export { findAttempt, placeAttempt } from "./attempt-folder.ts";
export { type Budget, budgetAfter, checkPriced, type Payer } from "./budget.ts";
export { Calls, type OnStored, storedReplies } from "./calls.ts";
export { textTokens } from "./estimate.ts";
export { type QueueSettings, runIdOf, withCoordinator } from "./queue/coordinate.ts";
export { claimRunFolder, recordCommand } from "./run-store.ts";
export { shareable, withoutSecrets } from "./secrets.ts";
export { nameSpecs } from "./specs.ts";
export { usageOf } from "./usage.ts";
export { localJobs, openWorkshop, type Workshop } from "./workshop.ts";
