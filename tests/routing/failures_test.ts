import {
  assert,
  assertEquals,
  assertFalse,
  assertGreater,
  assertStringIncludes,
} from "@std/assert";
import { until } from "../support/until.ts";
import { assertTrace } from "./trace.ts";
import { FREE, PRICE, readAll, startWorld } from "./world.ts";

const FAILED_OVER = ["primary_selected a", "fallback_needed a", "fallback_selected b"];
const TWO_MODELS = { entry: { models: { m: { price: PRICE }, other: { price: PRICE } } } };
const ONLY_A = { model: "a/m" };
const reset = (world) => world.server.post("/api/providers/a/reset");
const statusOfA = async (world) => (await world.get("/api/providers")).providers[0];

Deno.test("whatever goes wrong before the first text, the caller sees only B's answer", async () => {
  await using world = await startWorld();
  const faults = [
    { chunks: [], streamError: 529 },
    { body: { error: { message: "Overloaded", code: 503 } } },
    { body: "<html>Welcome</html>" },
    { status: 302, headers: { location: world.b.url } },
    { text: "" },
    { drop: "headers" },
    { status: 404 },
    { status: 400, message: "Unsupported parameter: temperature" },
  ];
  for (const fault of faults) {
    for (const send of [world.route, world.stream]) {
      world.a.queue(fault);
      const { text, metadata } = await send();
      assertEquals(text, "from b", JSON.stringify(fault));
      assertTrace(metadata, FAILED_OVER);
      await reset(world);
    }
  }
});

Deno.test("the explanation of an answer names the calls that failed before it", async () => {
  await using world = await startWorld();
  world.a.queue({ status: 429 });
  const { metadata } = await world.route();
  assertStringIncludes(metadata.routing_explanation, ". Before that, a/m failed (rate-limit).");
});

Deno.test("an error object under a 200 is classified by that error", async () => {
  await using world = await startWorld();
  world.a.set({ body: { error: { message: "Slow down", code: 429 } } });
  assertEquals(await world.servers(2), "bb");
  assertEquals((await statusOfA(world)).holds.map(({ cause }) => cause), ["rate-limit"]);
});

Deno.test("a cut answer fails an OmniRoute stream, and is never joined to B's", async () => {
  await using world = await startWorld({ timeouts: { idleMs: 777 } });
  for (const fault of [{ cut: true }, { drop: true }, { silent: true }]) {
    world.a.queue({ chunks: ["frag"], hold: "mid-stream", ...fault });
    const frames = await world.open();
    await frames.next();
    assertEquals((await frames.next()).value.params.chunk.content, "frag");
    if (fault.silent) world.clock.advance(120_000);
    else world.a.release();
    const { text, state, metadata } = await readAll(frames);
    assertEquals([text, state], ["", "failed"]);
    assertStringIncludes(metadata.error, "cut off");
  }
  assertEquals(world.b.calls.length, 0);
  world.a.queue({ text: "frag", cut: true });
  assertEquals((await world.route()).text, "from b");
});

Deno.test("a 429 with no headers cools A down, doubling up to a cap", async () => {
  await using world = await startWorld({ routing: { cooldown: { maxMs: 10_000 } } });
  world.a.set({ status: 429 });
  for (const [round, pauseMs] of [3_000, 6_000, 10_000].entries()) {
    assertEquals(await world.servers(3), "bbb");
    assertEquals(world.a.calls.length, round + 1);
    assertEquals((await statusOfA(world)).retryAfterMs, pauseMs);
    world.clock.advance(pauseMs);
  }
});

Deno.test("a burst of 429s counts once, and nothing in flight shortens the cooldown", async () => {
  await using world = await startWorld({ routing: { breaker: { failures: 2 } } });
  const limited = { status: 429, hold: "headers" };
  world.a.queue(limited, limited, limited, { ...limited, headers: { "retry-after": "1" } });
  world.a.queue({ hold: "headers" });
  const requests = [];
  for (let index = 0; index < 5; index++) {
    requests.push(world.route());
    await world.a.nextCall();
  }
  for (const [index, request] of requests.entries()) {
    world.a.calls[index].release();
    await request;
  }
  const { breaker, retryAfterMs } = await statusOfA(world);
  assertEquals([breaker.state, retryAfterMs], ["closed", 3_000]);
});

