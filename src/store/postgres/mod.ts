import { z } from "zod";
import { describeError, newId, type Runtime, SetupError } from "../../core/mod.ts";
import { type Driver, sql } from "../database.ts";
import { GroupedDatabase } from "../grouped_database.ts";
import { migrate } from "../migrate.ts";
import type { Store } from "../store.ts";
import { PostgresCluster } from "./cluster.ts";
import { PostgresDriver } from "./driver.ts";

const Encoding = z.tuple([z.object({ server_encoding: z.string() })]);

export async function openPostgres(url: string, runtime: Runtime): Promise<Store> {
  checkUrl(url);
  await using parts = new AsyncDisposableStack();
  try {
    const settings = { url, nodeId: newId(), secrets: runtime.secrets };
    const driver = new PostgresDriver(settings);
    const db = new GroupedDatabase(driver, runtime.log);
    const cluster = new PostgresCluster(settings, db, runtime);
    // Last, so that no node is taken for dead while it still has something to store.
    parts.defer(() => cluster.leave());
    parts.defer(() => db.close());
    await checkEncoding(driver);
    await migrate(driver);
    await driver.forgetOldReceipts();
    await cluster.join();
    const opened = parts.move();
    return { db, cluster, close: () => opened.disposeAsync() };
  } catch (error) {
    if (error instanceof SetupError) throw error;
    const reason = describeError(error instanceof Error && error.cause || error);
    throw new SetupError(
      `Cannot use the database at DATABASE_URL: ${reason}. It must be running and exist, ` +
        "and the user must be allowed to create tables; see docs/deployment.md.",
    );
  }
}

/** No message shows the value, since it may hold a password. */
function checkUrl(url: string): void {
  if (!/^postgres(ql)?:\/\//i.test(url)) {
    throw new SetupError(
      "DATABASE_URL must look like postgres://user:password@host:5432/database. " +
        "Unset it to use SQLite.",
    );
  }
  // Otherwise a piece of the password would be looked up as a host name.
  if (/:\/\/[^/?]*[/?].*@/.test(url)) {
    throw new SetupError(
      "DATABASE_URL has an @ after a / or a ?, so its host is unclear. In a password or a " +
        "parameter, write / as %2F, ? as %3F and @ as %40.",
    );
  }
}

async function checkEncoding(driver: Driver): Promise<void> {
  const [{ server_encoding: name }] = Encoding.parse(
    await driver.query(sql("SHOW server_encoding")),
  );
  // SQL_ASCII stores bytes as they come.
  if (name === "UTF8" || name === "SQL_ASCII") return;
  throw new SetupError(
    `The database at DATABASE_URL has the encoding ${name}, which cannot hold every prompt. ` +
      "Create one with ENCODING 'UTF8'.",
  );
}
