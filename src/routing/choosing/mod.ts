export { type Choice, Chooser } from "./chooser.ts";
export { Conversation, roomInWindow } from "./conversation.ts";
export { Directory, NO_PROVIDERS } from "./directory.ts";
export { describeObstacle } from "./obstacles.ts";
export { readableMessages } from "./parts.ts";
export { Permissions } from "./permissions.ts";
export { isFree, type Member, type Pool } from "./pool.ts";
export { useForRole } from "./profiles.ts";
