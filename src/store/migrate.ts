import { z } from "zod";
import { SetupError } from "../core/mod.ts";
import { type Driver, sql } from "./database.ts";
import { MIGRATIONS } from "./migrations/mod.ts";

const Format = z.tuple([z.object({ version: z.number() })]);

/** Brings the store to the newest format, one transaction a step. */
export async function migrate(driver: Driver): Promise<void> {
  await driver.commit([
    [sql(`CREATE TABLE IF NOT EXISTS store_format (
      id INTEGER PRIMARY KEY, version INTEGER NOT NULL, checks BIGINT NOT NULL)`)],
    [sql("INSERT INTO store_format VALUES (1, 0, 0) ON CONFLICT (id) DO NOTHING")],
  ]);
  const [{ version }] = Format.parse(await driver.query(sql("SELECT version FROM store_format")));
  if (version > MIGRATIONS.length) {
    throw new SetupError(
      `The store has format ${version}, written by a newer version of omniroute-a2a; this one ` +
        `reads up to format ${MIGRATIONS.length}. Upgrade the server, or restore a backup.`,
    );
  }
  for (const [from, steps] of MIGRATIONS.entries()) {
    if (from < version) continue;
    const claim = sql("UPDATE store_format SET version = ? WHERE version = ?", from + 1, from);
    await driver.commit([[claim, ...steps.map((step) => sql(step))]]);
  }
}
