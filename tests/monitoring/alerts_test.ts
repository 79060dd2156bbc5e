import { assertEquals, assertFalse, assertMatch, assertStringIncludes } from "@std/assert";
import { cliFor } from "../cli/run.ts";
import { startRelay } from "../store/relay.ts";
import { ManualClock } from "../support/clock.ts";
import { testOnEachEngine, testOnPostgres } from "../support/postgres.ts";
import { startProvider } from "../support/provider.ts";
import { startServer } from "../support/server.ts";
import { until } from "../support/until.ts";

const SECRET_PATH = "/services/T000/B000/planted-token";

/** Takes what Slack would. `statuses` are its next answers. */
function startReceiver(...statuses) {
  const tries = [];
  const taken = [];
  const server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, async (request) => {
    const alert = await request.json();
    const isSound = new URL(request.url).pathname === SECRET_PATH && alert.text &&
      request.headers.get("content-type") === "application/json";
    const status = isSound ? statuses.shift() ?? 200 : 400;
    tries.push(alert);
    if (status === 200) taken.push(alert);
    return new Response("ok", { status, headers: { location: "/elsewhere" } });
  });
  const origin = `http://127.0.0.1:${server.addr.port}`;
  return {
    origin,
    url: origin + SECRET_PATH,
    statuses,
    tries,
    taken,
    kinds: () => taken.map(({ kind }) => kind),
    [Symbol.asyncDispose]: () => server.shutdown(),
  };
}

/** A provider, a receiver, and nodes that share a clock and the store of `place`. */
async function startWorld(place = { env: {} }) {
  const stack = new AsyncDisposableStack();
  const provider = stack.use(await startProvider());
  const receiver = stack.use(startReceiver());
  const clock = new ManualClock();
  const model = { price: { input: 1, output: 2 }, maxOutputTokens: 5 };
  const config = {
    providers: { a: provider.entry(model, { apiKeys: ["sk-first-key"] }) },
    routing: {
      retries: 0,
      maxWaitMs: 0,
      breaker: { failures: 2, openMs: 2_000 },
      lockout: { keyMs: 2_000 },
    },
    alerts: [{ url: receiver.url }],
  };
  const env = { ...place.env, OMNIROUTE_API_KEY: "operator-key-123" };
  const start = async () =>
    stack.use(await startServer({ dataDir: place.dataDir, env, clock, config }));
  const nodes = [await start(), ...place.databaseUrl ? [await start()] : []];
  /** Lets seconds pass, no faster than the nodes can beat. */
  const tickUntil = (probe) =>
    until(async () => {
      if (await probe()) return true;
      clock.advance(1_000);
      await new Promise((resolve) => setTimeout(resolve, 50));
    });
  const pass = (seconds) => tickUntil(() => seconds-- === 0);
  const sendToAll = (key) =>
    Promise.all(nodes.map((node) => (key ? node.as(key) : node).send("hi")));
  return {
    provider,
    receiver,
    config,
    nodes,
    start,
    tickUntil,
    pass,
    sendToAll,
    [Symbol.asyncDispose]: () => stack.disposeAsync(),
  };
}

testOnEachEngine("each trouble of a provider is told once, and so is its end", async (place) => {
  await using world = await startWorld(place);
  const { provider, receiver, nodes, pass, sendToAll, tickUntil } = world;
  const expected = [];
  const troubles = {
    "provider-down": { status: 502, message: "quoting a private prompt" },
    "provider-locked-out": { status: 401 },
    "provider-out-of-credit": { status: 402 },
  };
  for (const [kind, failure] of Object.entries(troubles)) {
    provider.set(failure);
    for (const _ of [1, 2, 3]) await sendToAll();
    expected.push(kind);
    await tickUntil(() => receiver.taken.length >= expected.length);
    if (kind === "provider-down") {
      const { body } = await nodes[0].get("/metrics");
      assertMatch(body, /omniroute_breaker_opens_total\{provider="a",model=""\} 1\n/);
    }
    provider.set({});
    await pass(5);
    await sendToAll();
    expected.push("provider-back");
    await tickUntil(() => receiver.taken.length >= expected.length);
  }
  await pass(3);
  assertEquals(receiver.kinds(), expected);
  assertEquals(receiver.taken[0].text, 'The provider "a" is down: broken (HTTP 502).');
  const { alerts, receivers } = (await nodes.at(-1).get("/api/alerts")).body;
  assertEquals([alerts.map(({ kind }) => kind).reverse(), receivers], [expected, [
    receiver.origin,
  ]]);
  assertEquals(alerts[0].deliveries, [{
    receiver: receiver.origin,
    state: "delivered",
    attempts: 1,
    error: null,
  }]);
});

testOnEachEngine("a key is told of at 80% and at its first refusal, once", async (place) => {
  await using world = await startWorld(place);
  const { receiver, nodes: [node], pass, sendToAll, tickUntil } = world;
  const terms = { name: "<!channel> & co", budget: { usd: 0.0004, period: "month" } };
  const { id, key } = (await node.post("/api/keys", terms)).body;
  for (let call = 1; call <= 15; call++) await node.as(key).send("hi");
  await pass(3);
  assertEquals(receiver.taken, []);
  await node.as(key).send("hi");
  await tickUntil(() => receiver.taken.length > 0);
  for (let round = 0; round < 8; round++) await sendToAll(key);
  await pass(4);
  assertEquals(receiver.kinds(), ["budget-nearly-spent", "budget-refused"]);
  const { keyId, spentUsd, text } = receiver.taken[0];
  assertEquals([keyId, spentUsd], [id, 0.00032]);
  assertStringIncludes(text, 'The key "&lt;!channel&gt; &amp; co" has used 80%');

  const { body: metrics } = await node.get("/metrics");
  assertStringIncludes(
    metrics,
    `omniroute_budget_limit_usd{key_id="${id}",key="${terms.name}",period="month"} 0.0004\n`,
  );
  assertMatch(metrics, /omniroute_budget_spent_usd\{.*\} 0\.000[34]\d*\n/);
  const rejected = node.logs.map((line) => JSON.parse(line)).find(({ message }) =>
    message === "task rejected"
  );
  assertMatch(rejected.reason, /^No target fits the budget\..*key/);

  await node.close();
  await (await world.start()).as(key).send("hi");
  await pass(4);
  assertEquals(receiver.taken.length, 2);
});

