import { assert, assertEquals, assertRejects, assertStringIncludes } from "@std/assert";
import * as fc from "fast-check";
import { defineSkill, replaceText, textOf, textPart } from "../../src/mod.ts";
import { z } from "zod";
import { answerOf, speak, stateOf, V1 } from "../a2a/support.ts";
import { callThenAnswer, LOOPS, SIGNATURE, THOUGHT, TOOLS } from "../a2a/tool_loops.ts";
import { until } from "../support/until.ts";
import { startWorld } from "./world.ts";

const SECRET = "ada@example.com";
const hide = (text) => text.replaceAll(SECRET, "[email]");
const REDACT = {
  before: (request) => replaceText(request, hide),
  after: (answer) => replaceText(answer, hide),
};
/** The secret is split over chunks, as a provider may stream it. */
const LEAKY = { chunks: ["Write to ada@exa", "mple.com"], reasoning: `Tell ${SECRET}` };

function assertHidden(value) {
  const text = typeof value === "string" ? value : JSON.stringify(value);
  assert(!text.includes("ada@exa") && text.includes("[email]"), text);
}

Deno.test("no text in a conversation reaches a provider unredacted", async () => {
  await using world = await startWorld({ hooks: REDACT });
  const a2a = speak(V1, world.server);
  const tools = [{ type: "function", function: { name: "f", description: `Mails ${SECRET}` } }];
  const metadata = { model: "a/m", system: `Serve ${SECRET}`, tools, stop: SECRET };
  const file = { raw: btoa(`cc ${SECRET}`), mediaType: "text/plain" };
  const first = await a2a.send([{ text: SECRET }, { data: { [SECRET]: [SECRET] } }, file], {
    metadata: { ...metadata, provider_options: { a: { user: SECRET } } },
  });
  await a2a.send("And again?", { contextId: first.contextId, metadata });
  await world.server.rpc("message/send", {
    metadata,
    messages: [
      { role: "user", content: "Who?" },
      {
        role: "assistant",
        tool_calls: [{ id: "c", function: { name: "f", arguments: `{"to":"${SECRET}"}` } }],
      },
      { role: "tool", tool_call_id: "c", content: '{"to":"ada\\u0040example.com"}' },
    ],
  });
  assertEquals(world.a.calls.map(({ body }) => body.messages.length), [2, 4, 4]);
  for (const { body } of world.a.calls) assertHidden(body);
  assertEquals(world.a.calls[2].results, ['{"to":"[email]"}']);
});

Deno.test("the after hook holds for sends, streams, stored tasks and an embedder's skill", async () => {
  const relay = defineSkill({
    id: "relay",
    name: "Relay",
    description: "Asks a model.",
    tags: [],
    examples: [],
    input: z.object({}),
    output: z.object({ said: z.string() }),
    async run({ message }, context) {
      const { text } = await context.router.ask({ model: "a/m", messages: [message] }, context);
      return { metadata: { said: text } };
    },
  });
  await using world = await startWorld({ hooks: REDACT, skills: [relay] });
  world.a.set(LEAKY);
  const metadata = { model: "a/m", include_reasoning: true };
  const sent = await world.route(metadata);
  assertEquals([sent.text, sent.metadata.reasoning], ["Write to [email]", "Tell [email]"]);
  assertHidden(await world.get(`/api/a2a/tasks/${sent.id}`));
  assertEquals((await world.stream(metadata)).text, "Write to [email]");
  assertHidden(await Array.fromAsync(await speak(V1, world.server).stream("Hi", { metadata })));
  assertHidden((await world.server.send(SECRET, {}, "relay")).body);
  assertHidden(world.a.calls.at(-1).body);
});

const FRONTS = {
  "openai": ["/v1/chat/completions", {
    messages: [{ role: "user", content: SECRET, name: SECRET }],
    user: SECRET,
  }],
  "anthropic": ["/v1/messages", {
    max_tokens: 99,
    system: SECRET,
    messages: [{ role: "user", content: SECRET }],
    metadata: { user_id: SECRET },
  }],
  "openai-responses": ["/v1/responses", { input: SECRET, instructions: SECRET, user: SECRET }],
};

