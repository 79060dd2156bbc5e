import { assertEquals, assertRejects } from "@std/assert";
import * as fc from "fast-check";
import { SetupError } from "../../src/core/mod.ts";
import { MIGRATIONS } from "../../src/store/migrations/mod.ts";
import { sql } from "../../src/store/mod.ts";
import { testOnEachEngine } from "../support/postgres.ts";
import { insert, open, openWithNotes } from "./open.ts";

const remove = (id) => sql("DELETE FROM notes WHERE id = ?", id);
const outcomes = async (writes) =>
  (await Promise.allSettled(writes)).map(({ value }) => value ?? "fault");

testOnEachEngine("grouped writes", async (place, t) => {
  await using store = await openWithNotes(place);
  const { db, ids } = store;
  const clear = () => db.write([sql("DELETE FROM notes")]);

  await t.step("a failed guard skips its change, and a fault spares its group", async () => {
    const results = await outcomes([
      db.write([insert(1), insert(2)]),
      db.write([remove(9), insert(3)]),
      db.write([insert(4), insert(1)]),
      db.write([insert(5)]),
    ]);
    assertEquals(results, [true, false, "fault", true]);
    assertEquals(await ids(), [1, 2, 5]);
  });

  await t.step("a group has the effect of its changes made one by one", async () => {
    const id = fc.integer({ min: 1, max: 4 });
    const change = fc.array(fc.record({ adds: fc.boolean(), id }), { minLength: 1, maxLength: 3 });
    const property = fc.asyncProperty(fc.array(change, { maxLength: 8 }), async (changes) => {
      await clear();
      let model = new Set();
      const expected = changes.map((steps) => {
        if (!steps[0].adds && !model.has(steps[0].id)) return false;
        const next = new Set(model);
        for (const { adds, id } of steps) {
          if (adds && next.has(id)) return "fault";
          next[adds ? "add" : "delete"](id);
        }
        model = next;
        return true;
      });
      const writes = changes
        .map((steps) => db.write(steps.map(({ adds, id }) => adds ? insert(id) : remove(id))));
      assertEquals(await outcomes(writes), expected);
      assertEquals(await ids(), [...model].sort());
    });
    await fc.assert(property, { seed: 9, numRuns: 60 });
  });

  await t.step("more writes than fit in one group keep their order", async () => {
    await clear();
    const chain = Array.from({ length: 1_100 }, (_, id) => [remove(id), insert(id + 1)]);
    await Promise.all([[insert(0)], ...chain].map((change) => db.write(change)));
    assertEquals(await ids(), [1_100]);
  });

  await t.step("what is queued at closing is stored", async () => {
    await clear();
    const last = db.writeEventually([insert(7)]);
    await store.close();
    assertEquals(await last, true);
    await using again = await open(place);
    assertEquals(await again.ids(), [7]);
  });
});

testOnEachEngine("values mean the same on each engine", async (place) => {
  await using store = await openWithNotes(place);
  const { db, rows } = store;
  const notes = ["a", "B", "é", "_", "it's $1 ? 🙂"];
  await db.write(notes.map((note, index) => insert(2 ** 40 + index, note)));

  const sorted = await rows("SELECT note FROM notes ORDER BY note");
  assertEquals(sorted.map(({ note }) => note), notes.toSorted());
  assertEquals(
    await rows(
      "SELECT COUNT(*) AS n, SUM(id) AS total, AVG(id) AS mean, MAX(id) > 0 AS flag FROM notes",
    ),
    [{ n: 5, total: 5 * 2 ** 40 + 10, mean: 2 ** 40 + 2, flag: 1 }],
  );
  assertEquals(
    await rows(
      "SELECT ? AS whole, '?' AS quoted, ? AS part, ? AS word, ? IS NULL AS gone",
      7,
      0.5,
      "x",
      "y",
    ),
    [{ whole: 7, quoted: "?", part: 0.5, word: "x", gone: 0 }],
  );
  assertEquals(await rows("SELECT id FROM notes WHERE id < ?", 2 ** 40 + 0.5), [{ id: 2 ** 40 }]);
  assertEquals(await rows("SELECT id FROM notes WHERE id > ?", 1e30), []);
  assertEquals(await rows("SELECT id FROM store_format WHERE version = ?", 2 ** 40), []);
  assertEquals(await rows("SELECT id FROM notes WHERE note = ?", "a\0"), []);

  await db.write([insert(2n ** 62n + 1n, null)]);
  assertEquals(
    await rows("SELECT CAST(id AS TEXT) AS id FROM notes WHERE note IS NULL"),
    [{ id: "4611686018427387905" }],
  );
  await assertRejects(() => rows("SELECT nothing_here FROM notes"), Error, "nothing_here");
});

testOnEachEngine("migrations run once, and a newer format is refused", async (place) => {
  await (await open(place)).close();
  await using store = await open(place);
  assertEquals(await store.rows("SELECT version FROM store_format"), [
    { version: MIGRATIONS.length },
  ]);
  await store.db.write([sql("UPDATE store_format SET version = version + 1")]);
  await store.close();
  await assertRejects(() => open(place), SetupError, "written by a newer version");
});

Deno.test("a second process on one SQLite folder is refused until the first has gone", async () => {
  const place = { dataDir: await Deno.makeTempDir() };
  const first = await open(place);
  await assertRejects(() => open(place), SetupError, "Another server is using the data folder");
  await first.close();
  await (await open(place)).close();
});
