export { Conductor } from "./conductor.ts";
export { HubRefusal } from "./hub.ts";
