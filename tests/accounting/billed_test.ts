// Budgets as a provider's own bill shows them.
import {
  assert,
  assertEquals,
  assertGreater,
  assertGreaterOrEqual,
  assertLess,
  assertLessOrEqual,
  assertMatch,
} from "@std/assert";
import { z } from "zod";
import { frame } from "../../src/demo/wire.ts";
import { ManualClock } from "../support/clock.ts";
import { startProcess } from "../support/process.ts";
import { startProvider } from "../support/provider.ts";
import { ask, startServer } from "../support/server.ts";
import { until } from "../support/until.ts";
import { assertAtRest, daily, ENV, ledgerOf, newKey, usageOf } from "./agent.ts";
import { capOf, NEVER, startBilling, words } from "./billing_provider.ts";

const DEAR = { price: { input: 15, output: 75 } };
const BOTH = { combos: { both: { targets: ["a/m", "b/m"] } } };

function serve(providers, more = {}, options = {}) {
  const entries = Object.entries(providers).map(([id, provider]) => [id, provider.entry()]);
  const config = { providers: Object.fromEntries(entries), ...more };
  return startServer({ env: ENV, config, ...options });
}

/** Both give the answer's text and the task's metadata. */
const MODES = {
  async blocking(client, metadata, prompt = "Hi") {
    const { result, error } = (await client.send(prompt, metadata)).body;
    return { text: result?.artifacts[0]?.content, metadata: (result ?? error.data).metadata };
  },
  async streamed(client, metadata, prompt = "Hi") {
    const frames = await Array.fromAsync(
      await client.stream("message/stream", ask(prompt, metadata)),
    );
    const text = frames.map(({ params }) => params?.chunk?.content ?? "").join("");
    return { text, metadata: frames.at(-1).params?.metadata };
  },
};
const { blocking, streamed } = MODES;

/** Sends a blocking request, and cancels its task once it has reached the provider. */
async function cancel(server, client, provider) {
  const calls = provider.calls.length;
  let ended = false;
  const reply = client.send("Hi").finally(() => ended = true);
  await until(() => ended || provider.calls.length > calls);
  for (const { id } of await runningTasks(server)) await client.rpc("tasks/cancel", { taskId: id });
  await reply;
}

async function runningTasks(server) {
  const { tasks } = (await server.get("/api/a2a/tasks")).body;
  return tasks.filter(({ state }) => state === "working" || state === "submitted");
}

Deno.test("15 canceled unstreamed calls cost no more than the key's budget", async () => {
  await using a = await startBilling({}, { tokens: 1_900, gate: NEVER });
  await using server = await serve({ a });
  for (const usd of [0.05, 0.5]) {
    const [billBefore, callsBefore] = [a.bill(), a.calls.length];
    const client = await newKey(server, daily(usd));
    for (let round = 0; round < 15; round++) await cancel(server, client, a);
    await assertAtRest(client, a.calls.length - callsBefore);
    const { spent } = (await usageOf(client)).budget;
    assert(a.calls.every(({ stream }) => !stream));
    assertGreater(a.bill(), billBefore);
    assertLessOrEqual(a.bill() - billBefore, spent);
    assertLessOrEqual(spent, usd);
  }
});

Deno.test("with no budget, a canceled call's estimate still covers its bill", async () => {
  const clock = new ManualClock();
  await using a = await startBilling();
  await using server = await serve({ a }, {}, { clock });
  a.set({ tokens: 9_000, gate: () => (clock.advance(20_000), NEVER) });
  await cancel(server, server, a);
  const [{ cost, estimated }] = await ledgerOf(server, 1);
  assert(estimated);
  assertGreaterOrEqual(cost, a.bill());
  assertLess(cost, 3 * a.bill());
});