Deno.test("when A's credit is gone, its key is locked for all its models", async () => {
  await using world = await startWorld({ providers: { a: TWO_MODELS, b: {} } });
  for (
    const fault of [
      { status: 400, message: "Your credit balance is too low to access the API." },
      { status: 402 },
      { status: 429, body: { error: { message: "No", code: "insufficient_quota" } } },
    ]
  ) {
    world.a.queue(fault);
    assertEquals((await world.route()).text, "from b");
    const { error, metadata } = await world.route({ model: "a/other" });
    assertStringIncludes(error.message, "locked out (credit-gone)");
    assertEquals(metadata.retry_after_ms, 600_000);
    await reset(world);
  }
  assertEquals(world.a.calls.length, 3);
});

Deno.test("a refused key gives way to the provider's next, and is echoed nowhere", async () => {
  const apiKeys = ["sk-first-secret", "sk-second-secret"];
  await using world = await startWorld({ providers: { a: { entry: { apiKeys } } } });
  world.a.set(({ key }) => key === apiKeys[0] ? { status: 401, message: `Bad key ${key}` } : {});
  const first = await world.route();
  assertEquals(await world.servers(3), "aaa");
  assertEquals(world.a.calls.map(({ key }) => apiKeys.indexOf(key)), [0, 1, 1, 1, 1]);
  world.a.set(({ key }) => ({ status: 500, message: `Broken for ${key}` }));
  const shown = [first, await world.route(), world.server.logs];
  for (const path of ["a2a/tasks", "routing/decisions", "providers", "health", "quota"]) {
    shown.push(await world.get(`/api/${path}`));
  }
  assertStringIncludes(JSON.stringify(shown), "Broken for");
  assertFalse(/sk-(first|second)/.test(JSON.stringify(shown)));
});

Deno.test("a caller's own bad request leaves A's health untouched", async () => {
  await using world = await startWorld({ routing: { breaker: { failures: 2 } } });
  for (const fake of [world.a, world.b]) {
    fake.set({ status: 400, message: "messages[0] is malformed" });
  }
  assertEquals(await world.servers(3), "---");
  assertStringIncludes((await world.route()).error.message, "messages[0] is malformed");
  assertEquals((await world.get("/api/health")).status, "healthy");
  assertEquals([world.a.calls.length, world.b.calls.length], [4, 4]);
});

Deno.test("the only target's short Retry-After is waited out, and a long one is told", async () => {
  await using world = await startWorld();
  world.a.queue({ status: 429, headers: { "retry-after": "4" } });
  const waiting = world.route(ONLY_A);
  await until(() => world.clock.hasTimer(4_000));
  world.clock.advance(4_000);
  assertTrace((await waiting).metadata, [
    "primary_selected a",
    "attempt_failed a",
    "retry_started a",
  ]);

  world.a.queue({ status: 429, headers: { "retry-after": "90" } });
  const { error, metadata } = await world.route(ONLY_A);
  assertStringIncludes(error.message, "Retry in 90 s");
  assertEquals([metadata.retry_after_ms, metadata.policy_verdict.allowed], [90_000, true]);
});

Deno.test("the breaker opens, lets one probe through, and closes on its success", async () => {
  await using world = await startWorld({ routing: { breaker: { failures: 3 } } });
  world.a.set({ status: 503 });
  assertEquals(await world.servers(5), "bbbbb");
  assertEquals([world.a.calls.length, (await statusOfA(world)).breaker.state], [3, "open"]);
  world.clock.advance(30_000);
  assertEquals(await world.servers(2), "bb");
  assertEquals([world.a.calls.length, (await statusOfA(world)).breaker.state], [4, "open"]);

  world.clock.advance(30_000);
  world.a.set({ hold: "headers" });
  const probe = world.route();
  await until(() => world.a.calls.length === 5);
  assertEquals([await world.servers(2), (await statusOfA(world)).health], ["bb", "failing"]);
  world.a.release();
  assertEquals((await probe).metadata.provider, "a");
  assertEquals((await world.get("/api/health")).status, "healthy");
});

Deno.test("one failing model does not take its provider's others with it", async () => {
  await using world = await startWorld({
    providers: { a: TWO_MODELS },
    combo: { targets: ["a/m", "a/other"] },
    routing: { breaker: { failures: 2 } },
  });
  for (const status of [500, 404, 429]) {
    world.a.set(({ model }) =>
      model === "m" ? { status, headers: status === 429 ? { "retry-after": "60" } : {} } : {}
    );
    assertEquals(await world.servers(2, ONLY_A), "--");
    const before = world.a.calls.length;
    assertEquals(await world.servers(2), "aa");
    assertEquals(world.a.calls.slice(before).map(({ model }) => model), ["other", "other"]);
    await reset(world);
  }
});

