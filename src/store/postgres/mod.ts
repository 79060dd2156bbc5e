import { z } from "zod";
import {
  describeError,
  type Environment,
  newId,
  type Runtime,
  SetupError,
} from "../../core/mod.ts";
import { type Driver, sql } from "../database.ts";
import { GroupedDatabase } from "../grouped_database.ts";
import { migrate } from "../migrate.ts";
import type { Store } from "../store.ts";
import { PostgresCluster } from "./cluster.ts";
import { parseTarget } from "./connection_url.ts";
import { PostgresDriver } from "./driver.ts";
import { probeServer } from "./probe.ts";

const Encoding = z.tuple([z.object({ server_encoding: z.string() })]);

export async function openPostgres(
  url: string,
  env: Environment,
  runtime: Runtime,
): Promise<Store> {
  await using parts = new AsyncDisposableStack();
  try {
    const target = parseTarget(url, { ...Deno.env.toObject(), ...env });
    const settings = await probeServer(target, { nodeId: newId(), secrets: runtime.secrets });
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
