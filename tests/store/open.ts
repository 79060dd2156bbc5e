import { z } from "zod";
import { openStore, sql } from "../../src/store/mod.ts";
import { ManualClock } from "../support/clock.ts";
import { testRuntime } from "../support/runtime.ts";

const AnyRow = z.record(z.string(), z.unknown());
export const insert = (id, note = "") => sql("INSERT INTO notes VALUES (?, ?)", id, note);

/** A store whose heartbeats the test gives with `beat()`. Use it with `await using`. */
export async function open({ dataDir = "unused", databaseUrl, env }) {
  const runtime = testRuntime(new ManualClock());
  const store = await openStore({ dataDir, databaseUrl, env, runtime });
  let closing;
  const close = () => closing ??= runtime.jobs.stop().then(() => store.close());
  const rows = (text, ...values) => store.db.read(AnyRow, text, ...values);
  return {
    ...store,
    runtime,
    rows,
    ids: async () => (await rows("SELECT id FROM notes ORDER BY id")).map(({ id }) => id),
    async beat(count = 1) {
      for (let done = 0; done < count; done++) {
        runtime.clock.advance(1_000);
        await runtime.jobs.idle();
      }
    },
    close,
    [Symbol.asyncDispose]: close,
  };
}

/** The same, with a table for `insert` and `ids`. */
export async function openWithNotes(place) {
  const store = await open(place);
  await store.db.write([
    sql("CREATE TABLE IF NOT EXISTS notes (id BIGINT PRIMARY KEY, note TEXT)"),
  ]);
  return store;
}
