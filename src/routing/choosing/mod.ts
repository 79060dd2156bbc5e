export { Affinities, type Affinity } from "./affinity.ts";
export { type Choice, Chooser } from "./chooser.ts";
export { Conversation, joinHistory, roomInWindow, splitHistory } from "./conversation.ts";
export { Directory, NO_PROVIDERS } from "./directory.ts";
export { describeObstacle } from "./obstacles.ts";
export { readableMessages } from "./parts.ts";
export { narrowScope, openScope, Permissions, type Scope } from "./permissions.ts";
export { type Entry, isFree, Pool, type Recipe } from "./pool.ts";
export { rank } from "./ranking.ts";