testOnEachEngine("an alert is retried in order, also across a restart", async (place) => {
  await using world = await startWorld(place);
  const { provider, receiver, nodes, tickUntil } = world;
  receiver.statuses.push(...Array(50).fill(503));
  provider.queue({ status: 401 });
  await nodes[0].send("hi");
  await tickUntil(() => receiver.tries.length >= 3);
  for (const node of nodes) await node.close();
  receiver.statuses.splice(0, Infinity, 302);
  const restarted = await world.start();
  await restarted.send("hi");
  await tickUntil(() => receiver.taken.length === 2);
  assertEquals(receiver.kinds(), ["provider-locked-out", "provider-back"]);
  assertEquals(new Set(receiver.tries.map(({ id }) => id)).size, 2);
});

Deno.test("a provider is down when it hangs, or fails and is avoided", async () => {
  await using world = await startWorld();
  const { provider, receiver, config, nodes: [node], pass, tickUntil } = world;
  config.routing.breaker = {};
  config.timeouts = { firstTokenMs: 20_000 };
  await node.reload();
  provider.queue({ status: 500 }, { status: 500 });
  for (const _ of [1, 2]) await node.send("hi");
  await pass(15);
  assertEquals(receiver.taken, []);
  provider.queue({ status: 500 });
  await node.send("hi");
  await tickUntil(() => receiver.taken.length === 1);
  await node.send("hi");

  provider.set({ hold: "headers" });
  const sent = node.send("hi");
  await tickUntil(() => receiver.taken.length === 3);
  assertMatch(receiver.taken[2].text, /is down: it has not answered for 2\d s/);
  provider.release();
  await sent;
  await tickUntil(() => receiver.taken.length === 4);
  assertEquals(receiver.kinds(), [
    "provider-down",
    "provider-back",
    "provider-down",
    "provider-back",
  ]);
});

Deno.test("a provider is back when its key has been replaced", async () => {
  await using world = await startWorld();
  const { provider, receiver, config, nodes: [node], tickUntil } = world;
  provider.queue({ status: 401 });
  await node.send("hi");
  config.providers.a.apiKeys = ["sk-second-key"];
  await node.reload();
  await node.send("hi");
  await tickUntil(() => receiver.taken.length === 2);
  assertEquals(receiver.kinds(), ["provider-locked-out", "provider-back"]);
});

testOnPostgres("one node tells that the store is away, and that it is back", async ({ url }) => {
  await using relay = await startRelay(url);
  await using world = await startWorld({
    databaseUrl: relay.url,
    env: { DATABASE_URL: relay.url },
  });
  const { receiver, nodes, pass, tickUntil } = world;
  await pass(2);
  receiver.statuses.push(500);
  relay.mode = "refuse";
  await tickUntil(() => receiver.taken.length > 0);
  await pass(5);
  assertEquals((await nodes[0].get("/metrics")).status, 200);
  relay.mode = "pass";
  await tickUntil(() => receiver.taken.length > 1);
  await pass(5);
  assertEquals(receiver.kinds(), ["store-away", "store-back"]);
  await until(async () => (await nodes[1].get("/api/alerts")).body.alerts?.length === 2);
});

Deno.test("a test alert shows what each receiver did, and never a URL's secret", async () => {
  await using sound = startReceiver();
  await using refusing = startReceiver(404);
  const gone = startReceiver();
  await gone[Symbol.asyncDispose]();
  const alerts = [sound, refusing, gone, sound].map(({ url }) => ({ url }));
  await using server = await startServer({ config: { alerts } });
  const tested = await cliFor(server)("alerts test");
  assertEquals([tested.code, sound.kinds()], [1, ["test"]]);
  assertMatch(tested.out, /:\d+ +delivered\n.*:\d+ +HTTP 404\n.*:\d+ +Connection refused/);
  const listed = await cliFor(server)("alerts --json");
  assertEquals(JSON.parse(listed.out).alerts.map(({ kind }) => kind), ["test"]);
  assertFalse([tested.out, listed.out, server.logs].join().includes("planted"));
});

Deno.test("a breaker that opens is in the log and the metrics", async () => {
  await using world = await startWorld();
  const { provider, nodes: [node] } = world;
  provider.set({ status: 500 });
  for (const _ of [1, 2, 3]) await node.send("hi");
  const opened = node.logs.map((line) => JSON.parse(line)).filter(({ message }) =>
    message === "breaker opened"
  );
  assertEquals(opened.map(({ provider, model, reason }) => [provider, model, reason]), [
    ["a", undefined, "broken (HTTP 500)"],
    ["a", "m", "broken (HTTP 500)"],
  ]);
  const { body } = await node.get("/metrics");
  assertStringIncludes(body, 'omniroute_breaker_state{provider="a",state="open"} 1\n');
  assertStringIncludes(body, 'omniroute_breaker_state{provider="a",state="closed"} 0\n');
});
