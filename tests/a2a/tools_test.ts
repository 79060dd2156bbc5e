import { LLMock } from "@copilotkit/aimock";
import { assert, assertEquals, assertFalse, assertStringIncludes } from "@std/assert";
import { startProvider } from "../support/provider.ts";
import { PRICE } from "../support/routed.ts";
import { startServer } from "../support/server.ts";
import { answerOf, speak, startAgent, stateOf, testInEachVersion, textIn, V1 } from "./support.ts";
import {
  CALLS,
  callThenAnswer,
  listCalls,
  LOOPS,
  resultPart,
  SIGNATURE,
  THOUGHT,
  TOOLS,
} from "./tool_loops.ts";

const PROTOCOLS = ["openai", "openai-responses", "anthropic", "gemini"];
const WAYS = Object.entries(LOOPS).flatMap(([dialect, loop]) =>
  [false, true].map((streamed) => ({ name: `${dialect}, streamed: ${streamed}`, loop, streamed }))
);
const metadata = { tools: TOOLS, system: "Be brief." };
const wire = (value) => JSON.stringify(value);

function assertFinished({ calls, text, result }) {
  assertEquals(calls.map(({ name, args }) => ({ name, args })), CALLS);
  assertEquals([text, result.finish_reason], ["Sunny at noon", "stop"]);
}

async function startLooping(options) {
  const agent = await startAgent(options);
  agent.provider.set(callThenAnswer);
  return agent;
}

for (const protocol of PROTOCOLS) {
  Deno.test(`a loop of two parallel calls runs on ${protocol}`, async (t) => {
    await using agent = await startLooping({ behaviour: { protocol } });
    for (const { name, loop, streamed } of WAYS) {
      await t.step(name, async () => {
        const run = await loop(agent, { metadata, streamed });
        assertFinished(run);
        const { tools, results, body } = agent.provider.calls.at(-1);
        assertEquals(tools.map((tool) => tool.name), ["weather", "clock"]);
        assertEquals(results.map((text) => /(\w+) says 7/.exec(text)[1]), ["weather", "clock"]);
        for (const kept of ["Be brief.", "Looking."]) assertStringIncludes(wire(body), kept);
        if (protocol !== "openai") assertStringIncludes(wire(body), SIGNATURE);
        for (const hidden of [THOUGHT, SIGNATURE]) assertFalse(wire(run.replies).includes(hidden));
      });
    }
  });

  Deno.test(`a loop whose ${protocol} provider is killed goes on with any other`, async () => {
    for (const [at, { loop, streamed }] of WAYS.entries()) {
      await using first = await startProvider({ protocol });
      await using second = await startProvider({ protocol: PROTOCOLS[at % PROTOCOLS.length] });
      for (const provider of [first, second]) provider.set(callThenAnswer);
      await using server = await startServer({
        config: {
          providers: { a: first.entry(), b: second.entry() },
          combos: { both: { strategy: "priority", targets: ["a/m", "b/m"] } },
        },
      });
      const asked = { metadata: { ...metadata, combo: "both" }, streamed };
      const run = await loop(server, { ...asked, betweenRounds: first.close });
      assertFinished(run);
      assertEquals([run.result.provider, second.calls.length], ["b", 1]);
      assertFalse(wire(second.calls[0].body).includes(SIGNATURE));
    }
  });
}

Deno.test("the loop runs on each protocol of a mock that someone else wrote", async () => {
  const mock = new LLMock({ host: "127.0.0.1", port: 0, chunkSize: 3 });
  const answered = ({ messages }) => messages.filter(({ role }) => role === "tool").length === 2;
  mock.on({ predicate: answered }, { content: "Sunny at noon" });
  mock.onMessage("Rome?", {
    toolCalls: CALLS.map(({ name, args }) => ({ name, arguments: wire(args) })),
  });
  await mock.start();
  await using _ = { [Symbol.asyncDispose]: () => mock.stop() };
  const providers = Object.fromEntries(PROTOCOLS.map((protocol, at) => {
    const baseUrl = `${mock.url}/${protocol === "gemini" ? "v1beta" : "v1"}`;
    return [`p${at}`, { protocol, baseUrl, models: { m: {} } }];
  }));
  await using server = await startServer({ config: { providers } });
  for (const id of Object.keys(providers)) {
    for (const { loop, streamed } of WAYS) {
      assertFinished(await loop(server, { metadata: { ...metadata, model: `${id}/m` }, streamed }));
    }
  }
});