Deno.test("hedged sends stay within a key's budget, losers included", async () => {
  await using a = await startBilling({ reasoning: true }, { thoughts: 2_000, gate: NEVER });
  await using b = await startBilling({}, { tokens: 300 });
  const combos = { both: { targets: ["a/m", "b/m"], hedgeAfterMs: 1 } };
  await using server = await serve({ a, b }, { combos, timeouts: { totalMs: 1_000 } });
  const client = await newKey(server, daily(0.2));
  let answered = 0;
  while ((await blocking(client, { combo: "both" })).text) answered++;
  assertGreater(answered, 3);
  assertGreater(a.calls.length, 1);
  assertLessOrEqual(a.bill() + b.bill(), 0.2);
});

Deno.test("a skill that routes five times has one budget", async () => {
  await using a = await startBilling({ price: { input: 1, output: 10 } }, { tokens: 80 });
  const fiveTimes = {
    id: "five",
    name: "Five",
    description: "Asks five times.",
    tags: [],
    examples: [],
    input: z.object({}),
    output: z.object({}),
    async run({ messages }, context) {
      for (let time = 0; time < 5; time++) {
        await context.router.ask({ messages }, context).catch(() => {});
      }
      return { artifacts: [], metadata: {} };
    },
  };
  await using server = await serve({ a }, {}, { skills: [fiveTimes] });
  await server.send("Hi", { budget: 0.001 }, "five");
  assertGreater(a.bill(), 0);
  assertLessOrEqual(a.bill(), 0.001);
});

Deno.test("reasoning that no cap bounds is reserved, or the model is skipped", async () => {
  await using a = await startBilling({}, { thoughts: 8_000, outsideCap: true });
  const { baseUrl, models } = a.entry();
  const providers = {
    xai: { baseUrl, apiKeys: ["key-for-tests"], models: { "grok-4": models.m } },
    reseller: {
      baseUrl,
      models: {
        "x-ai/Grok-9": models.m,
        "grok-8": { ...models.m, extends: "m" },
        alias: { ...models.m, extends: "grok-4" },
      },
    },
  };
  await using server = await serve({}, { providers });
  const model = "xai/grok-4";
  for (const name of [model, "reseller/x-ai/Grok-9", "reseller/grok-8", "reseller/alias"]) {
    const { metadata } = await blocking(server, { model: name, budget: 0.01 });
    assertMatch(metadata.policy_verdict.reason, /its reasoning, which no cap limits, may cost/);
  }
  assertEquals(a.bill(), 0);
  assertEquals((await blocking(await newKey(server, daily(5)), { model })).text, words(5));
});

