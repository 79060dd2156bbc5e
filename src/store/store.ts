import type { Cluster } from "./cluster.ts";
import type { Database } from "./database.ts";

export interface Store {
  db: Database;
  cluster: Cluster;
  close(): Promise<void>;
}
