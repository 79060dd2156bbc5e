import Anthropic from "@anthropic-ai/sdk";
import { assert, assertEquals, assertFalse, assertMatch, assertRejects } from "@std/assert";
import OpenAI from "openai";
import { startBilling } from "../accounting/billing_provider.ts";
import { ManualClock } from "../support/clock.ts";
import { startProvider } from "../support/provider.ts";
import { until } from "../support/until.ts";
import { FRONTS } from "./clients.ts";
import { PRICE } from "./model.ts";
import { BODIES, startFronted } from "./world.ts";

const hello = () => [{ role: "user", content: "Hello" }];

/** What the official client raises on each front, streamed and not. */
async function collectErrors(clients, options = {}) {
  const errors = [];
  for (const [name, front] of Object.entries(FRONTS)) {
    for (const stream of [false, true]) {
      const error = await assertRejects(() => front.turn(clients, hello(), { stream, ...options }));
      const isAnthropic = name === "messages";
      assert(error instanceof (isAnthropic ? Anthropic : OpenAI).APIError, error.stack);
      if (isAnthropic) assertEquals(error.error.type, "error");
      errors.push(error);
    }
  }
  return errors;
}

async function assertStatus(clients, status, options) {
  const errors = await collectErrors(clients, options);
  assertEquals(errors.map((error) => error.status), errors.map(() => status), errors[0].message);
  return errors;
}

Deno.test("a key's permissions, limits and budget, and the switch, bind every front", async () => {
  await using a = await startProvider();
  await using server = await startFronted({ a: a.entry({ price: PRICE }), b: a.entry() });
  await assertStatus(server.clientsFor("wrong"), 401);
  await assertStatus(await server.withKey({ allowedTargets: ["b"] }), 403, { model: "a/m" });
  const [unknown] = await assertStatus(server, 404, { model: "gpt-none" });
  assertEquals([unknown.code, unknown.param], ["model_not_found", "model"]);
  assertMatch(unknown.error.message, /^model: unknown model "gpt-none"/);
  const poor = await server.withKey({ budget: { usd: 0.000001, period: "day" } });
  await assertStatus(poor, 402, { model: "a/m" });
  assertEquals(a.calls.length, 0);

  const slow = await server.withKey({ requestsPerMinute: 1 });
  await FRONTS.chat.turn(slow, hello(), {});
  for (const { headers } of await assertStatus(slow, 429)) {
    assertMatch(headers.get("retry-after"), /^[1-9]\d*$/);
  }
  await server.request("PATCH", "/api/settings", { a2aEnabled: false });
  await assertStatus(server, 503);
  assertEquals((await server.get("/v1/models")).status, 503);
  assertEquals(a.calls.length, 1);
});

Deno.test("a header gives a request its own budget", async () => {
  await using a = await startProvider();
  await using server = await startFronted({ a: a.entry({ price: PRICE }) });
  for (const [path, body] of Object.entries(BODIES)) {
    const statuses = [];
    for (const budget of ["0.05", "5e-2", "0", "0.000001", "cheap", "-1", "", "1e999"]) {
      const headers = { "x-omniroute-budget": budget };
      statuses.push((await server.post(path, body, { headers })).status);
    }
    assertEquals(statuses, [200, 200, 402, 402, 400, 400, 400, 400], path);
  }
});

Deno.test("providers that are all rate-limited give 429, and broken ones a 5xx", async () => {
  await using limited = await startProvider({ status: 429, headers: { "retry-after": "600" } });
  await using badKey = await startProvider({ status: 401 });
  await using server = await startFronted({ a: limited.entry(), b: badKey.entry() });
  for (const { headers } of await assertStatus(server, 429, { model: "a/m" })) {
    assert(Number(headers.get("retry-after")) > 500);
  }
  for (const { status } of await collectErrors(server, { model: "b/m" })) assert(status >= 502);
});

Deno.test("an overflow is reported in each protocol's own words, and nothing is dropped", async () => {
  const message = "The input token count exceeds the maximum number of tokens allowed";
  await using a = await startProvider({ protocol: "gemini", status: 400, message });
  await using server = await startFronted({ a: a.entry(), b: a.entry({ contextWindow: 10 }) });
  for (const model of ["a/m", "b/m"]) {
    const errors = await assertStatus(server, 400, { model });
    for (const { code, message } of errors.slice(0, 4)) {
      assertEquals(code, "context_length_exceeded");
      assertMatch(message, /exceeds the context window/);
    }
    for (const { error } of errors.slice(4)) {
      assertMatch(error.error.message, /^prompt is too long/);
    }
  }
  assertEquals(a.calls.length, 6);
});

