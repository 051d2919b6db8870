// The parts from which any benchmark's report is built. Nothing in this folder knows of UI2App's results.
export * from "./conversation.ts";
export * from "./downloads.ts";
export * from "./figure.ts";
export * from "./format.ts";
export * from "./html.ts";
export * from "./page.ts";
export * from "./pictures.ts";
export * from "./plots.ts";
export * from "./site.ts";
export * from "./source-view.ts";
export * from "./statistics.ts";
export * from "./stored-calls.ts";
export * from "./stored-files.ts";
export * from "./table.ts";
export * from "./table-html.ts";
export * from "./table-text.ts";
