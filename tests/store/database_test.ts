import { assertEquals, assertRejects } from "@std/assert";
import { z } from "zod";
import { SetupError } from "../../src/core/mod.ts";
import { openStore, sql } from "../../src/store/mod.ts";
import { testRuntime } from "../support/runtime.ts";

Deno.test("a change is skipped when its guard fails, and a fault spares its group", async () => {
  const options = { dataDir: await Deno.makeTempDir(), runtime: testRuntime() };
  const { db, close } = await openStore(options);
  await db.write([sql("CREATE TABLE t (id INTEGER PRIMARY KEY)")]);
  const insert = (id) => sql("INSERT INTO t VALUES (?)", id);
  const results = await Promise.allSettled([
    db.write([insert(1), insert(2)]),
    db.write([sql("DELETE FROM t WHERE id = 9"), insert(3)]),
    db.write([insert(4), insert(1)]),
    db.write([insert(5)]),
  ]);
  assertEquals(results.map((r) => r.value ?? r.status), [true, false, "rejected", true]);
  const ids = await db.read(z.object({ id: z.number() }), "SELECT id FROM t ORDER BY id");
  assertEquals(ids.map(({ id }) => id), [1, 2, 5]);
  await assertRejects(() => openStore(options), SetupError, "Another server");
  await close();
});
