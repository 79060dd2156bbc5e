import { assert, assertEquals, assertGreater } from "@std/assert";
import { until } from "../support/until.ts";
import { assertTrace } from "./trace.ts";
import { readAll, startWorld } from "./world.ts";

const HEDGED = { providers: { a: {}, b: {}, c: {} }, combo: { hedgeAfterMs: 400 } };

async function stall(world, fake) {
  const call = await fake.nextCall();
  world.clock.advance(400);
  return call;
}

Deno.test("a hedge beats a stalled call, which is aborted, and both are billed", async () => {
  await using world = await startWorld(HEDGED);
  world.a.set({ hold: "first-token" });
  for (const send of [world.route, world.stream]) {
    const request = send();
    const call = await stall(world, world.a);
    const { text, metadata } = await request;
    assertEquals(text, "from b");
    assertTrace(metadata, ["primary_selected a", "hedge_started b", "hedge_lost a"]);
    assertGreater(metadata.cost_envelope.actual, 0.00002);
    assert(metadata.cost_envelope.actual_is_estimate);
    await until(() => call.closed);
  }
  assertEquals((await world.get("/api/providers")).providers[0].failures, 0);
});

Deno.test("the first call can still win, and no third starts beside two", async () => {
  await using world = await startWorld(HEDGED);
  for (const fake of [world.a, world.b]) fake.queue({ hold: "headers", text: "slow" });
  const request = world.stream();
  await stall(world, world.a);
  const hedge = await stall(world, world.b);
  world.a.release();
  const { text, metadata } = await request;
  assertEquals(text, "slow");
  assertTrace(metadata, ["primary_selected a", "hedge_started b", "hedge_lost b"]);
  await until(() => hedge.closed);
});

Deno.test("a stream that has begun is not hedged", async () => {
  await using world = await startWorld(HEDGED);
  world.a.set({ chunks: ["one", "two"], hold: "mid-stream" });
  const frames = await world.open();
  await frames.next();
  await frames.next();
  await stall(world, world.a);
  world.a.release();
  assertTrace((await readAll(frames)).metadata, ["primary_selected a"]);
});

Deno.test("a hedge that fails is replaced by the next target", async () => {
  await using world = await startWorld(HEDGED);
  world.a.set({ hold: "headers" });
  world.b.set({ status: 500 });
  const request = world.route();
  await stall(world, world.a);
  assertEquals((await request).text, "from c");
});

Deno.test("a hedge that the budget cannot cover is still there as a fallback", async () => {
  await using world = await startWorld(HEDGED);
  world.a.set({ hold: "headers", status: 500 });
  const request = world.route({ combo: "all", budget: 0.001, max_tokens: 450 });
  await stall(world, world.a);
  world.a.release();
  assertTrace((await request).metadata, [
    "primary_selected a",
    "fallback_needed a",
    "fallback_selected b",
  ]);
});

Deno.test("a hedge that outlives the first call's failure counts as its fallback", async () => {
  await using world = await startWorld({ combo: HEDGED.combo });
  world.a.set({ hold: "headers", status: 500 });
  world.b.set({ hold: "headers" });
  const request = world.route();
  await stall(world, world.a);
  await world.b.nextCall();
  world.a.release();
  await until(async () => (await world.get("/api/providers")).providers[0].failures === 1);
  world.b.release();
  assertTrace((await request).metadata, [
    "primary_selected a",
    "hedge_started b",
    "fallback_needed a",
  ]);
});

Deno.test("the first call leaves half of a task's budget for its hedge", async () => {
  await using world = await startWorld(HEDGED);
  world.a.set({ hold: "headers" });
  const request = world.route({ combo: "all", budget: 0.001 });
  const { body } = await stall(world, world.a);
  assertEquals((await request).text, "from b");
  assertEquals(body.max_tokens, 228);
});
