// A node that loses PostgreSQL during a stream, while another takes it for dead.
import { assert, assertEquals, assertLessOrEqual, assertMatch } from "@std/assert";
import { setTimeout as delay } from "node:timers/promises";
import { startRelay } from "../store/relay.ts";
import { ManualClock } from "../support/clock.ts";
import { testOnPostgres } from "../support/postgres.ts";
import { startServer } from "../support/server.ts";
import { until } from "../support/until.ts";
import { daily, ENV, newKey, usageOf } from "./agent.ts";
import { startBilling } from "./billing_provider.ts";
import { send } from "./ways.ts";

/** A stream on a $1 key, whose provider waits for `resume`. Use it with `await using`. */
async function startStream(database, facts, behaviour) {
  await using stack = new AsyncDisposableStack();
  const provider = stack.use(await startBilling(facts));
  const relay = stack.use(await startRelay(database.url));
  const start = async (url) => {
    const clock = new ManualClock();
    const env = { ...ENV, DATABASE_URL: url };
    const config = { providers: { a: provider.entry() } };
    return { ...stack.use(await startServer({ env, config, clock })), clock };
  };
  const leader = await start(database.url);
  const node = await start(relay.url);
  stack.defer(() => void (relay.mode = "pass"));
  const { key } = await newKey(node, daily(1));
  const client = leader.as(key);
  const gate = Promise.withResolvers();
  provider.set({ ...behaviour(node.clock), gate: gate.promise, lastWord: true });
  const reply = send(node.as(key), { way: "chat", stream: true });
  const call = await provider.nextCall();
  const untilUsage = (holds) =>
    until(async () => {
      leader.clock.advance(1_000);
      const usage = await usageOf(client);
      return holds(usage) && usage;
    });
  const resources = stack.move();
  return {
    provider,
    relay,
    client,
    reply,
    untilUsage,
    /** Resolves when the provider's stream has ended. */
    resume: () => (gate.resolve(), call.ended),
    [Symbol.asyncDispose]: () => resources.disposeAsync(),
  };
}

/** 1,000 tokens a second, by the node's clock. */
const paced = (tokens) => (clock) => ({ tokens, pace: () => (clock.advance(100), delay(5)) });
const isReleased = ({ budget }) => budget.reserved === 0;

for (const [mode, facts] of [["refuse", {}], ["hang", { reasoning: true }]]) {
  testOnPostgres(`a stream stops at what is stored for it (${mode})`, async (database) => {
    await using world = await startStream(database, facts, paced(64_000));
    const { provider, client, relay } = world;
    relay.mode = mode;
    await world.untilUsage(isReleased);

    provider.set({ tokens: 64_000 });
    await send(client, { way: "messages" });
    await world.resume();
    assertLessOrEqual(provider.bill(), 1);
    relay.mode = "pass";
    assertMatch(await world.reply, /the store could not record/);
    const { budget } = await world.untilUsage(isReleased);
    assertLessOrEqual(provider.bill(), budget.spent);
    assertLessOrEqual(budget.spent, 1);
  });
}

testOnPostgres("a stream within what is stored for it outlasts an outage", async (database) => {
  await using world = await startStream(database, {}, paced(3_000));
  world.relay.mode = "refuse";
  await world.resume();
  world.relay.mode = "pass";
  assert((await world.reply).includes("word last "));
});

testOnPostgres("what a node taken for dead spent beyond that is added, once", async (database) => {
  // No time passes for the node, as if it had been frozen while the answer came.
  await using world = await startStream(database, {}, () => ({ tokens: 12_000 }));
  const { provider, client, relay } = world;
  relay.mode = "refuse";
  await world.untilUsage(isReleased);
  await world.resume();
  relay.loseCommit("INSERT INTO attempts", { delivered: true });
  relay.mode = "pass";
  await world.reply;

  const { budget, totals } = await world.untilUsage(({ totals }) => totals.cost > 0.1);
  const bill = provider.bill();
  assertEquals([budget.spent, budget.reserved, totals.cost], [bill, 0, bill]);
  assertEquals([totals.requests, totals.tokens.output], [1, 12_000]);
  const { attempts } = (await client.get("/api/usage/attempts")).body;
  assertEquals(attempts.map(({ outcome }) => outcome), ["correction", "interrupted"]);
});
