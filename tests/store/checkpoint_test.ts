import { assertEquals } from "@std/assert";
import { DatabaseSync } from "node:sqlite";
import { openStore, sql } from "../../src/store/mod.ts";
import { testRuntime } from "../support/runtime.ts";
import { until } from "../support/until.ts";

Deno.test("a commit reaches SQLite's main file in the background", async () => {
  const dataDir = await Deno.makeTempDir();
  const { db, close } = await openStore({ dataDir, runtime: testRuntime() });
  await db.write([sql("INSERT INTO conductor_cursors VALUES ('hub', 'marker-42')")]);
  const copy = `${dataDir}/without_the_log.db`;
  const stored = await until(() => {
    Deno.copyFileSync(`${dataDir}/omniroute.db`, copy);
    try {
      using copied = new DatabaseSync(copy);
      return copied.prepare("SELECT last_event_id FROM conductor_cursors").get();
    } catch {
      // The file alone is whole only once a checkpoint has reached the end of the log.
    }
  });
  await close();
  assertEquals(stored.last_event_id, "marker-42");
});
