// Calls that are canceled, break or outlive the server, at providers that stop and that write on.
import { assert, assertEquals, assertGreater, assertLess, assertLessOrEqual } from "@std/assert";
import { frame } from "../../src/demo/wire.ts";
import { resolveConfig } from "../../src/config/mod.ts";
import { Secrets } from "../../src/core/mod.ts";
import { ManualClock } from "../support/clock.ts";
import { startProcess } from "../support/process.ts";
import { ask, startServer } from "../support/server.ts";
import { until } from "../support/until.ts";
import { assertAtRest, daily, ENV, newKey } from "./agent.ts";
import { NEVER, startBilling } from "./billing_provider.ts";
import { failure, keyed, openBooks, plan } from "./support.ts";
import { ALL, send } from "./ways.ts";

const WRITES_ON = { writesOn: true };
const ENDLESS = { tokens: 64_000 };
const STREAM = { way: "1.0", stream: true };

const serve = (a, more = {}) =>
  startServer({ env: ENV, config: { providers: { a: a.entry() }, ...more } });

Deno.test("a provider is taken to stop only where that is known, or it is a local runtime", () => {
  const [near, far] = ["http://10.0.0.5:8000/v1", "https://llm.example.com/v1"];
  const cases = [
    ["openai", {}, true],
    ["anthropic", {}, true],
    ["deepinfra", {}, true],
    ["azure", { baseUrl: "https://mine.openai.azure.com" }, true],
    ["second", { extends: "xai" }, true],
    ["vllm", { baseUrl: far }, true],
    ["mine", { baseUrl: near }, false],
    ["mine", { baseUrl: near, stopsOnDisconnect: true }, true],
    ["openai", { baseUrl: near }, false],
    ["groq", { stopsOnDisconnect: true }, true],
    ["groq", {}, false],
    ["groq", { baseUrl: near }, false],
    ["google", {}, false],
    ["openrouter", {}, false],
    ["scaleway", {}, false],
    ["ollama", { baseUrl: "https://ollama.com/v1" }, false],
    ["openai", { baseUrl: far }, false],
    ["mine", { baseUrl: far }, false],
    ["mine", { baseUrl: near, gateway: true }, false],
    ["mine", { baseUrl: near, stopsOnDisconnect: false }, false],
  ];
  for (const [name, entry, expected] of cases) {
    const providers = { [name]: { apiKeys: ["key-for-tests"], ...entry } };
    const [provider] = resolveConfig({ providers }, {}, new Secrets()).providers;
    assertEquals([name, entry, provider.stopsOnDisconnect], [name, entry, expected]);
  }
});

Deno.test("cancels never pass a budget where the provider writes on, by any way", async () => {
  await using a = await startBilling(WRITES_ON, { ...ENDLESS, gate: NEVER });
  await using server = await serve(a);
  for (const [usd, most] of [[5, 5 / 12], [1, 1 / 4]]) {
    const [client, billBefore, callsBefore] = [
      await newKey(server, daily(usd)),
      a.bill(),
      a.calls.length,
    ];
    for (const [round, how] of ALL.filter(({ stream }) => stream).entries()) {
      const hangUp = new AbortController();
      const reply = send(client, { ...how, cap: 5_000, signal: hangUp.signal }).catch(() => {});
      await until(() => a.calls.length > callsBefore + round);
      const { tasks } = (await server.get("/api/a2a/tasks")).body;
      for (const { id } of tasks) await client.rpc("tasks/cancel", { taskId: id });
      hangUp.abort();
      await reply;
      const rows = await assertAtRest(client, round + 1);
      assertLessOrEqual(a.bill() - billBefore, rows.reduce((sum, { cost }) => sum + cost, 1e-9));
      assertLessOrEqual(rows.at(-1).cost, most + 1e-9);
    }
  }
});

