import type { Runtime } from "../core/mod.ts";
import { type Cluster, soleNode } from "./cluster.ts";
import type { Database } from "./database.ts";
import { GroupedDatabase } from "./grouped_database.ts";
import { migrate } from "./migrate.ts";
import { SqliteDriver } from "./sqlite.ts";

export interface Store {
  db: Database;
  cluster: Cluster;
  close(): Promise<void>;
}

export interface StoreOptions {
  /** Holds the SQLite file. */
  dataDir: string;
  /** A `postgres://` URL, used in place of SQLite. */
  databaseUrl?: string | undefined;
  runtime: Runtime;
}

export async function openStore({ dataDir, runtime }: StoreOptions): Promise<Store> {
  const driver = new SqliteDriver(dataDir);
  try {
    await migrate(driver);
  } catch (error) {
    await driver.close();
    throw error;
  }
  const db = new GroupedDatabase(driver, runtime.log);
  return { db, cluster: soleNode(), close: () => db.close() };
}
