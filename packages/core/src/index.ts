export * from "./blocks.ts";
export * from "./source.ts";
