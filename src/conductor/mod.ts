export { Conductor } from "./conductor.ts";
export { HubRefusal } from "./hub.ts";
export { CONDUCTOR_SKILL } from "./fleet.ts";
