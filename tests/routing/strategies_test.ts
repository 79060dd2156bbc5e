import { assert, assertEquals, assertGreater, assertLess, assertMatch } from "@std/assert";
import { STRATEGIES } from "../../src/routing/choosing/strategies.ts";
import { FREE, quotaHeaders, startWorld } from "./world.ts";

const THREE = { a: {}, b: {}, c: {} };
const priced = (usd) => ({ price: { input: usd, output: usd } });
const withStrategy = (strategy, providers = THREE, more = {}) =>
  startWorld({ providers, combo: { strategy, ...more } });

Deno.test("every strategy fails over to the one target that works", async () => {
  const targets = ["a/m", "b/m", "c/m"];
  const combos = Object.fromEntries(
    Object.keys(STRATEGIES).map((strategy) => [`by-${strategy}`, { strategy, targets }]),
  );
  await using world = await startWorld({
    providers: THREE,
    combos,
    routing: { breaker: { failures: 99 } },
  });
  for (const fake of [world.a, world.c]) fake.set({ status: 500 });
  for (const combo of Object.keys(combos)) {
    assertEquals(await world.servers(1, { combo }), "b", combo);
  }
});

Deno.test("priority lets keys take turns, and fill-first uses each up", async () => {
  const a = { entry: { apiKeys: ["key-one", "key-two"], quota: { requestsPerMinute: 2 } } };
  for (
    const [strategy, keys] of [["priority", "one two one two"], ["fill-first", "one one two two"]]
  ) {
    await using world = await withStrategy(strategy, { a, b: {} });
    assertEquals(await world.servers(5), "aaaab");
    assertEquals(world.a.calls.map(({ key }) => key.slice(4)).join(" "), keys);
    world.clock.advance(60_000);
    assertEquals(await world.servers(1), "a");
  }
});

Deno.test("round-robin shares evenly, also around a target that is out", async () => {
  await using world = await withStrategy("round-robin");
  assertEquals(await world.servers(6), "abcabc");
  world.a.set({ status: 429 });
  assertEquals(await world.servers(6), "bcbcbc");
});

Deno.test("weighted draws in proportion, and weight 0 is only a fallback", async () => {
  const members = [{ weight: 3 }, { weight: 1 }];
  const score = STRATEGIES.weighted.scorer({ random: Math.random });
  const wins = Array.from({ length: 20_000 }).filter(() => score(members[0]) > score(members[1]));
  assertLess(Math.abs(wins.length / 20_000 - 0.75), 0.03);

  const targets = [{ target: "a/m", weight: 0 }, "b/m"];
  await using world = await withStrategy("weighted", THREE, { targets });
  assertEquals(await world.servers(8), "bbbbbbbb");
  world.b.set({ status: 500 });
  assertEquals(await world.servers(1), "a");
});

Deno.test("random reaches every target", async () => {
  await using world = await withStrategy("random", { a: {}, b: {} });
  assertEquals(new Set(await world.servers(30)).size, 2);
});

Deno.test("p2c avoids the busy one of two", async () => {
  await using world = await withStrategy("p2c", { a: {}, b: {} });
  world.a.queue({ hold: "headers" });
  const held = world.route({ model: "a/m" });
  await world.a.nextCall();
  assertEquals(await world.servers(8), "bbbbbbbb");
  world.a.release();
  await held;
});

Deno.test("least-used catches up the targets that were called less", async () => {
  await using world = await withStrategy("least-used");
  await world.servers(2, { model: "a/m" });
  assertEquals(await world.servers(5), "bcbca");
});

Deno.test("cost-optimized goes by price, with unknown prices last", async () => {
  await using world = await withStrategy("cost-optimized", {
    a: { price: undefined },
    b: priced(5),
    c: priced(1),
  });
  for (const id of "cba") {
    assertEquals(await world.servers(1), id);
    world[id].set({ status: 500 });
  }
});

Deno.test("headroom and reset-aware learn each quota, then go by it", async () => {
  for (const [strategy, order] of [["headroom", "abcbb"], ["reset-aware", "abccc"]]) {
    await using world = await withStrategy(strategy);
    world.a.set({ headers: quotaHeaders(60, "50m0s") });
    world.b.set({ headers: quotaHeaders(90, "40m0s") });
    world.c.set({ headers: quotaHeaders(30, "2m0s") });
    assertEquals(await world.servers(5), order);
  }
});