testInEachVersion("a loop is one task, with one budget and one bill", async (version) => {
  // A round costs $0.00002.
  await using agent = await startAgent({ model: { maxOutputTokens: 5 } });
  agent.provider.set({ toolCalls: [CALLS[0]] });
  const a2a = speak(version, agent);
  const budget = 0.002;
  let task = await a2a.send("Rome?", { metadata: { tools: TOOLS, budget } });
  const { estimated } = task.metadata.cost_envelope;
  let rounds = 0;
  while (stateOf(task) === "input-required") {
    assertEquals(Math.round(task.metadata.cost_envelope.actual * 1e6), 20 * ++rounds);
    const results = listCalls(task).map((call) => resultPart(version, call));
    task = await a2a.send(results, { taskId: task.id, metadata: { budget: null } });
    assert(rounds < 50, "the budget never ran out");
  }
  assert(rounds > 2 && task.metadata.cost_envelope.estimated > estimated * rounds);
  assertEquals([stateOf(task), agent.provider.calls.length], ["rejected", rounds]);
  assertEquals(Math.round(task.metadata.cost_envelope.actual * 1e6), 20 * rounds);
});

testInEachVersion(
  "results may come one by one, and faulty ones change nothing",
  async (version) => {
    await using agent = await startLooping({ behaviour: { protocol: "gemini" } });
    const a2a = speak(version, agent);
    const waiting = await a2a.send("Rome?", { metadata });
    const [weather, clock] = listCalls(waiting);
    const taskId = waiting.id;
    const result = (call) => resultPart(version, call);
    const refused = async (parts, why, ids = { taskId }) => {
      const { code, message } = await a2a.refusal("send", a2a.params(parts, ids));
      assertEquals(code, -32602);
      assertStringIncludes(message, why);
    };
    await refused([result({ ...clock, id: "nope" })], `"nope" matches no call`);
    await refused([result(clock), result(clock)], "takes one result");
    await refused([result({ ...clock, name: "weather" })], 'was to "clock"');
    await refused([result({ name: "clock" })], "parts.0.data.id");
    await refused("Never mind", `need their results first: "${weather.id}" to "weather"`);
    await refused([result(clock)], "taskId", { contextId: waiting.contextId });
    assertEquals(await a2a.get(taskId), waiting);

    const half = await a2a.send([result(clock), version.text("In Celsius.")], { taskId });
    assertEquals([stateOf(half), listCalls(half)], ["input-required", [weather]]);
    assertEquals([agent.provider.calls.length, half.metadata], [1, waiting.metadata]);
    await refused([result(clock)], "matches no call");
    const done = await a2a.send([result(weather)], { taskId });
    assertEquals([stateOf(done), done.artifacts.length], ["completed", 1]);
    const { parts } = agent.provider.calls[1].body.contents.at(-1);
    assertEquals(parts.map((part) => part.functionResponse?.name ?? part.text), [
      "weather",
      "clock",
      "In Celsius.",
    ]);
    assertEquals(done.history.map((message) => textIn(message.parts)), [
      "Rome?",
      "Looking.",
      "In Celsius.",
      "",
    ]);
  },
);

Deno.test("results that are sent at the same time all count", async () => {
  await using agent = await startLooping();
  const a2a = speak(V1, agent);
  const task = await a2a.send("Rome?", { metadata });
  const replies = await Promise.all(
    listCalls(task).map((call) => a2a.send([resultPart(V1, call)], { taskId: task.id })),
  );
  assertEquals(replies.map(stateOf).sort(), ["completed", "input-required"]);
  assertEquals(agent.provider.calls.map(({ results }) => results.length), [0, 2]);
});

Deno.test("the OmniRoute dialect refuses a result with no call, and a call with no result", async () => {
  await using agent = await startAgent();
  const call = { id: "c1", type: "function", function: { name: "clock", arguments: "{}" } };
  const [asked, called] = [{ content: "Time?" }, { role: "assistant", tool_calls: [call] }];
  for (
    const [messages, why] of [
      [[asked, { role: "tool", tool_call_id: "c1", content: "7" }], "matches no call"],
      [[asked, called], "need their results"],
      [[asked, called, { content: "Well?" }], "need their results"],
    ]
  ) {
    const { error } = (await agent.rpc("message/send", { messages, metadata })).body;
    assertEquals(error.code, -32602);
    assertStringIncludes(error.message, why);
  }
  assertEquals(agent.provider.calls, []);
});

