import { assertEquals, assertNotEquals, assertStringIncludes } from "@std/assert";
import { HOUR } from "../../src/core/mod.ts";
import { WIRES } from "../../src/demo/wire.ts";
import { turn } from "../support/provider.ts";
import { until } from "../support/until.ts";
import { assertTrace } from "./trace.ts";
import { quotaHeaders, startWorld } from "./world.ts";

const priced = (usd, uses) => ({ price: { input: usd, output: usd }, uses });
const models = {
  smart: priced(500, ["smart"]),
  usual: priced(100, ["general"]),
  fast: priced(1, ["fast"]),
  apart: priced(1, []),
};
const SHORT_LIST = { providers: { a: { entry: { models } } }, combo: { targets: ["a/usual"] } };
const ALONE = { providers: { a: {} } };

const called = (fake) => fake.calls.splice(0).map(({ model }) => model);
const firstProvider = async (world) => (await world.get("/api/providers")).providers[0];

Deno.test("auto falls back on the rest of the short list, the cheaper first", async () => {
  for (const status of [404, 429, 500]) {
    await using world = await startWorld(SHORT_LIST);
    await world.route({});
    assertEquals(called(world.a), ["usual"]);
    world.a.queue({ status }, { status });
    assertEquals((await world.route({})).text, "from a");
    assertEquals(called(world.a), ["usual", "fast", "smart"]);
  }
});

Deno.test("reserves serve a small budget, within auto/free and a key's limits", async () => {
  await using world = await startWorld(SHORT_LIST);
  assertStringIncludes(
    (await world.route({ budget: 0.001 })).metadata.routing_explanation,
    "reserve",
  );
  await world.route({ model: "auto/free" });
  assertEquals(called(world.a), ["fast"]);
  world.a.set({ status: 404 });
  await (await world.withKey({ allowedTargets: ["a/usual", "a/smart"] })).route({});
  assertEquals(called(world.a), ["usual", "smart"]);
});

Deno.test("Retry-After wins over the reset of an ordinary rate limit", async () => {
  await using world = await startWorld(ALONE);
  world.a.queue({ status: 429, headers: { "retry-after": "1", ...quotaHeaders(0, "1m0s") } });
  const request = world.route();
  await until(async () => (await firstProvider(world)).retryAfterMs === 1000);
  world.clock.advance(1000);
  assertEquals((await request).text, "from a");
});

Deno.test("a call already in flight does not bring back a quota that is used up", async () => {
  const headers = { "retry-after": "1", ...quotaHeaders(0, "2h") };
  for (const [status, causes] of [[200, []], [429, ["daily-quota"]]]) {
    await using world = await startWorld();
    world.a.queue({ hold: "headers", headers: quotaHeaders(1, "2h") }, { status, headers });
    const early = world.route();
    const call = await world.a.nextCall();
    await world.route();
    call.release();
    await early;
    const { retryAfterMs, holds } = await firstProvider(world);
    assertEquals([retryAfterMs, holds.map(({ cause }) => cause)], [2 * HOUR, causes]);
  }
});

Deno.test("a call that met a stale socket is traced and made again, with no penalty", async () => {
  await using world = await startWorld();
  await world.route();
  await turn();
  world.clock.advance(3_000);
  world.a.queue({ drop: "headers" });
  const { metadata } = await world.route();
  assertTrace(metadata, ["primary_selected a", "attempt_failed a", "retry_started a"]);
  assertEquals([world.a.calls.length, (await firstProvider(world)).failures], [3, 0]);
});

Deno.test("x-should-retry: false is not called again", async () => {
  for (const status of [500, 429]) {
    await using world = await startWorld(ALONE);
    world.a.set({ status, headers: { "x-should-retry": "false" } });
    await world.route();
    assertEquals(world.a.calls.length, 1);
  }
});

Deno.test("a whole reply needs a finish reason, which only OpenAI's may leave out", async () => {
  for (const protocol of ["openai", "anthropic", "gemini"]) {
    await using world = await startWorld({ providers: { a: { entry: { protocol } }, b: {} } });
    const whole = WIRES[protocol].whole({ chunks: ["from a"], usage: null, finish: "stop" });
    for (const reason of [null, undefined]) {
      const body = JSON.stringify(
        whole,
        (key, value) => /^(finish|stop)_?reason$/i.test(key) ? reason : value,
      );
      assertNotEquals(body, JSON.stringify(whole));
      world.a.queue({ body });
      const accepted = protocol === "openai" && reason === undefined;
      assertEquals((await world.route()).text, accepted ? "from a" : "from b");
    }
  }
});

Deno.test("a key echoed as the model's or a gateway's name is scrubbed", async () => {
  const key = "sk-planted-0123456789";
  const entry = { apiKeys: [key], gateway: true };
  await using world = await startWorld({ providers: { a: { entry } } });
  world.a.queue({ model: key }, {
    headers: { "x-omniroute-model": key, "x-omniroute-provider": key },
  });
  assertEquals((await world.route()).metadata.response_model, "[secret]");
  const { metadata } = await world.route();
  assertEquals([metadata.response_model, metadata.provider], ["[secret]", "[secret]"]);
});