for (const [mode, send] of Object.entries(MODES)) {
  Deno.test(`20 ${mode} calls with no cap run side by side on a $5 key`, async () => {
    for (const facts of [{}, DEAR, { ...DEAR, reasoning: true }, { ...DEAR, writesOn: true }]) {
      await using a = await startBilling(facts);
      const allArrived = until(() => a.calls.length === 20);
      a.set({ tokens: 1_500, gate: allArrived });
      await using server = await serve({ a });
      const client = await newKey(server, daily(5));
      const answers = await Promise.all(Array.from({ length: 20 }, () => send(client)));
      assertEquals(answers.filter(({ text }) => text === words(1_500)).length, 20);
      await assertAtRest(client, 20);
      assertEquals((await usageOf(client)).budget.spent, a.bill());
    }
  });

  Deno.test(`a long ${mode} answer comes whole when the money is there`, async () => {
    await using a = await startBilling(DEAR, { tokens: 12_000 });
    await using server = await serve({ a });
    for (const [client, budget] of [[await newKey(server, daily(5))], [server, 1]]) {
      const { text, metadata } = await send(client, { budget });
      assertEquals([text.length, metadata.truncated], [words(12_000).length, false]);
    }
    assertEquals((await usageOf(server)).totals.cost, a.bill());
  });

  Deno.test(`a ${mode} answer that the budget cuts says so`, async () => {
    await using a = await startBilling({}, { tokens: 60_000 });
    await using server = await serve({ a });
    for (const [client, budget] of [[await newKey(server, daily(0.3))], [server, 0.3]]) {
      const before = a.bill();
      const { metadata } = await send(client, { budget });
      assert(metadata.truncated);
      assertMatch(metadata.routing_explanation, /budget cut the answer/);
      // A stream leaves a third of a small key for its other calls.
      assertGreater(a.bill() - before, mode === "streamed" && !budget ? 0.19 : 0.29);
      assertLessOrEqual(a.bill() - before, 0.3 + 1e-12);
    }
  });

  Deno.test(`a $0.05 budget breaks no ${mode} call on servers that limit the cap`, async () => {
    const groq = (cap) =>
      cap > 8_000 && {
        status: 413,
        message: `Request too large on tokens per minute (TPM): Limit 8000, Requested ${cap}`,
      };
    const fireworks = (cap, { stream }) =>
      cap > 4_096 && !stream &&
      { status: 400, message: "Requests with max_tokens > 4096 must have stream=true" };
    for (const refuse of [groq, fireworks]) {
      for (const [output, reasoning] of [[0.6, true], [0.9, true], [0.9, false], [4, false]]) {
        const facts = { maxOutputTokens: 65_536, price: { input: 0.15, output }, reasoning };
        await using a = await startBilling(facts, { refuse });
        await using server = await serve({ a });
        assertEquals((await send(server, { budget: 0.05 })).text, words(5));
        if (output === 0.6) assertEquals(a.calls.map(capOf), [undefined]);
        const calls = a.calls.length;
        await send(server, { budget: 0.05 });
        assertEquals(a.calls.length, calls + 1, "a refusal is remembered");
      }
    }
  });

  Deno.test(`a hung ${mode} call leaves money for the fallback`, async () => {
    for (const reasoning of [false, true]) {
      const clock = new ManualClock();
      await using a = await startBilling({ reasoning }, {
        thoughts: reasoning ? 9_000 : 0,
        gate: NEVER,
      });
      await using b = await startBilling({}, { tokens: 1_500 });
      await using server = await serve({ a, b }, BOTH, { clock });
      const reply = send(server, { combo: "both", budget: 0.05 });
      await a.nextCall();
      clock.advance(120_000);
      assertEquals((await reply).text, words(1_500));
      assertLessOrEqual(a.bill() + b.bill(), 0.05);
    }
  });

  Deno.test(`after kill -9 in a ${mode} call with no cap, a $5 key keeps 90%`, async () => {
    const facts = [{ ...DEAR, reasoning: true }, {}];
    for (const [index, id] of ["m", "grok-4"].entries()) {
      await using a = await startBilling(facts[index], { thoughts: 200, gate: NEVER });
      const entry = a.entry();
      const providers = { a: { ...entry, models: { [id]: entry.models.m } } };
      const options = { env: ENV, config: { providers } };
      await using first = await startProcess(options);
      const before = await newKey(first, daily(5));
      const lost = send(before).catch(() => {});
      await a.nextCall();
      await first.kill();
      await lost;

      await using second = await startServer({ ...options, dataDir: first.dataDir });
      const [{ outcome, estimated, cost }] = await assertAtRest(second.as(before.key), 1);
      assertEquals([outcome, estimated], ["interrupted", true]);
      assertGreaterOrEqual(cost, a.bill());
      assertLessOrEqual(cost, 0.5);
    }
  });
}

Deno.test("a fallback in reserve does not cut an answer that the budget pays for", async () => {
  await using a = await startBilling({}, { tokens: 3_000 });
  await using b = await startBilling();
  await using server = await serve({ a, b }, BOTH);
  for (const send of [blocking, streamed]) {
    assertEquals((await send(server, { combo: "both", budget: 0.05 })).text, words(3_000));
  }
});

