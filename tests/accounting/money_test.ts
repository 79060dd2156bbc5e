import { assert, assertEquals, assertGreater, assertLessOrEqual, assertMatch } from "@std/assert";
import { z } from "zod";
import { ManualClock } from "../support/clock.ts";
import { startProcess } from "../support/process.ts";
import { startProvider } from "../support/provider.ts";
import { ask, startServer } from "../support/server.ts";
import { until } from "../support/until.ts";
import { assertAtRest, daily, ENV, ledgerOf, newKey, PRICED, usageOf } from "./agent.ts";

const serve = (providers, more = {}, options = {}) =>
  startServer({ env: ENV, config: { providers, ...more }, ...options });

const streamed = async (client, metadata) =>
  (await Array.fromAsync(await client.stream("message/stream", ask("Hi", metadata)))).at(-1);

Deno.test("a budget for 3 worst-case calls holds when 20 arrive at once", async () => {
  // "Hi" is bounded at 43 tokens, so the worst case is $0.010043.
  await using a = await startProvider({ hold: "headers", usage: { input: 43, output: 1_000 } });
  await using server = await serve({ a: a.entry(PRICED) }, { routing: { maxWaitMs: 0 } });
  const client = await newKey(server, daily(0.030129));
  let refused = 0;
  const replies = Array.from({ length: 20 }, async () => {
    const { body } = await client.send("Hi");
    if (body.result?.task.state !== "completed") refused++;
  });
  await until(() => refused + a.calls.length === 20);
  assertEquals(a.calls.map(({ body }) => body.max_tokens), [1_000, 1_000, 1_000]);
  assertEquals((await usageOf(client)).budget.reserved, 0.030129);
  a.release();
  await Promise.all(replies);
  await assertAtRest(client, 3);
  assertEquals([refused, (await usageOf(client)).budget.spent], [17, 0.030129]);
});

