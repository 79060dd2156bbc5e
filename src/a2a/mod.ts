export { AgentCards, ROUTING_EXTENSION } from "./card.ts";
export { CardCache, type CardVariant } from "./card_cache.ts";
export {
  createDialects,
  type Dialects,
  type Dispatch,
  dispatch,
  presumedDialect,
} from "./dispatch.ts";
export { ERROR_TABLE, forCaller } from "./error_table.ts";
export { describeIdempotency } from "./idempotency.ts";
export { type Call, type Dialect, type EventStream, type Method, resultFrame } from "./method.ts";
export * as omniroute from "./omniroute/codec.ts";
export type { ResolveHost } from "./push/targets.ts";
export { Webhooks } from "./push/webhooks.ts";
export { httpJsonError } from "./v1/errors.ts";
export { servedVersion, versionNotServed } from "./version.ts";
