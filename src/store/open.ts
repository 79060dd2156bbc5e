import type { Environment, Runtime } from "../core/mod.ts";
import { soleNode } from "./cluster.ts";
import { GroupedDatabase } from "./grouped_database.ts";
import { migrate } from "./migrate.ts";
import { SqliteDriver } from "./sqlite.ts";
import type { Store } from "./store.ts";

export interface StoreOptions {
  /** Holds the SQLite file. */
  dataDir: string;
  /** A `postgres://` URL, used in place of SQLite. */
  databaseUrl?: string | undefined;
  /** For the `PG*` variables, over those of the process. */
  env?: Environment | undefined;
  runtime: Runtime;
}

export async function openStore(options: StoreOptions): Promise<Store> {
  const { dataDir, databaseUrl, env = {}, runtime } = options;
  if (databaseUrl !== undefined) {
    const { openPostgres } = await import("./postgres/mod.ts");
    return await openPostgres(databaseUrl, env, runtime);
  }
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