Deno.test("every input reaches the provider, a system prompt and an image together", async () => {
  await using agent = await startAgent({ model: { images: true, reasoning: true } });
  const same = { tools: TOOLS, tool_choice: "none", parallel_tool_calls: false, seed: 7 };
  const given = {
    ...same,
    system: "Be brief.",
    reasoning_effort: "low",
    max_completion_tokens: 99,
    provider_options: { a: { frequency_penalty: 0.5 }, other: { top_k: 3 } },
  };
  const image = { type: "image_url", image_url: { url: "data:image/png;base64,UE5H" } };
  const content = [{ type: "text", text: "What?" }, image];
  await agent.rpc("message/send", { messages: [{ content }], metadata: given });
  await speak(V1, agent).send([V1.text("What?"), V1.file("UE5H", "image/png")], {
    metadata: given,
  });
  assertEquals(agent.provider.calls.length, 2);
  for (const { body } of agent.provider.calls) {
    assertEquals(body.messages, [{ role: "system", content: "Be brief." }, {
      role: "user",
      content,
    }]);
    assertEquals(
      [body.tools.length, body.tool_choice, body.parallel_tool_calls, body.seed, body.top_k],
      [2, "none", false, 7, undefined],
    );
    assertEquals(
      [
        body.reasoning_effort,
        body.max_tokens ?? body.max_completion_tokens,
        body.frequency_penalty,
      ],
      ["low", 99, 0.5],
    );
  }
  for (
    const [faulty, field] of [
      [{ tools: [{ name: "clock" }] }, "metadata.tools.0.type"],
      [{ tools: [TOOLS[0], TOOLS[0]] }, "two tools are named"],
      [{ tool_choice: "required" }, "metadata.tool_choice"],
      [{ provider_options: { a: { model: "dear" } } }, "model"],
    ]
  ) assertStringIncludes((await agent.send("Hi", faulty)).body.error.message, field);
});

Deno.test("a forced call is forced once, and arguments that are no JSON are passed on", async () => {
  await using agent = await startAgent();
  agent.provider.set(({ results }) =>
    results.length > 0 ? { text: "Done" } : { toolCalls: [{ name: "clock", args: "{oops" }] }
  );
  const a2a = speak(V1, agent);
  const task = await a2a.send("Time?", { metadata: { tools: TOOLS, tool_choice: "required" } });
  const [call] = listCalls(task);
  assertEquals(call.args, "{oops");
  const done = await a2a.send([resultPart(V1, call, "Bad arguments")], { taskId: task.id });
  const [first, last] = [agent.provider.calls[0], agent.provider.calls.at(-1)];
  assertEquals(
    [answerOf(done), first.body.tool_choice, last.body.tool_choice, last.results],
    ["Done", "required", "auto", ["Bad arguments"]],
  );
});

testInEachVersion("reasoning that is asked for comes apart from the answer", async (version) => {
  const behaviour = { protocol: "anthropic", reasoning: THOUGHT, signature: SIGNATURE };
  await using agent = await startAgent({ behaviour, model: { price: PRICE, reasoning: true } });
  const a2a = speak(version, agent);
  const asked = { metadata: { include_reasoning: true } };
  const events = await Array.fromAsync(await a2a.stream("Hi", asked));
  const pieces = events.flatMap(({ artifact }) => artifact?.parts ?? []);
  assertEquals(textIn(pieces.filter((part) => !part.metadata?.adk_thought)), "Hello");
  assertEquals(textIn(pieces.filter((part) => part.metadata?.adk_thought)), THOUGHT);
  for (const task of [await a2a.get(events[0].id), await a2a.send("Hi", asked)]) {
    assertEquals(task.artifacts.map(({ name, parts }) => [name, textIn(parts)]), [
      [undefined, "Hello"],
      ["reasoning", THOUGHT],
    ]);
    assertFalse(wire(task).includes(SIGNATURE));
  }
});

Deno.test("in the OmniRoute dialect, reasoning is never a chunk or an artifact", async () => {
  await using agent = await startAgent({ behaviour: { reasoning: THOUGHT } });
  const params = { messages: [{ content: "Hi" }], metadata: { include_reasoning: true } };
  const { result } = (await agent.rpc("message/send", params)).body;
  assertEquals([result.artifacts, result.metadata.reasoning], [
    [{ type: "text", content: "Hello" }],
    THOUGHT,
  ]);
  const events = (await Array.fromAsync(await agent.stream("message/stream", params)))
    .map((frame) => frame.params);
  assertEquals(events.map(({ chunk }) => chunk?.content ?? "").join(""), "Hello");
  assertEquals(events.map(({ reasoning = "" }) => reasoning).join(""), THOUGHT);
});

Deno.test("a waiting loop is shown in Chat Completions' shapes", async () => {
  await using agent = await startLooping();
  const a2a = speak(V1, agent);
  const task = await a2a.send("Rome?", { metadata });
  const read = async () => (await agent.get(`/api/a2a/tasks/${task.id}`)).body.task;
  const { tool_calls } = (await read()).metadata;
  assertEquals(tool_calls.map((call) => call.function.name), ["weather", "clock"]);
  await a2a.send(listCalls(task).map((call) => resultPart(V1, call, "7")), { taskId: task.id });
  const { input, metadata: result, events } = await read();
  assertEquals(input.messages, [
    { role: "user", content: "Rome?" },
    { role: "assistant", content: "Looking.", tool_calls },
    ...tool_calls.map(({ id }) => ({ role: "tool", content: "7", tool_call_id: id })),
  ]);
  assertEquals(result.tool_calls, undefined);
  assertEquals(events[2].message, "Waiting for the results of weather, clock.");
});
