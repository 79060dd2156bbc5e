import { assertEquals, assertStringIncludes } from "@std/assert";
import { assertTrace } from "./trace.ts";
import { startWorld } from "./world.ts";

const ODD = { status: 400, message: "E4711: the frobnicator is misaligned" };
const statusOf = async (world, id) =>
  (await world.get("/api/providers")).providers.find((provider) => provider.id === id);

Deno.test("an error that nobody recognises fails over, blocking and streamed", async () => {
  for (const status of [400, 405, 418, 422, 451]) {
    await using world = await startWorld();
    world.a.set({ ...ODD, status });
    const { text, metadata } = await world.route();
    assertEquals([text, (await world.stream()).text], ["from b", "from b"]);
    assertTrace(metadata, ["primary_selected a", "fallback_needed a", "fallback_selected b"]);
  }
});

Deno.test("three providers' refusals make it the caller's fault, in their words", async () => {
  await using world = await startWorld({ providers: { a: {}, b: {}, c: {}, d: {} } });
  for (const id of "abcd") world[id].set({ status: 400, message: `${id} dislikes it` });
  for (let round = 0; round < 12; round++) {
    const { error } = await world.route();
    for (const id of "abc") assertStringIncludes(error.message, `${id} dislikes it`);
  }
  assertEquals(world.d.calls.length, 0);
  const { health, failures, lastFailure } = await statusOf(world, "a");
  assertEquals([health, failures, lastFailure], ["unknown", 0, null]);
  world.a.set({});
  assertEquals(await world.servers(1), "a");
});

Deno.test("one provider's many models do not use up the tries that others should get", async () => {
  const models = Object.fromEntries([..."123456789"].map((id) => [id, {}]));
  await using world = await startWorld({
    providers: { a: { entry: { models } }, b: {} },
    combo: { targets: [...Object.keys(models).map((id) => `a/${id}`), "b/m"] },
  });
  world.a.set(ODD);
  assertEquals([await world.servers(1), world.a.calls.length], ["b", 2]);
});

Deno.test("a target that keeps refusing goes last, for that caller and that kind of request", async () => {
  await using world = await startWorld();
  world.a.set(({ body }) => body.temperature === undefined ? {} : ODD);
  const warm = { combo: "all", temperature: 0.2 };
  assertEquals([await world.servers(10, warm), world.a.calls.length], ["bbbbbbbbbb", 3]);
  const { health, failures } = await statusOf(world, "a");
  assertEquals([health, failures], ["failing", 3]);
  assertEquals(await world.servers(1), "a");

  const other = await world.withKey({});
  await other.route(warm);
  assertEquals(world.a.calls.length, 5);

  world.a.set({});
  world.clock.advance(10 * 60_000);
  assertEquals(await world.servers(2, warm), "aa");
});

Deno.test("a provider whose every call failed is never shown as well, until a reset", async () => {
  for (const status of [401, 404, 429, 500]) {
    await using world = await startWorld();
    world.a.set({ status, message: "about a private matter" });
    await world.route();
    // Long enough for any cooldown to end.
    world.clock.advance(3_600_000);
    const before = await statusOf(world, "a");
    assertEquals([before.health, before.failures], ["failing", 1], `${status}`);
    assertStringIncludes(before.lastFailureReason, `(HTTP ${status}): about a private matter`);
    const { metadata } = await (await world.withKey({})).report("health-report");
    assertEquals([metadata.status, metadata.providerSummary.healthy], ["degraded", 1]);
    assertEquals(JSON.stringify(metadata).includes("private"), false);

    await world.server.post("/api/providers/a/reset");
    assertEquals((await statusOf(world, "a")).health, "unknown");
  }
});

Deno.test("the last failure names a refused connection", async () => {
  await using world = await startWorld();
  await world.a.close();
  await world.route();
  const { metadata } = await (await world.withKey({})).report("health-report");
  assertStringIncludes(metadata.degradedProviders[0].lastFailureReason.toLowerCase(), "refused");
});

Deno.test("a request that breaks every provider shuts them to its own caller only", async () => {
  const faults = [
    { status: 500 },
    { streamError: 500, chunks: [] },
    { status: 502, headers: { "retry-after": "60" } },
    { status: 403, message: "Request blocked" },
  ];
  for (const fault of faults) {
    await using world = await startWorld({
      providers: { a: { price: { input: 0.9, output: 1.8 } }, b: {} },
      routing: { maxWaitMs: 0 },
    });
    const [careless, other] = [await world.withKey({}), await world.withKey({})];
    for (const fake of [world.a, world.b]) {
      fake.set(({ body }) => JSON.stringify(body).includes("Poison") ? fault : {});
    }
    for (const model of ["a/m", "all"]) {
      await careless.servers(10, { model }, "Poison");
      assertEquals(await careless.servers(1, { model }), "-");
      assertEquals(await other.servers(1, { model: model === "all" ? "all" : "auto/cheap" }), "a");
    }
  }
});

Deno.test("a second caller's failure, or a refused connection, opens a breaker for all", async () => {
  await using world = await startWorld();
  const [second, third] = [await world.withKey({}), await world.withKey({})];
  world.a.set({ status: 500 });
  await world.servers(10);
  await second.servers(3);
  assertEquals([await third.servers(3), world.a.calls.length], ["bbb", 9]);

  await world.b.close();
  await world.servers(4);
  assertEquals((await third.route({ model: "b/m" })).metadata.resilience_trace, []);
});

Deno.test("what an error taught is kept for that caller's requests of that kind", async () => {
  await using world = await startWorld({ providers: { a: {} } });
  const refusal = { status: 400, message: "Unsupported value: 'temperature' does not support 2" };
  world.a.set(({ body }) => body.temperature === 2 ? refusal : {});
  const sent = () => world.a.calls.splice(0).map(({ body }) => body.temperature);
  await world.servers(3, { temperature: 2 });
  assertEquals(sent(), [2, undefined, undefined, undefined]);

  await world.route({ temperature: 0.5 });
  await (await world.withKey({})).route({ temperature: 2 });
  assertEquals(sent(), [0.5, 2, undefined]);

  world.clock.advance(3_600_000);
  await world.route({ temperature: 2 });
  assertEquals(sent(), [2, undefined]);
});

Deno.test("auto prefers a target that takes the request's settings, and falls back", async () => {
  await using world = await startWorld({
    providers: {
      a: { price: { input: 0.1, output: 0.1 }, entry: { protocol: "anthropic" } },
      b: {},
    },
  });
  const seeded = { model: "auto/cheap", seed: 7 };
  assertEquals(await world.servers(2, { model: "auto/cheap" }), "aa");
  assertEquals(await world.servers(2, seeded), "bb");
  world.b.set({ status: 500 });
  const { metadata } = await world.route(seeded);
  assertEquals(metadata.provider, "a");
  assertStringIncludes(metadata.routing_explanation, "does not take them: seed");
});