for (const [protocol, [path, body]] of Object.entries(FRONTS)) {
  Deno.test(`${path} passes nothing round the hooks to a provider of its own protocol`, async () => {
    const refuse = (parts) => textOf(parts).includes("bomb") ? { refuse: "No bombs" } : undefined;
    await using world = await startWorld({
      providers: { a: { entry: { protocol } } },
      hooks: { ...REDACT, after: (answer) => refuse(answer.parts) ?? REDACT.after(answer) },
    });
    const post = (more) => world.server.post(path, { model: "a/m", ...body, ...more });
    for (const stream of [false, true]) {
      world.a.set(LEAKY);
      const reply = await post({ stream });
      assertEquals(reply.status, 200);
      // Responses gives the caller's own instructions back.
      assertHidden(JSON.stringify(reply.body).replaceAll(/(instructions|user)\\?":\\?"ada@/g, ""));
      assertHidden(world.a.calls.at(-1).body);

      world.a.set({ text: "A bomb is made so" });
      const { status, headers, body: { error } } = await post({ stream });
      assertEquals([status, error.type], [400, "invalid_request_error"]);
      assertEquals(error.message, "This server's policy refused the call. No bombs.");
      assert(Number(headers.get("x-omniroute-response-cost")) > 0);
    }
    const unknown = await post({ novel_field: SECRET });
    assertEquals([unknown.status, world.a.calls.length], [400, 4]);
    assertStringIncludes(unknown.body.error.message, "cannot check novel_field");
  });
}

Deno.test("an error does not quote an answer that the after hook never saw", async () => {
  await using world = await startWorld({ providers: { a: {} }, hooks: REDACT });
  world.a.set({ text: JSON.stringify({ [SECRET]: 1 }) });
  const schema = { type: "object", additionalProperties: false };
  const response_format = { type: "json_schema", json_schema: { schema } };
  const failed = JSON.stringify(await world.route({ response_format }));
  assert(failed.includes("invalid-answer") && !failed.includes(SECRET), failed);

  world.a.set({ status: 400, body: { error: { message: "No", failed_generation: SECRET } } });
  const messages = [{ role: "user", content: "Hi" }];
  const { status, body } = await world.server.post("/v1/chat/completions", { messages });
  assertEquals([status, JSON.stringify(body).includes(SECRET)], [400, false]);
});

Deno.test("a refusal is clear, is on record, and costs only what was called", async () => {
  const hooks = {
    before: ({ messages }) => textOf(messages[0].parts) === "Bad" ? { refuse: "Not that" } : null,
    after: () => ({ refuse: "Not this either." }),
  };
  await using world = await startWorld({ hooks });
  const a2a = speak(V1, world.server);
  const early = await a2a.send("Bad");
  assertEquals([stateOf(early), early.metadata.cost_envelope.actual], ["rejected", 0]);
  assertEquals(early.metadata.policy_verdict, {
    allowed: false,
    reason: "This server's policy refused the call. Not that.",
  });
  const late = await a2a.send("Fine", { metadata: { combo: "all" } });
  assertEquals([stateOf(late), answerOf(late)], ["failed", ""]);
  assertEquals(late.metadata.cost_envelope.actual, 0.00002);
  assertEquals(late.metadata.policy_verdict.allowed, false);
  assertEquals([world.a.calls.length, world.b.calls.length], [1, 0]);
  const streamed = await world.stream();
  assertEquals([streamed.state, streamed.text.includes("from a")], ["failed", false]);
  assertStringIncludes(streamed.metadata.error, "Not this either.");
  const { decisions } = await world.get("/api/routing/decisions");
  assertEquals(decisions.map(({ outcome }) => outcome), ["refused", "refused", "refused"]);
});

Deno.test("a hook that throws, returns nonsense or hangs lets nothing through", async () => {
  let before, after;
  const hooks = { before: (...all) => before?.(...all), after: (...all) => after?.(...all) };
  await using world = await startWorld({ hooks });
  const faults = [
    () => Promise.reject(new Error(SECRET)),
    () => "text",
    () => false,
    () => ({ text: "" }),
    () => ({ refuse: true }),
  ];
  for (const fault of faults) {
    [before, after] = [fault, undefined];
    const calls = world.a.calls.length;
    assertStringIncludes((await world.route()).error.message, '"before" hook failed');
    assertEquals(world.a.calls.length, calls);
    [before, after] = [undefined, fault];
    const reply = JSON.stringify(await world.stream());
    assert(reply.includes("hook failed") && !/from a|ada@/.test(reply), reply);
  }
  assert(world.server.logs.some((line) => line.includes("a hook failed")));

  const signals = [];
  before = (_, { signal }) => new Promise(() => signals.push(signal));
  const { value: { params: { task } } } = await (await world.open()).next();
  await until(() => signals.length === 1);
  const { body } = await world.server.rpc("tasks/cancel", { taskId: task.id });
  assertEquals([body.result.task.state, signals[0].aborted], ["cancelled", true]);
  const hung = world.route();
  await until(() => signals.length === 2);
  await world.clock.advance(world.server.config.current.timeouts.totalMs);
  assertStringIncludes((await hung).error.message, '"before" hook failed');
});