Deno.test("a provider's own refusal comes back unchanged in its own protocol only", async () => {
  for (const message of ["prompt is too long: 9 tokens > 8 maximum", "Unexpected beta: x-1"]) {
    const body = { type: "error", error: { type: "invalid_request_error", message }, more: 1 };
    await using a = await startProvider({ protocol: "anthropic", status: 400, body });
    await using server = await startFronted({ a: a.entry() });
    const errors = await assertStatus(server, 400);
    for (const { error } of errors.slice(4)) assertEquals(error, body);
    assert(errors[0].error.message.includes(message));
  }
});

Deno.test("failover is silent until the first content, and a cut after it is raised", async () => {
  for (const protocol of ["openai", "anthropic", "gemini", "openai-responses"]) {
    await using a = await startProvider({ protocol, text: "Half", hold: "mid-stream", cut: true });
    await using b = await startProvider({ text: "Whole" });
    for (const front of Object.values(FRONTS)) {
      const start = () => startFronted({ a: a.entry(), b: b.entry() });
      await using late = await start();
      const calls = b.calls.length;
      // The provider breaks off once the status has come, which is with the first content.
      const clients = late.clientsFor(undefined, {
        fetch: (...call) => fetch(...call).finally(a.release),
      });
      await assertRejects(() => front.turn(clients, hello(), { stream: true }), Error, "cut off");
      assertEquals(b.calls.length, calls);
      await using early = await start();
      a.queue({ chunks: [], cut: true });
      assertEquals((await front.turn(early, hello(), { stream: true })).text, "Whole");
    }
  }
});

Deno.test("a long silence opens the stream with keep-alives, which clients pass over", async () => {
  const clock = new ManualClock();
  for (const [name, front] of Object.entries(FRONTS)) {
    for (const protocol of [front.protocol, "gemini"]) {
      await using a = await startProvider({ protocol, hold: "first-token" });
      await using server = await startFronted({ a: a.entry() }, { clock });
      const [path, body] = Object.entries(BODIES).find(([path]) => path.includes(name));
      const raw = server.fetch("POST", path, { ...body, stream: true });
      const turn = front.turn(server, hello(), { stream: true });
      await until(() => a.calls.length === 2);
      clock.advance(15_000);
      const response = await raw;
      const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
      const sign = { chat: /^: keep-alive/, responses: /"keepalive"/, messages: /^event: ping/ };
      assertMatch((await reader.read()).value, sign[name]);
      assertFalse(response.headers.has("x-omniroute-provider"));
      a.release();
      assertEquals((await turn).text, "Hello");
      await reader.cancel();
    }
  }
});

Deno.test("hanging up aborts the provider's call, which is still in the ledger", async () => {
  await using a = await startProvider({ chunks: ["One", "Two"], hold: "mid-stream" });
  await using server = await startFronted({ a: a.entry({ price: PRICE }) });
  for (const [path, body] of Object.entries(BODIES)) {
    for (const stream of [true, false]) {
      const caller = new AbortController();
      const reply = server.post(path, { ...body, stream }, { signal: caller.signal });
      const call = await a.nextCall();
      caller.abort();
      await assertRejects(() => reply);
      await until(() => call.closed);
    }
  }
  await until(async () => (await server.ledger()).length === 6);
});

Deno.test("a faulty body is refused with its field, in the front's own shape", async () => {
  await using a = await startProvider();
  await using server = await startFronted({ a: a.entry() });
  const user = (content) => [{ role: "user", content }];
  const cases = [
    ["chat/completions", "{", /JSON|Parse/],
    ["chat/completions", [], /JSON object/],
    ["chat/completions", { messages: [] }, /^messages/],
    ["chat/completions", { messages: [{ role: "tool", content: "" }] }, /0\.tool_call_id/],
    ["responses", {}, /^input/],
    ["responses", { input: [{ type: "function_call", name: "f" }] }, /^input\.0\.call_id/],
    ["messages", { messages: user([{ type: "text" }]) }, /^messages\.0\.content\.0\.text/],
    ["messages", { messages: user("x"), max_tokens: 0 }, /^max_tokens/],
    ["messages/count_tokens", { messages: 7 }, /^messages/],
  ];
  for (const [path, request, expected] of cases) {
    const { status, body } = await server.post(`/v1/${path}`, request);
    assertEquals([status, body.error.type], [400, "invalid_request_error"]);
    assertEquals(body.type, path.startsWith("messages") ? "error" : undefined);
    assertMatch(body.error.message, expected);
  }
  assertEquals(a.calls.length, 0);
});