Deno.test("a quota that headers say is used up is skipped until its reset", async () => {
  await using world = await startWorld();
  world.a.queue({ headers: quotaHeaders(0, "30s") });
  assertEquals(await world.servers(3), "abb");
  world.clock.advance(30_000);
  assertEquals(await world.servers(1), "a");
});

Deno.test("lkgp stays with the last target that worked", async () => {
  await using world = await withStrategy("lkgp");
  world.a.queue({ status: 500 });
  assertEquals(await world.servers(3), "bbb");
});

Deno.test("context-optimized takes the smallest window that fits", async () => {
  const [a, b, c] = [200_000, 2_000, 20_000].map((contextWindow) => ({ contextWindow }));
  await using world = await withStrategy("context-optimized", { a, b, c });
  assertEquals(await world.servers(1), "b");
  assertEquals(await world.servers(1, undefined, "word ".repeat(5_000)), "c");
});

Deno.test("cache-optimized keeps a conversation where it was last answered", async () => {
  await using world = await withStrategy("cache-optimized");
  const turn = async (topic, count) => {
    const messages = [topic, "Yes", "Go on"].slice(0, count)
      .map((content, index) => ({ role: index === 1 ? "assistant" : "user", content }));
    const { body } = await world.server.rpc("message/send", {
      messages,
      metadata: { combo: "all" },
    });
    return body.result.metadata.provider;
  };
  const homes = [];
  for (let topic = 0; topic < 9; topic++) {
    homes.push(await turn(`Topic ${topic}`, 1));
    assertEquals(await turn(`Topic ${topic}`, 3), homes.at(-1));
  }
  assertGreater(new Set(homes).size, 1);
  world[homes[0]].queue({ status: 500 });
  const moved = await turn("Topic 0", 3);
  assert(moved !== homes[0]);
  assertEquals(await turn("Topic 0", 3), moved);
});

Deno.test("each auto variant goes by what it is named for", async () => {
  await using world = await startWorld({
    providers: {
      g: priced(2),
      c: { ...priced(4), uses: ["coding"] },
      s: { ...priced(50), uses: ["smart"] },
      f: { ...priced(0.5), uses: ["fast"] },
      x: { ...priced(0.01), uses: [] },
    },
  });
  const picks = {
    "auto": "g",
    "auto/coding": "c",
    "auto/smart": "s",
    "auto/fast": "f",
    "AUTO/Cheap": "f",
  };
  for (const [model, id] of Object.entries(picks)) {
    assertEquals(await world.servers(1, { model }), id, model);
  }
  assertEquals(await world.servers(1, { role: "Debugging" }), "c");
  assertMatch((await world.route({ model: "auto/free" })).error.message, /No configured model/);
});

Deno.test("auto/free, auto/offline and auto/fast follow price, quota and measured latency", async () => {
  await using world = await startWorld({
    providers: { a: {}, b: {}, c: { price: FREE, uses: ["smart"] } },
  });
  assertEquals(await world.servers(2, { model: "auto/free" }), "cc");
  world.a.set(() => (world.clock.advance(900), { headers: quotaHeaders(80) }));
  world.b.set(() => (world.clock.advance(100), { headers: quotaHeaders(20) }));
  assertEquals(await world.servers(4, { model: "auto/fast" }), "abbb");
  assertEquals(await world.servers(2, { model: "auto/offline" }), "aa");
});

Deno.test("auto explores a little, but never a far dearer model", async () => {
  const providers = { a: priced(1), b: priced(2.5), c: priced(30) };
  await using world = await startWorld({ providers, routing: { exploration: 0.25 } });
  assertEquals(await world.servers(8, {}), "aaabaaab");
  assertEquals(await world.servers(8, { model: "auto/cheap" }), "aaaaaaaa");
});

Deno.test("auto tries another provider before more models of one that broke", async () => {
  const models = Object.fromEntries([..."mnopqrstuvw"].map((id) => [id, priced(1)]));
  await using world = await startWorld({ providers: { a: { entry: { models } }, b: priced(9) } });
  world.a.set({ status: 500 });
  assertEquals([await world.servers(1, { model: "auto/cheap" }), world.a.calls.length], ["b", 1]);
});
