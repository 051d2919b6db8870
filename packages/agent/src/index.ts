export { AppWindow, MAX_TREE_ELEMENTS } from "./app-window.ts";
export { BROWSER_GUIDE, browserTools } from "./browser-tools.ts";
export { clip, fence } from "./fence.ts";
export { type JudgeLimits, judgeItem } from "./iis/judge-item.ts";
export { proposeInventory } from "./iis/propose-inventory.ts";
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
