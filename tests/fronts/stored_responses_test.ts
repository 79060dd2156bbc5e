import { DatabaseSync } from "node:sqlite";
import { assert, assertEquals, assertFalse, assertRejects } from "@std/assert";
import { SQLITE_FILE } from "../../src/store/sqlite.ts";
import { ManualClock } from "../support/clock.ts";
import { freshDatabase, hasPostgres, testOnEachEngine } from "../support/postgres.ts";
import { startProvider } from "../support/provider.ts";
import { until } from "../support/until.ts";
import { FRONTS, runLoop } from "./clients.ts";
import { PROTOCOLS } from "./model.ts";
import { BODIES, startFronted, startWorld } from "./world.ts";

const MINUTE = 60_000;

const ask = ({ openai }, input, more) =>
  openai.responses.create({ model: "chain", input, ...more });
const follow = (clients, { id }, input = "Go on") =>
  ask(clients, input, { previous_response_id: id });
const refer = (clients, { output: [{ id }] }) =>
  ask(clients, [{ type: "item_reference", id }, { role: "user", content: "Go on" }]);

async function assertGone(clients, response) {
  const error = await assertRejects(() => follow(clients, response));
  assertEquals([error.status, error.code], [400, "previous_response_not_found"]);
  assertEquals((await assertRejects(() => refer(clients, response))).status, 404);
  const { responses } = clients.openai;
  assertEquals((await assertRejects(() => responses.retrieve(response.id))).status, 404);
}

for (const protocol of PROTOCOLS) {
  Deno.test(`a loop onto ${protocol} may send only references, or only what is new`, async () => {
    await using world = await startWorld([protocol]);
    const sendAs = (shorten) => ({
      ...FRONTS.responses,
      async turn(clients, history, options) {
        const { input, ...more } = shorten(history);
        const before = input.length;
        const turn = await FRONTS.responses.turn(clients, input, {
          ...options,
          ...more,
          store: true,
        });
        history.push(...input.slice(before));
        history.previousId = turn.id;
        history.sent = history.length;
        return turn;
      },
    });
    const byReference = sendAs((history) => ({
      input: history.map((item) => item.id ? { type: "item_reference", id: item.id } : item),
    }));
    const byPrevious = sendAs((history) => ({
      input: history.slice(history.sent),
      previous_response_id: history.previousId,
    }));
    for (const front of [byReference, byPrevious]) {
      for (const stream of [true, false]) {
        assertEquals((await runLoop(front, world, { stream })).turns.at(-1).text, "The sum is 21.");
      }
    }
    assertEquals(world.models[0].faults, []);
  });
}

