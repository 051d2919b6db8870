export { openPanel } from "./people.ts";
export { resolveSettings, type SettingsFlags } from "./settings.ts";
export { loadTasks } from "./task-file.ts";
export { miniapp } from "./track.ts";
