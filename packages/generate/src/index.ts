export { generateAnswer } from "./generate.ts";
export { formatFiles, parseFiles } from "./parse/index.ts";
export { PROMPTS_KEY } from "./prompts.ts";
export { createRepair } from "./repair.ts";
