export { makeTasks } from "./tasks/make-tasks.ts";
export { readTasks } from "./tasks/read-tasks.ts";
export { MAX_REQUEST_LENGTH } from "./tasks/task.ts";
export { interactweb, requireSandbox, requireUnseen, withGroups } from "./track.ts";
