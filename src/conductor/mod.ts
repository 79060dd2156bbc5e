export { Conductor } from "./conductor.ts";
export { HubRefusal } from "./hub.ts";
export { CONDUCTOR_SKILL } from "./fleet.ts";
export { refuseBudget } from "./ignored_keys.ts";
export { readHubId } from "./news.ts";