Deno.test("a stream whose key runs out of money ends as one cut by its cap", async () => {
  const request = { model: "a/m", messages: hello() };
  const streams = {
    async length({ openai }) {
      const { choices } = await openai.chat.completions.stream(request).finalChatCompletion();
      return [choices[0].finish_reason, choices[0].message.content];
    },
    async max_tokens({ anthropic }) {
      const { stop_reason, content } = await anthropic.messages.stream(request).finalMessage();
      return [stop_reason, content[0].text];
    },
    async incomplete({ openai }) {
      const response = await openai.responses.stream({ model: "a/m", input: "Hi" }).finalResponse();
      return [response.status, response.output_text];
    },
  };
  await using a = await startBilling({}, { tokens: 64_000 });
  await using server = await startFronted({ a: a.entry() });
  for (const [ending, read] of Object.entries(streams)) {
    const [reason, text] = await read(
      await server.withKey({ budget: { usd: 0.1, period: "day" } }),
    );
    assertEquals(reason, ending);
    assertMatch(text, /^word word/);
  }
});

Deno.test("a budget that is misspelt or in the body is refused, and not spent past", async () => {
  await using a = await startProvider();
  await using server = await startFronted({ a: a.entry() });
  const slips = [
    [{ budget: 0 }],
    [{ max_budget: 0.05 }],
    [{ metadata: { budget: 0 } }],
    [{}, { "x-omniroute-buget": "0" }],
  ];
  for (const [path, request] of Object.entries(BODIES)) {
    for (const [fields, headers] of slips) {
      const { status, body } = await server.post(path, { ...request, ...fields }, { headers });
      assertEquals(status, 400);
      assertMatch(body.error.message, /Send it as the header x-omniroute-budget/);
    }
  }
  assertEquals(a.calls.length, 0);
  const own = { ...BODIES["/v1/chat/completions"], metadata: { budget: "marketing" } };
  assertEquals((await server.post("/v1/chat/completions", own)).status, 200);
});

Deno.test("the limits on messages and parts bind every front", async () => {
  await using a = await startProvider();
  const config = { limits: { messages: 2, parts: 2 } };
  await using server = await startFronted({ a: a.entry() }, { config });
  const messages = [...hello(), ...hello(), ...hello()];
  for (const front of Object.values(FRONTS)) {
    const error = await assertRejects(
      () => front.turn(server, messages, {}),
      Error,
      "limits.messages",
    );
    assertEquals(error.status, 413);
  }
  const content = Array(3).fill({ type: "text", text: "Hello" });
  const { body } = await server.post("/v1/messages", { messages: [{ role: "user", content }] });
  assertMatch(body.error.message, /limits\.parts/);
});

Deno.test("a key's default model, token rate and revocation bind every front", async () => {
  await using a = await startProvider({ usage: { output: 5_000 } });
  await using b = await startProvider({ chunks: ["One", "Two"], hold: "mid-stream" });
  await using server = await startFronted({ a: a.entry(), b: b.entry() });
  for (const front of Object.values(FRONTS)) {
    const metered = await server.withKey({ tokensPerMinute: 1_000, defaultModel: "a/m" });
    await front.turn(metered, hello(), { model: undefined });
    await assertStatus(metered, 429);

    const { id, key } = (await server.post("/api/keys", { name: "k" })).body;
    const revoke = () => server.request("DELETE", `/api/keys/${id}`);
    const clients = server.clientsFor(key, { fetch: (...call) => fetch(...call).finally(revoke) });
    const options = { model: "b/m", stream: true };
    await assertRejects(() => front.turn(clients, hello(), options), Error, "revoked");
    const call = await b.nextCall();
    await until(() => call.closed);
  }
  assertMatch((await server.get("/metrics")).body, /provider="a".*outcome="success".* 3\n/);
});
