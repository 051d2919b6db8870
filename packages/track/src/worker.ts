export { trackHandlers } from "./queue/handler.ts";
