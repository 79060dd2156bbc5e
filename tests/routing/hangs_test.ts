import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import { until } from "../support/until.ts";
import { startWorld } from "./world.ts";

const FIRST_TOKEN_MS = 120_000;
const statusOfA = async (world) => (await world.get("/api/providers")).providers[0];
const CHEAP_A = { a: { price: { input: 0.01, output: 0.01 } }, b: {} };

Deno.test("a hung provider is left behind, probed, and taken back", async () => {
  for (const model of ["all", "auto/cheap", "auto"]) {
    await using world = await startWorld({ providers: CHEAP_A });
    await world.servers(4, { model: "a/m" });
    for (let call = 0; call < 4; call++) await world.a.nextCall();
    world.a.set({ hold: "headers" });
    const stuck = world.route({ model });
    const call = await world.a.nextCall();

    world.clock.advance(25_000);
    assertEquals(await world.servers(3, { model }), "bbb", model);
    const { health, lastFailureReason } = await statusOfA(world);
    assertEquals(health, "stalled");
    assertStringIncludes(lastFailureReason, "waited 25 s with no answer");

    world.clock.advance(FIRST_TOKEN_MS - 25_000);
    const { text, metadata } = await stuck;
    assertEquals(text, "from b");
    assertStringIncludes(metadata.routing_explanation, "a/m failed (broken)");
    await until(() => call.closed);

    world.a.set({});
    await world.route({ model: "all" });
    assertEquals((await statusOfA(world)).health, "healthy");
  }
});

Deno.test("callers who give up early still show that a provider hangs", async () => {
  await using world = await startWorld();
  world.a.set({ hold: "headers" });
  for (let round = 0; round < 3; round++) {
    const frames = await world.open();
    const { value: { params: { task } } } = await frames.next();
    await world.a.nextCall();
    world.clock.advance(8_000);
    await world.server.rpc("tasks/cancel", { taskId: task.id });
    await Array.fromAsync(frames);
  }
  assertEquals([await world.servers(1), world.a.calls.length], ["b", 3]);
});

Deno.test("an honest five-minute answer completes, with no second call", async () => {
  await using world = await startWorld();
  const event = (delta, finish_reason) =>
    `data: ${JSON.stringify({ choices: [{ delta, finish_reason }] })}\n\n`;
  async function* slowly() {
    for (let word = 0; word < 10; word++) {
      yield event({ content: `${word}` });
      await until(async () => (await statusOfA(world)).inFlight === 1);
      world.clock.advance(30_000);
    }
    yield event({}, "stop") + "data: [DONE]\n\n";
  }
  world.a.queue({ raw: slowly() });
  assertEquals([(await world.route()).text, world.b.calls.length], ["0123456789", 0]);
});

Deno.test("with no other target, a silent call has all of totalMs", async () => {
  await using world = await startWorld();
  world.a.queue({ hold: "headers", text: "At last" });
  const answer = world.route({ model: "a/m" });
  const call = await world.a.nextCall();
  world.clock.advance(300_000);
  call.release();
  assertEquals([(await answer).text, call.stream], ["At last", false]);
});

Deno.test("a target that has proved quick is not streamed for a blocking caller", async () => {
  await using world = await startWorld();
  await world.servers(5);
  assertEquals(world.a.calls.map(({ stream }) => stream), [true, true, true, false, false]);
  assert(world.b.calls.length === 0);
});

const THREE_MODELS = {
  providers: { a: { entry: { models: { x: {}, y: {}, z: {} } } }, b: {} },
  combo: { targets: ["a/x", "a/y", "a/z", "b/m"] },
};

Deno.test("a stream waits for a hung provider once, however many models it has", async () => {
  await using world = await startWorld(THREE_MODELS);
  world.a.set({ hold: "headers" });
  const answer = world.stream();
  await world.a.nextCall();
  world.clock.advance(FIRST_TOKEN_MS);
  await until(() => world.b.calls.length + world.a.calls.length > 1);
  assertEquals(world.a.calls.length, 1);
  assertEquals((await answer).text, "from b");
});

Deno.test("a hung provider's models share one probe", async () => {
  await using world = await startWorld(THREE_MODELS);
  world.a.set({ hold: "headers" });
  const answers = [];
  for (let second = 0; second < 115; second += 5) {
    answers.push(world.route());
    await until(() => world.a.calls.length + world.b.calls.length === answers.length);
    world.clock.advance(5_000);
  }
  // Four before it counts as stalled, one to another model, and then one every 30 seconds.
  assertEquals(world.a.calls.length, 8);
  world.a.release();
  await Promise.all(answers);
});

Deno.test("a /v1 call to a target that has been slow is watched, so that it gets no rival", async () => {
  await using world = await startWorld();
  const body = { model: "all", messages: [{ role: "user", content: "Hi" }] };
  world.a.queue({ hold: "headers" });
  const first = world.server.post("/v1/chat/completions", body);
  const call = await world.a.nextCall();
  world.clock.advance(60_000);
  call.release();
  await first;
  const { body: { choices } } = await world.server.post("/v1/chat/completions", body);
  assertEquals([choices[0].message.content, ...world.a.calls.map(({ stream }) => stream)], [
    "from a",
    false,
    true,
  ]);
});

Deno.test("a rival that is resting, or fails once, is still started beside a hung call", async () => {
  for (const setback of [{ status: 500 }, { status: 429, headers: { "retry-after": "4" } }]) {
    await using world = await startWorld();
    world.a.set({ hold: "headers" });
    world.b.queue(setback);
    const answer = world.route();
    await world.a.nextCall();
    world.clock.advance(FIRST_TOKEN_MS);
    await until(() => world.clock.hasTimer(4_000) || world.b.calls.length === 2);
    world.clock.advance(4_000);
    assertEquals((await answer).text, "from b");
  }
});

Deno.test("a hung target is left behind by a fusion, and by a combo that holds one", async () => {
  await using world = await startWorld({
    combo: { strategy: "fusion", judge: "b/m" },
    combos: { outer: { targets: ["a/m", "all"] } },
  });
  world.a.set({ hold: "headers" });
  const first = world.route({ model: "outer" });
  await world.a.nextCall();
  world.clock.advance(25_000);
  assertEquals(await world.servers(1, { model: "all" }), "b");
  assertEquals(await world.servers(1, { model: "outer" }), "b");
  assertEquals(world.a.calls.length, 1);

  world.a.set({});
  world.clock.advance(FIRST_TOKEN_MS - 25_000);
  assertEquals((await first).text, "from b");
});