Deno.test("after kill -9, a key has paid for all that was written on, and keeps 90%", async () => {
  for (const stream of [true, false]) {
    await using a = await startBilling(WRITES_ON, { ...ENDLESS, gate: NEVER });
    const options = { env: ENV, config: { providers: { a: a.entry() } } };
    await using first = await startProcess(options);
    const before = await newKey(first, daily(5));
    const lost = send(before, { way: "chat", stream }).catch(() => {});
    await a.nextCall();
    await first.kill();
    await lost;

    await using second = await startServer({ ...options, dataDir: first.dataDir });
    const [{ cost }] = await assertAtRest(second.as(before.key), 1);
    assertLessOrEqual(a.bill(), cost);
    assertLessOrEqual(cost, 0.5);
  }
});

Deno.test("a call that hangs and writes on leaves a task money for its fallback", async () => {
  for (const how of ALL) {
    const clock = new ManualClock();
    await using a = await startBilling(WRITES_ON, { ...ENDLESS, gate: NEVER });
    await using b = await startBilling({}, { tokens: 1_500, lastWord: true });
    const providers = { a: a.entry(), b: b.entry() };
    const config = { providers, combos: { both: { targets: ["a/m", "b/m"] } } };
    await using server = await startServer({ env: ENV, config, clock });
    const reply = send(server, { ...how, model: "both", budget: 0.05 });
    await a.nextCall();
    clock.advance(120_000);
    assertEquals([how, (await reply).includes("word last ")], [how, true]);
    assertLessOrEqual(a.bill() + b.bill(), 0.05);
  }
});

Deno.test("a cheap call that breaks leaves enough for a dearer fallback", async () => {
  const price = { input: 0.1, output: 1 };
  await using a = await startBilling({ ...WRITES_ON, price }, { ...ENDLESS, breakAfter: 0 });
  await using b = await startBilling({}, { tokens: 1_500, lastWord: true });
  await using server = await serve(a, {
    providers: { a: a.entry(), b: b.entry() },
    combos: { both: { targets: ["a/m", "b/m"] } },
  });
  assert((await send(server, { ...STREAM, model: "both", budget: 0.05 })).includes("word last "));
  assertLessOrEqual(a.bill() + b.bill(), 0.05);
});

Deno.test("a provider that ends its stream with an error has stopped", async () => {
  await using a = await startBilling(WRITES_ON);
  await using server = await serve(a, { routing: { retries: 0 } });
  for (const [ending, most] of [["failAfter", 0.02], ["breakAfter", 0.42]]) {
    a.set({ ...ENDLESS, [ending]: 300 });
    const [client, before] = [await newKey(server, daily(5)), a.bill()];
    await send(client, STREAM);
    const [{ cost }] = await assertAtRest(client, 1);
    assertLessOrEqual(a.bill() - before, cost);
    assertLess(cost, most);
  }
});

Deno.test("a call that a proxy gives up on is charged, and one that it turns away is not", async () => {
  const cases = [[502, 100], [504, 60], [520, 100], [524, 100], [504, 0], [503, 100]];
  for (const [proxyStatus, seconds] of cases) {
    const clock = new ManualClock();
    const gate = () => clock.advance(seconds * 1_000);
    await using a = await startBilling(WRITES_ON, { ...ENDLESS, gate, proxyStatus });
    const config = { providers: { a: a.entry() }, routing: { retries: 0, maxWaitMs: 0 } };
    await using server = await startServer({ env: ENV, config, clock });
    const client = await newKey(server, daily(5));
    await send(client, { way: "1.0" });
    const [{ cost }] = await assertAtRest(client, 1);
    if (seconds === 0 || proxyStatus === 503) assertEquals(cost, 0);
    else assertLessOrEqual(a.bill(), cost);
  }
});

Deno.test("a cost that was reported along the way is only a floor", async () => {
  const usage = { prompt_tokens: 10, completion_tokens: 1, cost: 0.0001 };
  const raw = [frame({ choices: [{ delta: { content: "So" } }], usage })];
  await using a = await startBilling(WRITES_ON, { refuse: () => ({ raw, drop: true }) });
  await using server = await serve(a);
  const client = await newKey(server, daily(5));
  await send(client, STREAM);
  const [{ cost, estimated }] = await assertAtRest(client, 1);
  assert(estimated);
  assertGreater(cost, 0.4);
});