Deno.test("a cancel closes the socket, with no fallback or penalty, and is billed", async () => {
  await using world = await startWorld({ routing: { breaker: { failures: 1 } } });
  for (const hold of ["headers", "first-token", "mid-stream"]) {
    world.a.queue({ hold });
    const frames = await world.open();
    const taskId = (await frames.next()).value.params.task.id;
    const call = await world.a.nextCall();
    if (hold === "mid-stream") await frames.next();
    await world.server.rpc("tasks/cancel", { taskId });
    assertEquals((await readAll(frames)).state, "cancelled");
    await until(() => call.closed);
    const { metadata } = (await world.get(`/api/a2a/tasks/${taskId}`)).task;
    assertTrace(metadata, ["primary_selected a", "attempt_cancelled a"]);
    assertGreater(metadata.cost_envelope.actual, 0);
    assert(metadata.cost_envelope.actual_is_estimate);
  }
  assertEquals([world.b.calls.length, (await world.get("/api/health")).status], [0, "healthy"]);
});

Deno.test("a cancel ends a wait for a cooling target", async () => {
  await using world = await startWorld();
  world.a.queue({ status: 429, headers: { "retry-after": "4" } });
  const frames = await world.open(ONLY_A);
  const taskId = (await frames.next()).value.params.task.id;
  await until(() => world.clock.hasTimer(4_000));
  await world.server.rpc("tasks/cancel", { taskId });
  assertEquals([(await readAll(frames)).state, world.a.calls.length], ["cancelled", 1]);
});

Deno.test("text that arrives a byte at a time reaches the caller whole", async () => {
  await using world = await startWorld();
  const text = "olá 北京 🌍\u2028";
  const event = JSON.stringify({ choices: [{ delta: { content: text }, finish_reason: "stop" }] });
  for (const gap of ["\n\n", "\r\n\r\n"]) {
    const bytes = new TextEncoder().encode(`data: ${event}${gap}data: [DONE]${gap}`);
    world.a.queue({ raw: [...bytes].map((byte) => Uint8Array.of(byte)) });
    assertEquals((await world.stream()).text, text);
  }
});

Deno.test("a broken target is called again only when no other is left, within a bound", async () => {
  await using world = await startWorld({ routing: { retries: 5, maxAttempts: 3 } });
  for (const fake of [world.a, world.b]) fake.set({ status: 500 });
  const { error, metadata } = await world.route();
  assertStringIncludes(error.message, "routing.maxAttempts");
  assertTrace(metadata, [
    ...FAILED_OVER,
    "fallback_needed b",
    "fallback_selected a",
    "attempt_failed a",
  ]);
});

Deno.test("a target that timed out is not called again", async () => {
  await using world = await startWorld({ timeouts: { totalMs: 9_000 } });
  world.a.set({ hold: "headers" });
  const request = world.route(ONLY_A);
  await world.a.nextCall();
  world.clock.advance(9_000);
  assertTrace((await request).metadata, ["primary_selected a", "attempt_failed a"]);
});

Deno.test("after an overflow only a larger window is tried", async () => {
  const providers = {
    a: { contextWindow: 8_000 },
    b: { contextWindow: 8_000 },
    c: { contextWindow: 9_000 },
  };
  await using world = await startWorld({ providers });
  world.a.set({ status: 400, message: "prompt is too long" });
  assertEquals(await world.servers(1), "c");
});

Deno.test("a filtered prompt fails over only when the operator opts in", async () => {
  for (const [failOverOnContentFilter, finish] of [[false, "content_filter"], [true, "stop"]]) {
    await using world = await startWorld({ routing: { failOverOnContentFilter } });
    world.a.set({ text: "", finish: "filter" });
    assertEquals((await world.route()).metadata.finish_reason, finish);
  }
});

Deno.test("with the budget spent, free A's failure does not reach a priced or unpriced B", async () => {
  const providers = { a: { price: FREE }, b: {}, c: { price: undefined } };
  await using world = await startWorld({ providers });
  const spent = await world.withKey({ budget: { usd: 0.002, period: "day" } });
  world.b.queue({ usage: { input: 0, output: 1_000 } });
  assertEquals(await spent.servers(1, { model: "b/m" }), "b");
  assertEquals(await spent.servers(1), "a");
  world.a.set({ status: 500 });
  assertEquals(await spent.servers(1) + await world.servers(1, { combo: "all", budget: 0 }), "--");
  assertEquals([world.b.calls.length, world.c.calls.length], [1, 0]);
});
