export { APP_PORTS } from "./app-host.ts";
export { confirmedNrs } from "./confirmed-nrs.ts";
export { importLabels } from "./import.ts";
export { scoreSnapshot, takeSnapshot } from "./labels.ts";
export { type Exhibit, type Panel, type PanelAnswer, readPanelAnswers, startPanel } from "./panel.ts";
export type { Annotator } from "./serve-tool.ts";
export { type AnnotateOptions, startAnnotator } from "./server.ts";
export { withStudy } from "./study.ts";
