export type { Cluster } from "./cluster.ts";
export {
  type Change,
  type Database,
  sql,
  type SqlValue,
  type Statement,
  where,
} from "./database.ts";
export { readSized } from "./large_rows.ts";
export { openStore } from "./open.ts";
export type { Store } from "./store.ts";
