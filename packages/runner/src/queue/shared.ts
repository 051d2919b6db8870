// What the handlers of other kinds of job need. It loads BullMQ, so it has an entry of its own.
export { otherSettings, ownModel } from "./admit.ts";
export { keeper, orRefuse, type Post } from "./handlers.ts";
