export { type ParsedFiles, parseFiles } from "./files.ts";
export { formatFiles } from "./format.ts";
export { joinParts } from "./join.ts";
export { parseLocated } from "./located.ts";
export { type Plan, parsePlan } from "./plan.ts";
export { parseRepair } from "./repair.ts";