Deno.test("hidden reasoning is charged though the stream's usage never came", async () => {
  const raw = [frame({ choices: [{ delta: { content: "42" }, finish_reason: "stop" }] })];
  await using a = await startBilling({ reasoning: true }, { refuse: () => ({ raw, drop: true }) });
  await using server = await serve(a);
  const client = await newKey(server, daily(5));
  await send(client, STREAM);
  assertGreater((await assertAtRest(client, 1))[0].tokens.output, 16_000);
});

Deno.test("what a fast model wrote unseen is charged, by a cancel and by a crash", async () => {
  const text = [{ type: "text", text: "Let me see." }];
  for (const [reasoning, hasTools] of [[true, false], [false, true]]) {
    await using books = await openBooks();
    const stream = plan({ maxOutputTokens: 99_000, reasoning, call: { live: true } });
    const prompt = { ...stream.prompt, hasTools };
    const reservation = await books.reserve(keyed("k", 4), { ...stream, prompt });
    // A minute at 1,000 tokens a second, between two pieces of text.
    reservation.hear(text);
    await books.pass(60_000);
    reservation.hear(text);
    const onRecord = async () => (await books.rows("SELECT output_tokens AS n FROM attempts"))[0].n;
    await until(async () => await onRecord() > 60_000);
    const { usage } = reservation.settle(failure("aborted", { billable: true }));
    assertGreater(usage.output, 60_000);
    assertLess(usage.output, 80_000);
  }
});

Deno.test("Grok is streamed where that can stop it, and else charged all that it holds", async () => {
  for (const [writesOn, thoughts, most] of [[false, 8_000, 0.5], [true, 131_072, 2.1]]) {
    await using a = await startBilling({ writesOn }, { thoughts, outsideCap: true, gate: NEVER });
    const { models: { m }, ...entry } = a.entry();
    await using server = await serve(a, {
      providers: { a: { ...entry, models: { "grok-4": m } } },
    });
    const client = await newKey(server, daily(5));
    const reply = client.rpc("message/send", ask("Hi"));
    await a.nextCall();
    const [{ cost: ifCrashed, taskId }] =
      (await client.get("/api/usage/attempts?running=true")).body.attempts;
    await client.rpc("tasks/cancel", { taskId });
    await reply;
    const [{ cost }] = await assertAtRest(client, 1);
    assertEquals(a.calls[0].stream, !writesOn);
    assertLessOrEqual(a.bill(), Math.min(cost, ifCrashed));
    assertLess(Math.max(cost, ifCrashed), most);
  }
});

Deno.test("a small key runs streams side by side", async () => {
  for (const facts of [{}, WRITES_ON]) {
    await using a = await startBilling(facts);
    a.set({ tokens: 1_500, lastWord: true, gate: until(() => a.calls.length === 3) });
    await using server = await serve(a);
    const client = await newKey(server, daily(0.5));
    const replies = await Promise.all([1, 2, 3].map(() => send(client, STREAM)));
    assert(replies.every((reply) => reply.includes("word last ")));
  }
});

Deno.test("a lone long stream on a modest key arrives whole", async () => {
  const cases = [[{}, 0.1, 6_000], [{}, 0.25, 16_000], [WRITES_ON, 0.5, 8_000], [
    WRITES_ON,
    1,
    16_000,
  ]];
  for (const [facts, usd, tokens] of cases) {
    await using a = await startBilling(facts, { tokens, lastWord: true });
    await using server = await serve(a);
    const reply = await send(await newKey(server, daily(usd)), STREAM);
    assertEquals([usd, reply.includes("word last ")], [usd, true]);
  }
});

Deno.test("no more of a task's budget is kept back than its fallback needs", async () => {
  for (const output of [0.6, 0]) {
    await using a = await startBilling(WRITES_ON, { tokens: 3_000, lastWord: true });
    await using b = await startBilling({ price: { input: 0, output } });
    await using server = await serve(a, {
      providers: { a: a.entry(), b: b.entry() },
      combos: { both: { targets: ["a/m", "b/m"] } },
    });
    assert((await send(server, { ...STREAM, model: "both", budget: 0.05 })).includes("word last "));
  }
});