for (const engine of ["SQLite", "PostgreSQL"]) {
  const test = (name, run) =>
    Deno.test(`${engine}: ${name}`, { ignore: engine !== "SQLite" && !hasPostgres }, async () => {
      await using database = engine === "SQLite" ? undefined : await freshDatabase();
      await using a = await startProvider();
      const place = { env: { DATABASE_URL: database?.url }, dataDir: await Deno.makeTempDir() };
      await run((options) => startFronted({ a: a.entry() }, { ...place, ...options }), a);
    });

  test(
    "a response is private to its key, outlives its node, and can be deleted",
    async (start, a) => {
      const first = await start();
      const { key } = (await first.post("/api/keys", { name: "k" })).body;
      const response = await ask(first.clientsFor(key), "Remember\0 me", { instructions: "Once" });
      const unstored = await ask(first.clientsFor(key), "Forget me", { store: false });
      await first.close();

      await using second = await start();
      const owner = second.clientsFor(key);
      await assertGone(second, response);
      await assertGone(await second.withKey(), response);
      await assertGone(owner, unstored);
      await assertGone(owner, { id: "\0", output: [{ id: "\0" }] });
      await assertRejects(() => second.openai.responses.delete(response.id));
      assertEquals(await owner.openai.responses.retrieve(response.id), response);
      await follow(owner, await follow(owner, response, "Two"), "Three");
      assertEquals(
        a.calls.at(-1).body.messages.map(({ content }) => content),
        ["Remember\0 me", "Hello", "Two", "Hello", "Three"],
      );
      await owner.openai.responses.delete(response.id);
      await assertGone(owner, response);
    },
  );

  test("a conversation lasts contextMinutes from its last use", async (start) => {
    const clock = new ManualClock(Date.now());
    await using server = await start({ clock });
    const [opening, referred] = [await ask(server, "One"), await ask(server, "Other")];
    const idle = await ask(server, "Idle");
    clock.advance(59 * MINUTE);
    const second = await follow(server, opening);
    await refer(server, referred);
    clock.advance(59 * MINUTE);
    await assertGone(server, idle);
    await refer(server, referred);
    const third = await follow(server, second);
    clock.advance(60 * MINUTE);
    await assertGone(server, third);
  });

  test("a key that stores too much loses its own oldest, and no other key's", async (start) => {
    const limits = { storedResponseBytes: { perCaller: 100_000 }, bodyBytes: 50_000 };
    await using server = await start({ config: { limits } });
    const greedy = await server.withKey();
    const modest = await ask(server, "Small");
    const made = [];
    for (let count = 0; count < 8; count++) made.push(await ask(greedy, "x".repeat(30_000)));
    await until(() => greedy.openai.responses.retrieve(made[0].id).then(() => false, () => true));
    await assertGone(greedy, made[0]);
    await follow(server, modest);
    const long = await follow(greedy, made.at(-1), "y".repeat(30_000));
    assertEquals((await assertRejects(() => follow(greedy, long))).status, 413);
  });
}

testOnEachEngine(
  "those who store most give way first, oldest first, page by page",
  async (store) => {
    const clock = new ManualClock();
    const { dataDir, env } = store;
    const start = clock.now();
    // Each row counts for 1,000 bytes.
    const config = { limits: { storedResponseBytes: { overall: 700_000 } } };
    await (await startFronted({}, { dataDir, env, config: { combos: {} } })).close();
    using file = store.databaseUrl ? null : new DatabaseSync(`${dataDir}/${SQLITE_FILE}`);
    const write = (text) => file ? file.exec(text) : store.query(text);
    for (const [owner, count] of [["", 900], ["modest", 100], ["other", 350]]) {
      await write(
        `INSERT INTO responses (owner, key, used_at, bytes)
       WITH RECURSIVE numbers (n) AS (VALUES (1) UNION ALL SELECT n + 1 FROM numbers WHERE n < ${count})
       SELECT '${owner}', 'item:' || n, CAST(${start} AS BIGINT) + n, 744 FROM numbers`,
      );
    }
    await using _ = await startFronted({}, {
      clock,
      dataDir,
      env,
      config: { ...config, combos: {} },
    });
    const kept = async () =>
      (await store.query(
        `SELECT COUNT(*) AS n, MIN(used_at) - ${start} AS oldest
       FROM responses GROUP BY owner ORDER BY owner`,
      )).map(({ n, oldest }) => `${n} from ${oldest}`).join();
    await until(async () => {
      clock.advance(1_000);
      return await kept() === "300 from 601,100 from 1,300 from 51";
    });
  },
);

Deno.test("no other prompt or answer reaches the disk", async () => {
  await using a = await startProvider({ text: "a-private-answer" });
  const server = await startFronted({ a: a.entry() });
  for (const [path, body] of Object.entries(BODIES)) {
    const request = JSON.stringify({ ...body, ...body.input && { store: false } });
    assertEquals(
      (await server.post(path, request.replace("Hello", "a-private-prompt"))).status,
      200,
    );
  }
  a.queue({ text: "Kept" });
  await ask(server, "a-stored-prompt");
  await server.close();
  const stored = [...Deno.readDirSync(server.dataDir)].filter(({ isFile }) => isFile)
    .map(({ name }) => Deno.readTextFileSync(`${server.dataDir}/${name}`)).join() + server.logs;
  assert(stored.includes("a-stored-prompt"));
  assertFalse(stored.includes("a-private"));
});
