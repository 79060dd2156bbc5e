export { NO_PROVIDERS } from "./choosing/mod.ts";
export type { HealthChange } from "./health/mod.ts";
export {
  type HookAnswer,
  type HookContext,
  type HookRefusal,
  type HookRequest,
  type HookResult,
  type Hooks,
  replaceText,
} from "./hooks/mod.ts";
export { HEADLINES } from "./outcome.ts";
export { createRouting, type Routing } from "./routing.ts";
export type * from "./types.ts";
export type { Status } from "./status.ts";