Deno.test("hooks run once for a failover, and once for each stage of a composed combo", async () => {
  const seen = [];
  const hooks = {
    before(request, { draft }) {
      seen.push(draft);
      request.messages.unshift({ role: "system", parts: [textPart("Be kind")] });
    },
    after: REDACT.after,
  };
  await using world = await startWorld({
    providers: { a: {}, b: {}, j: {} },
    combos: {
      panel: { strategy: "fusion", targets: ["a/m", "b/m"], judge: "j/m" },
      steps: { strategy: "pipeline", targets: ["b/m", "j/m"] },
    },
    hooks,
  });
  world.b.set(LEAKY);
  for (const [combo, drafts] of [["panel", [true, true, false]], ["steps", [true, false]]]) {
    assertEquals((await world.stream({ combo })).text, "from j");
    assertEquals(seen.splice(0), drafts);
    assertHidden(world.j.calls.at(-1).body);
  }
  world.a.set({ status: 500 });
  assertEquals([(await world.route()).text, seen], ["Write to [email]", [false]]);
  for (const { body } of [world.a, world.b, world.j].flatMap(({ calls }) => calls)) {
    assertEquals(JSON.stringify(body).split("Be kind").length, 2);
  }
});

Deno.test("a signature survives hooks unless its part is changed", async () => {
  let replace = (text) => text;
  const change = (value) => replaceText(value, replace);
  await using world = await startWorld({
    providers: { a: { entry: { protocol: "anthropic" } } },
    hooks: { before: change, after: change },
  });
  world.a.set(callThenAnswer);
  const metadata = { model: "a/m", tools: TOOLS };
  const loopAll = async (check) => {
    for (const loop of Object.values(LOOPS)) {
      assertEquals((await loop(world.server, { metadata, streamed: true })).text, "Sunny at noon");
      check(JSON.stringify(world.a.calls.at(-1).body));
    }
  };
  await loopAll((sent) => assertStringIncludes(sent, SIGNATURE));
  replace = (text) => text.replace(THOUGHT, "Hidden.");
  await loopAll((sent) => assert(!sent.includes(SIGNATURE) && !sent.includes(THOUGHT), sent));
});

Deno.test("taking the tool calls out of an answer ends the turn", async () => {
  const after = ({ parts }) => ({ parts: parts.filter(({ kind }) => kind !== "tool-call") });
  await using world = await startWorld({ hooks: { after } });
  world.a.set(callThenAnswer);
  const { text, metadata } = await world.route({ model: "a/m", tools: TOOLS });
  assertEquals([text, metadata.finish_reason], ["Looking.", "stop"]);
});

Deno.test("with only a before hook, text streams as it comes and old turns can be cut", async () => {
  await using world = await startWorld({
    providers: { a: { contextWindow: 2_000 } },
    hooks: {
      before: ({ messages, ...rest }) => ({
        ...rest,
        messages: [{ role: "system", parts: [textPart("Be kind")] }, ...messages],
      }),
    },
  });
  const a2a = speak(V1, world.server);
  const long = "word ".repeat(900);
  const { contextId } = await a2a.send(long);
  assertEquals((await a2a.send(long, { contextId })).metadata.dropped_turns, 1);
  assertEquals(world.a.calls[1].body.messages.map(({ content }) => content), ["Be kind", long]);

  world.a.set({ chunks: ["one", "two"], hold: "mid-stream" });
  for await (const { params } of await world.open()) {
    if (params.chunk?.content === "one") world.a.release();
  }
});

Deno.test("misspelt hooks stop the server from starting", async () => {
  for (const hooks of [{ beforeCall() {} }, { after: true }, [REDACT], REDACT.before, null]) {
    await assertRejects(() => startWorld({ hooks }), Error, "hooks: expected");
  }
});

Deno.test("replaceText keeps JSON valid, and keeps its spelling where nothing changes", () => {
  const inArguments = (json, replace) =>
    replaceText({ parts: [{ kind: "tool-call", id: "1", name: "f", arguments: json }] }, replace)
      .parts[0].arguments;
  fc.assert(
    fc.property(fc.jsonValue(), (value) => {
      const json = JSON.stringify({ value }, null, 1);
      assertEquals(inArguments(json, (text) => text), json);
      JSON.parse(inArguments(json, (text) => `"${text}\\`));
    }),
    { seed: 23 },
  );
  const card = (text) => text.replace(/^4\d{15}$/, "[card]");
  assertEquals(inArguments('{"n": 4111111111111111}', card), '{"n": "[card]"}');
});
