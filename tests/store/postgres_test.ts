import { assert, assertEquals, assertFalse, assertRejects } from "@std/assert";
import postgres from "postgres";
import { AgentError, SetupError } from "../../src/core/mod.ts";
import { openStore, sql } from "../../src/store/mod.ts";
import { freshDatabase, hasPostgres, testOnPostgres } from "../support/postgres.ts";
import { testRuntime } from "../support/runtime.ts";
import { until } from "../support/until.ts";
import { insert, open, openWithNotes } from "./open.ts";
import { startRelay } from "./relay.ts";

async function assertUnavailable(action) {
  const error = await assertRejects(action, AgentError, "The store is unavailable");
  assertEquals([error.kind, error.retryAfterMs], ["unavailable", 1_000]);
  assertFalse(error.message.includes("127.0.0.1"), "callers are not told the address");
}

Deno.test("a DATABASE_URL that cannot be used is named, and its password is not", async () => {
  await assertRejects(
    () => open({ databaseUrl: "mysql://root:hunter22@127.0.0.1/db" }),
    SetupError,
    "DATABASE_URL must look like postgres://",
  );
  await assertRejects(
    () => open({ databaseUrl: "postgres://127.0.0.1:1/half@127.0.0.1/db" }),
    SetupError,
    "write / as %2F",
  );
  const closed = Deno.listen({ hostname: "127.0.0.1", port: 0 });
  closed.close();
  const runtime = testRuntime();
  const databaseUrl = `postgres://app:p%40ssword@127.0.0.1:${closed.addr.port}/db`;
  await assertRejects(
    () => openStore({ dataDir: "unused", databaseUrl, runtime }),
    SetupError,
    `Cannot use the database at DATABASE_URL: connect ECONNREFUSED 127.0.0.1:${closed.addr.port}`,
  );
  assertEquals(runtime.secrets.scrub("p@ssword p%40ssword"), "[secret] [secret]");
});

Deno.test("a database that cannot hold all text is refused", { ignore: !hasPostgres }, async () => {
  await using latin = await freshDatabase("ENCODING 'LATIN1' LOCALE 'C' TEMPLATE template0");
  await assertRejects(() => open({ databaseUrl: latin.url }), SetupError, "encoding LATIN1");
  const missing = latin.url.replace("omniroute_test", "no_such");
  await assertRejects(() => open({ databaseUrl: missing }), SetupError, "does not exist");
});

testOnPostgres(
  "nodes that start together migrate once, and share rows without deadlock",
  async (database) => {
    const stores = await Promise.all(
      [1, 2, 3, 4].map(() => openWithNotes({ databaseUrl: database.url })),
    );
    await using closing = new AsyncDisposableStack();
    for (const store of stores) closing.use(store);
    await stores[0].db.write([insert(1), insert(2)]);

    const mark = (id) => [sql("UPDATE notes SET note = note || 'x' WHERE id = ?", id)];
    await Promise.all(stores.map(async ({ db }, index) => {
      const order = index % 2 ? [1, 2] : [2, 1];
      for (let round = 0; round < 25; round++) {
        await Promise.all(order.map((id) => db.write(mark(id))));
      }
    }));
    assertEquals(await stores[0].rows("SELECT LENGTH(note) AS n FROM notes"), [{ n: 100 }, {
      n: 100,
    }]);
    await closing.disposeAsync();
    const ours = "FROM pg_stat_database WHERE datname = current_database()";
    assertEquals(await database.query(`SELECT deadlocks::int ${ours}`), [{ deadlocks: 0 }]);
  },
);

testOnPostgres("broken connections", async (database, t) => {
  await using relay = await startRelay(database.url);
  await using store = await openWithNotes({ databaseUrl: relay.url });
  const { db, ids } = store;
  const recover = () => {
    relay.mode = "pass";
    return until(() => db.check().then(() => true, () => false));
  };
  // A statement's first use takes a round trip of its own, which the relay would take for COMMIT.
  const afterWarmUp = async (id, marker, options) => {
    await db.write([insert(id)]);
    await db.write([sql("DELETE FROM notes")]);
    relay.loseCommit(marker, options);
    return { written: db.write([insert(id, marker)]) };
  };

  for (const delivered of [true, false]) {
    await t.step(
      `a COMMIT that ${delivered ? "was" : "was not"} received is stored once`,
      async () => {
        let cut = false;
        const { written } = await afterWarmUp(1, "lost", { delivered, then: () => cut = true });
        assertEquals([await written, cut, await ids()], [true, true, [1]]);
        await db.write([sql("DELETE FROM notes")]);
      },
    );
  }

  await t.step(
    "a write in doubt waits for the truth, and those behind it are refused",
    async () => {
      const away = Promise.withResolvers();
      const then = () => away.resolve(relay.mode = "refuse");
      const { written } = await afterWarmUp(2, "doubt", { delivered: true, then });
      await away.promise;
      const kept = db.writeEventually([insert(3)]);
      await assertUnavailable(() => db.write([insert(4)]));
      await assertUnavailable(() => ids());
      await assertUnavailable(() => db.check());
      await recover();
      assertEquals([await written, await kept, await ids()], [true, true, [2, 3]]);
      assert(store.runtime.lines.some((line) => line.includes("the store is back")));
    },
  );

  await t.step("a deadlock with another program is tried again", async () => {
    await using other = postgres(database.url, { max: 1 });
    const touch = (id) => sql("UPDATE notes SET note = 'ours' WHERE id = ?", id);
    const { written } = await other.begin(async (tx) => {
      await tx`SET LOCAL deadlock_timeout = '20s'`;
      await tx`UPDATE notes SET note = 'theirs' WHERE id = 3`;
      const written = db.write([touch(2), touch(3)]);
      await until(async () =>
        (await tx`SELECT 1 FROM pg_locks WHERE pg_backend_pid() = ANY (pg_blocking_pids(pid))`)
          .count
      );
      await tx`UPDATE notes SET note = 'theirs' WHERE id = 2`;
      return { written };
    });
    assertEquals(await written, true);
    assertEquals(await store.rows("SELECT DISTINCT note FROM notes"), [{ note: "ours" }]);
  });

  await t.step("a database that hangs gives an error, and nothing is stored", async () => {
    relay.mode = "hang";
    await Promise.all([assertUnavailable(() => db.write([insert(5)])), assertUnavailable(ids)]);
    await recover();
    assertEquals(await ids(), [2, 3]);
  });
});
