export { NO_PROVIDERS } from "./choosing/mod.ts";
export { createRouting, type Routing, type RoutingOptions } from "./routing.ts";
export type * from "./types.ts";
export type { Status } from "./status.ts";