Deno.test("a task's budget becomes the cap that the provider is sent", async () => {
  await using a = await startProvider({ finish: "length", usage: { input: 43, output: 200 } });
  await using server = await serve({ a: a.entry(PRICED) });
  const { metadata } = (await server.send("Hi", { budget: 0.002043 })).body.result;
  assertEquals(a.calls[0].body.max_tokens, 200);
  assertEquals([metadata.cost_envelope.actual, metadata.truncated], [0.002043, true]);
  const { body } = await server.send("Hi", { budget: 0.0001 });
  assertMatch(JSON.stringify(body), /the task's budget leaves \$0\.0001/);
  assertEquals(a.calls.length, 1);
});

Deno.test("after a cancel, a disconnect, a timeout and a lost socket, the books agree", async () => {
  const clock = new ManualClock();
  await using a = await startProvider({ hold: "mid-stream", chunks: ["Some words", " more"] });
  const settings = { timeouts: { idleMs: 7_000 }, routing: { retries: 0 } };
  await using server = await serve({ a: a.entry(PRICED) }, settings, { clock });
  const client = await newKey(server, daily(1));
  const startAnswer = async (options) => {
    const frames = await client.stream("message/stream", ask("Hi"), options);
    for (;;) {
      const { params } = (await frames.next()).value;
      if (params.chunk?.content) return { frames, taskId: params.task.id };
    }
  };

  const cancelled = await startAnswer();
  await client.rpc("tasks/cancel", { taskId: cancelled.taskId });
  await Array.fromAsync(cancelled.frames);
  await assertAtRest(client, 1);

  const connection = new AbortController();
  await startAnswer({ signal: connection.signal });
  connection.abort();
  await assertAtRest(client, 2);

  const silent = await startAnswer();
  clock.advance(7_000);
  await Array.fromAsync(silent.frames);
  await assertAtRest(client, 3);

  a.set({ chunks: ["Some words"], drop: true });
  await streamed(client);
  const attempts = await assertAtRest(client, 4);
  assertEquals(attempts.map(({ outcome }) => outcome), ["aborted", "aborted", "broken", "broken"]);
  assert(attempts.every(({ estimated, cost, tokens }) => estimated && cost > 0 && tokens.output));
});

Deno.test("a skill that throws while its call runs leaves nothing reserved", async () => {
  await using a = await startProvider({ hold: "headers" });
  const faulty = {
    id: "faulty",
    name: "Faulty",
    description: "Throws.",
    tags: [],
    examples: [],
    input: z.object({}),
    output: z.object({}),
    async run({ messages }, context) {
      context.router.ask({ messages }, context).catch(() => {});
      await a.nextCall();
      throw new Error("a bug");
    },
  };
  await using server = await serve({ a: a.entry(PRICED) }, {}, { skills: [faulty] });
  const client = await newKey(server, daily(1));
  assert((await client.send("Hi", {}, "faulty")).body.error);
  a.release();
  await assertAtRest(client, 1);
});

Deno.test("after kill -9, the open call is a marked estimate and nothing is reserved", async () => {
  await using a = await startProvider();
  const options = { env: ENV, config: { providers: { a: a.entry(PRICED) } } };
  await using first = await startProcess(options);
  const before = await newKey(first, daily(1));
  await before.send("Hi");
  a.set({ hold: "headers" });
  const lost = before.send("Hi").catch(() => {});
  await until(() => a.calls.length === 2);
  await first.kill();
  await lost;

  await using second = await startServer({ ...options, dataDir: first.dataDir });
  const attempts = await assertAtRest(second.as(before.key), 2);
  assertEquals(
    attempts.map(({ outcome, cost, estimated }) => [outcome, cost, estimated]),
    [["ok", 0.00006, false], ["interrupted", 0.010043, true]],
  );
});

Deno.test("with the budget spent and free A down, a priced or unpriced B is not called", async () => {
  await using a = await startProvider({ status: 500 });
  await using b = await startProvider({ usage: { input: 43, output: 1_000 } });
  await using server = await serve(
    {
      a: a.entry({ price: { input: 0, output: 0 } }),
      priced: b.entry(PRICED),
      unpriced: b.entry(),
    },
    { combos: { all: { targets: ["a/m", "priced/m", "unpriced/m"] } }, routing: { retries: 0 } },
  );
  const client = await newKey(server, daily(0.010043));
  await client.send("Hi", { model: "priced/m" });
  assertEquals((await usageOf(client)).budget.remaining, 0);
  for (const [caller, budget] of [[client, undefined], [server, 0]]) {
    assert((await caller.send("Hi", { combo: "all", budget })).body.error);
  }
  assertEquals([a.calls.length, b.calls.length], [2, 1]);
  a.set({});
  assertEquals((await client.send("Hi", { combo: "all" })).body.result.task.state, "completed");
});

Deno.test("a count of zero that cannot be true is estimated, and not free", async () => {
  const choices = [{ message: { content: "Hello" }, finish_reason: "stop" }];
  const usage = { prompt_tokens: 0, completion_tokens: 0, total_tokens: 0 };
  await using a = await startProvider();
  await using server = await serve({ a: a.entry(PRICED) });
  a.queue({ body: { choices, usage } }, { body: { choices } });
  const cost = async () => (await server.send("Hi")).body.result.metadata.cost_envelope;
  const [zeros, absent] = [await cost(), await cost()];
  assertEquals(zeros, absent);
  assert(zeros.actual > 0 && zeros.actual_is_estimate);

  const content = "word ".repeat(500);
  for (const counted of ["prompt_tokens", "completion_tokens"]) {
    const long = [{ message: { content }, finish_reason: "stop" }];
    a.queue({ body: { choices: long, usage: { ...usage, [counted]: 500 } } });
    const { total_tokens, estimated } = (await server.send(content)).body.result.metadata.usage;
    assert(estimated && total_tokens > 900, counted);
  }
});

Deno.test("a budget on the message holds, whatever else the request carries", async () => {
  await using a = await startProvider();
  await using server = await serve({ a: a.entry(PRICED) });
  const metadata = { budget: 0 };
  const message = { messageId: "m", role: "user", parts: [{ kind: "text", text: "Hi" }], metadata };
  const requests = [
    { message, metadata: { budget: null } },
    { message, skill: "smart-routing" },
    { messages: [{ content: "Hi", metadata }], metadata: { model: "auto" } },
  ];
  for (const params of requests) {
    const { result, error } = (await server.rpc("message/send", params)).body;
    assertEquals((result ?? error.data).metadata.policy_verdict.allowed, false);
  }
  assertEquals(a.calls.length, 0);
});

Deno.test("usage after or on the finish chunk is exact; absent or cut, an estimate", async () => {
  const event = (data) => `data: ${JSON.stringify(data)}\n\n`;
  const usage = { prompt_tokens: 700, completion_tokens: 30, total_tokens: 730 };
  const text = event({ choices: [{ index: 0, delta: { content: "Hello" } }] });
  const finish = { choices: [{ index: 0, delta: {}, finish_reason: "stop" }] };
  const after = event({ choices: [], usage });
  const done = "data: [DONE]\n\n";
  await using a = await startProvider();
  await using server = await serve({ a: a.entry(PRICED) });
  a.queue(
    { raw: [text, event(finish), after, done] },
    { raw: [text, event({ ...finish, usage }), done] },
    { raw: [text, event(finish), done] },
    { raw: [text, event(finish), after.slice(0, 45)], drop: true },
  );
  for (let call = 0; call < 4; call++) await streamed(server);
  assertEquals(
    (await ledgerOf(server, 4)).map(({ cost, estimated }) => [cost, estimated]),
    [[0.001, false], [0.001, false], [0.000026, true], [0.000026, true]],
  );
  const { totals } = await usageOf(server);
  assertEquals([totals.cost, totals.estimatedCost, totals.estimatedRequests], [
    0.002052,
    5.2e-5,
    2,
  ]);
});

Deno.test("Anthropic's cache writes come to $0.054399, streamed or not", async () => {
  const usage = { input: 3, cacheWrite: 12_304, output: 550 };
  await using a = await startProvider({ protocol: "anthropic", usage });
  const price = { input: 3, cacheWrite: 3.75, output: 15 };
  await using server = await serve({ a: a.entry({ price }) });
  const { metadata } = (await server.send("Hi")).body.result;
  assertEquals(metadata.cost_envelope.actual, 0.054399);
  assertEquals((await streamed(server)).params.metadata.cost_envelope.actual, 0.054399);
  assertEquals((await ledgerOf(server, 2)).map(({ cost }) => cost), [0.054399, 0.054399]);
});

Deno.test("Gemini's thought tokens are billed as output", async () => {
  const body = {
    candidates: [{ content: { role: "model", parts: [{ text: "Hello" }] }, finishReason: "STOP" }],
    usageMetadata: { promptTokenCount: 10, candidatesTokenCount: 150, thoughtsTokenCount: 8_000 },
  };
  await using a = await startProvider({ protocol: "gemini", body });
  await using server = await serve({ a: a.entry(PRICED) });
  await server.send("Hi");
  const [{ tokens, cost }] = await ledgerOf(server, 1);
  assertEquals([tokens.output, tokens.reasoning, cost], [8_150, 8_000, 0.08151]);
});

Deno.test("a hedge's loser is billed too, within the task's budget", async () => {
  await using a = await startProvider({ hold: "headers" });
  await using b = await startProvider();
  const clock = new ManualClock();
  await using server = await serve(
    { a: a.entry(PRICED), b: b.entry(PRICED) },
    { combos: { both: { targets: ["a/m", "b/m"], hedgeAfterMs: 321 } } },
    { clock },
  );
  const reply = server.send("Hi", { combo: "both", budget: 0.015 });
  await until(() => a.calls.length === 1 && clock.hasTimer(321));
  clock.advance(321);
  const { actual } = (await reply).body.result.metadata.cost_envelope;
  assertLessOrEqual(a.calls[0].body.max_tokens + b.calls[0].body.max_tokens, 1_500);
  assertGreater(actual, 0.00006);
  assertEquals((await usageOf(server)).totals.cost, actual);
});
