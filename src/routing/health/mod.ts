export { activeHolds, Health, type Visit } from "./health.ts";
export { type Quota, shareLeft } from "./quota.ts";
export { syncQuotas } from "./quota_store.ts";
export { shareHolds } from "./share_holds.ts";
export type { Host, Key, Lane, Target } from "./target.ts";
