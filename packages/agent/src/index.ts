export { AppWindow, MAX_TREE_ELEMENTS, type Sense } from "./app-window.ts";
export { BROWSER_GUIDE, browserTools } from "./browser-tools.ts";
export { clip, fence } from "./fence.ts";
export { type JudgeLimits, judgeItem } from "./iis/judge-item.ts";
export { proposeInventory } from "./iis/propose-inventory.ts";
export { announce } from "./in-page/aim.ts";
export { type Entry as OutlineEntry, readOutline } from "./in-page/read-outline.ts";
export { installSenses } from "./in-page/senses.ts";
export { AFTER_MOVE_MS, makeMove } from "./make-move.ts";
export {
  AGENT_VERSION,
  type AgentContext,
  type AgentTask,
  CLOSING_REPLIES,
  type Episode,
  KEPT_VIEWS,
  runAgent,
} from "./run-agent.ts";
export { scriptTool } from "./script-tool.ts";
export { BadCall, checkArguments, defineTool, type Effect, type Tool } from "./tool.ts";
export type { AgentStep } from "./transcript.ts";
export { vote } from "./vote.ts";