Deno.test("a capped call waits its turn for held money, and is not cut", async () => {
  const first = Promise.withResolvers();
  await using a = await startBilling({}, { gate: first.promise });
  await using server = await serve({ a });
  const client = await newKey(server, daily(0.1));
  const holder = blocking(client, { max_tokens: 6_500 });
  await a.nextCall();
  a.set({ tokens: 900 });
  const waiting = blocking(client, { max_tokens: 1_000 });
  await until(async () => (await runningTasks(server)).length === 2);
  await usageOf(client);
  assertEquals(a.calls.length, 1);
  first.resolve();
  assertEquals([(await holder).text, (await waiting).text], [words(5), words(900)]);
  assertEquals(a.calls.map(capOf), [6_500, 1_000]);
});

Deno.test("a stream that we hang up on is charged all that the provider went on to bill", async () => {
  const cases = [[{}, { tokens: 4_000 }], [{ reasoning: true }, { thoughts: 15_000, tokens: 900 }]];
  for (const [facts, behaviour] of cases) {
    await using a = await startBilling(facts, { ...behaviour, stallAfter: 100 });
    await using server = await serve({ a });
    const client = await newKey(server, daily(5));
    for await (const { params } of await client.stream("message/stream", ask("Hi"))) {
      if (params?.chunk) break;
    }
    const [{ cost }] = await assertAtRest(client, 1);
    assertGreaterOrEqual(cost, a.bill());
    assertLess(cost, 0.5);
  }
});

Deno.test("a tool call that breaks off is charged for its arguments so far", async () => {
  const piece = (index, fn) => frame({ choices: [{ delta: { tool_calls: [{ index, ...fn }] } }] });
  await using a = await startProvider();
  a.set({
    raw: [
      piece(0, { id: "1", function: { name: "save", arguments: '{"text": "' } }),
      piece(0, { function: { arguments: words(9_000) } }),
    ],
  });
  const config = { providers: { a: a.entry(DEAR) }, routing: { maxAttempts: 1 } };
  await using server = await startServer({ env: ENV, config });
  await streamed(server, { tools: [{ type: "function", function: { name: "save" } }] });
  assertGreater((await ledgerOf(server, 1))[0].tokens.output, 9_000);
});

Deno.test("provider_options count toward the prompt", async () => {
  await using a = await startBilling();
  await using server = await serve({ a });
  const provider_options = { a: { guide: "7".repeat(15_000) } };
  const { metadata } = await blocking(server, { budget: 0.02, provider_options });
  assertEquals([metadata.policy_verdict.allowed, a.calls.length], [false, 0]);
});

Deno.test("a 200 KB prompt fits a budget of twice its cost", async () => {
  await using a = await startBilling();
  await using server = await serve({ a });
  const prompt = "The router picks a model, and then it reports what that has cost. ".repeat(3_030);
  assertEquals((await blocking(server, { budget: 0.31 }, prompt)).text, words(5));
  assertGreater(a.bill(), 0.15);
});

Deno.test("thinking that a caller turns on, and that no cap bounds, must fit the budget", async () => {
  await using provider = await startProvider();
  const models = { "qwen-plus": { contextWindow: 1_000_000, price: { input: 0.4, output: 4 } } };
  const providers = { alibaba: { baseUrl: provider.url, apiKeys: ["sk-alibaba"], models } };
  await using server = await startServer({ env: ENV, config: { providers } });
  const model = "alibaba/qwen-plus";
  const calls = [];
  for (const [budget, enable_thinking] of [[0.01, false], [0.01, true], [1, true]]) {
    const client = await newKey(server, daily(budget));
    const before = provider.calls.length;
    await client.send("Hi", { model, provider_options: { alibaba: { enable_thinking } } });
    const messages = [{ role: "user", content: "Hi" }];
    await client.post("/v1/chat/completions", { model, messages, enable_thinking });
    calls.push(provider.calls.length - before);
  }
  assertEquals(calls, [2, 0, 2]);
});
