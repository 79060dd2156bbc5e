import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import * as fc from "fast-check";
import { RateWindow } from "../../src/access/rate_window.ts";
import { SharedWindow } from "../../src/access/shared_window.ts";
import { HOUR, MINUTE } from "../../src/core/mod.ts";
import { ManualClock } from "../support/clock.ts";
import { testOnPostgres } from "../support/postgres.ts";
import { startProvider } from "../support/provider.ts";
import { until } from "../support/until.ts";
import { agentStatus, bearer, makeKey, manageStatus, startWithKey } from "./support.ts";

Deno.test("requestsPerMinute holds for each key, and says how long to wait", async () => {
  const clock = new ManualClock();
  await using server = await startWithKey({ clock });
  const { key } = await makeKey(server, { requestsPerMinute: 2 });
  const other = await makeKey(server, { requestsPerMinute: 2 });
  const call = () => server.as(key).rpc("tasks/get", { taskId: "none" });
  await call();
  clock.advance(20_000);
  await call();
  const { status, headers, body } = await call();
  assertEquals([status, headers.get("retry-after"), body.error.code], [429, "40", -32603]);
  assertStringIncludes(body.error.message, "requestsPerMinute");
  assertEquals(await agentStatus(server, bearer(other.key)), 404);
  clock.advance(40_000);
  assertEquals([(await call()).status, (await call()).status], [404, 429]);
});

Deno.test("a rate window admits an event exactly when the last minute has room", () => {
  const steps = fc.array(fc.tuple(fc.nat(30), fc.integer({ min: 1, max: 6 })), { maxLength: 80 });
  const property = fc.property(steps, (steps) => {
    const window = new RateWindow();
    const admitted = [];
    let now = 0;
    for (const [seconds, limit] of steps) {
      now += seconds * 1_000;
      const recentAt = (time) => admitted.filter((past) => past > time - 60_000).length;
      const wait = window.waitMs(limit, now);
      assert(recentAt(now + wait) < limit);
      if (wait > 0) {
        assert(recentAt(now + wait - 1) >= limit);
        continue;
      }
      admitted.push(now);
      window.record(now);
    }
  });
  fc.assert(property, { seed: 5 });
});

Deno.test("a clock that is stepped back lengthens no wait", async () => {
  const clock = new ManualClock();
  await using server = await startWithKey({ clock });
  const client = server.as((await makeKey(server, { requestsPerMinute: 1 })).key);
  const call = () => client.rpc("tasks/get", { taskId: "none" });
  await call();
  clock.advance(-HOUR);
  assertEquals((await call()).headers.get("retry-after"), "60");
  clock.advance(MINUTE);
  assertEquals((await call()).status, 404);
});

Deno.test("managing does not use up a managing key's requests, nor wait for them", async () => {
  await using server = await startWithKey();
  const { key } = await makeKey(server, { requestsPerMinute: 1, scopes: ["manage"] });
  const statuses = [];
  for (const ask of [manageStatus, manageStatus, agentStatus, agentStatus, manageStatus]) {
    statuses.push(await ask(server, bearer(key)));
  }
  assertEquals(statuses, [200, 200, 404, 429, 200]);
});

testOnPostgres("requestsPerMinute holds across nodes, to within a fifth", async ({ url }) => {
  const start = () => startWithKey({ env: { DATABASE_URL: url }, clock: new ManualClock() });
  await using a = await start();
  await using b = await start();
  const patterns = {
    burst: (ask, count) => Promise.all(Array.from({ length: count }, (_, n) => ask([a, b][n % 2]))),
    inTurn: (ask, count) => Array.fromAsync({ length: count }, (_, n) => ask([a, b][n % 2])),
    oneThenOther: (ask, count) => Array.fromAsync({ length: count }, (_, n) => ask(n < 20 ? a : b)),
  };
  for (const [name, send] of Object.entries(patterns)) {
    for (const limit of [10, 50]) {
      const { id, key } = await makeKey(a, { requestsPerMinute: limit });
      await until(async () => (await b.get("/api/keys")).body.keys.some((key) => key.id === id));
      const statuses = await send((node) => agentStatus(node, bearer(key)), 3 * limit);
      const admitted = statuses.filter((status) => status === 404).length;
      assert(admitted >= limit && admitted <= 1.2 * limit, `${name}: ${admitted} of ${limit}`);
    }
  }
});

Deno.test("a node goes to the store twenty times a limit, however high that is", async () => {
  let writes = 0;
  const db = { read: () => Promise.resolve([]), write: () => Promise.resolve(++writes > 0) };
  const cluster = { nodeId: "a", broadcast() {} };
  const window = new SharedWindow("k", { db, cluster, clock: new ManualClock() });
  for (let n = 0; n < 10_000; n++) {
    window.record(1, 10_000);
    await window.exchange;
  }
  assertEquals([writes, window.waitMs(10_000)], [20, MINUTE]);
});

/** Each answer uses 600 tokens of the key's 1,000. */
async function checkTokenRate(startNodes) {
  const clock = new ManualClock();
  await using provider = await startProvider({ usage: { input: 100, output: 500 } });
  await using nodes = new AsyncDisposableStack();
  const config = { providers: { a: provider.entry() } };
  const [a, b = a] = await startNodes(async (env) =>
    nodes.use(await startWithKey({ env, config, clock }))
  );
  const { key } = await makeKey(a, { tokensPerMinute: 1_000 });
  await until(async () => await agentStatus(b, bearer(key)) === 404);
  const chat = { model: "auto", messages: [{ role: "user", content: "Hi" }] };
  const [overA2a, overV1] = [
    () => a.as(key).send("Hi"),
    () => b.as(key).post("/v1/chat/completions", chat),
  ];
  assertEquals([(await overA2a()).status, (await overV1()).status], [200, 200]);
  clock.advance(20_000);
  for (const send of [overV1, overA2a]) {
    // What another node counted takes a moment to arrive. A request for no model uses no tokens.
    await until(async () => (await a.as(key).send("Hi", { model: "none" })).status === 429);
    const { status, headers, body } = await send();
    assertEquals([status, headers.get("retry-after")], [429, "40"]);
    assertStringIncludes(body.error.message, "tokensPerMinute");
  }
  assertEquals(await agentStatus(a, bearer(key)), 404, "tasks can still be read");
  clock.advance(40_000);

  provider.set({ hold: "headers" });
  const long = a.as(key).send("word ".repeat(2_000));
  await until(() => provider.calls.length === 3);
  assertEquals((await overA2a()).status, 429, "a running call counts its prompt");
  provider.release();
  assertEquals((await long).status, 200);
}

Deno.test("tokensPerMinute stops new work while the last minute is full", async () => {
  await checkTokenRate((start) => Promise.all([start()]));
});

testOnPostgres("tokensPerMinute holds across nodes", async ({ url }) => {
  const env = { DATABASE_URL: url };
  await checkTokenRate(async (start) => [await start(env), await start(env)]);
});
