export {
  type BreakerOpening,
  type CallInFlight,
  describeFailure,
  Health,
  type HealthChange,
} from "./health.ts";
export { type Quota, shareLeft } from "./quota.ts";
export { syncQuotas } from "./quota_store.ts";
export { shareCooldowns } from "./share_cooldowns.ts";
export type { Host, Key, ModelKey, Target } from "./target.ts";
