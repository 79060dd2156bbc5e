export { type Dialects, type Dispatch, dispatch } from "./dispatch.ts";
export { ERROR_TABLE, forCaller } from "./error_table.ts";
export type { Call, Dialect, EventStream, Method } from "./method.ts";
export * as omniroute from "./omniroute/codec.ts";
export { omnirouteDialect } from "./omniroute/dialect.ts";
