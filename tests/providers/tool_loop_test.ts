import { LLMock } from "@copilotkit/aimock";
import { assert, assertEquals, assertFalse, assertStringIncludes } from "@std/assert";
import { textPart } from "../../src/core/mod.ts";
import { frame } from "../../src/demo/wire.ts";
import { createClient, KEY, PROTOCOLS, rig } from "./harness.ts";

const parameters = { type: "object", properties: { city: { type: "string" } } };
const tools = [{ name: "weather", parameters }, { name: "clock" }];
const QUESTION = { role: "user", parts: [textPart("Rome?")] };
const PNG = { kind: "bytes", mediaType: "image/png", base64: "UE5H" };
const FIRST_ROUND = {
  text: "Looking.",
  reasoning: "Two tools will do.",
  signature: "c2lnbmVk",
  toolCalls: [{ name: "weather", args: { city: "Rome" } }, { name: "clock" }],
};

const listCalls = ({ parts }) => parts.filter(({ kind }) => kind === "tool-call");
const summarize = (result) =>
  listCalls(result).map((call) => [call.name, JSON.parse(call.arguments)]);

/** The conversation after a round, with the results in a message each and the last call's first. */
function answerCalls(messages, round, content = (call) => [textPart(`${call.name} says 7`)]) {
  const results = listCalls(round).reverse().map((call) => ({
    role: "user",
    parts: [{ kind: "tool-result", id: call.id, content: content(call) }],
  }));
  return [...messages, { role: "assistant", parts: round.parts }, ...results];
}

for (const first of PROTOCOLS) {
  Deno.test(`${first}: calls, reasoning and signatures are the same streamed or not`, async () => {
    await using p = await rig(first);
    for (const stream of [false, true]) {
      const round = await p.given(FIRST_ROUND, { tools, stream });
      assertEquals([round.failure, round.finish, round.text], [
        undefined,
        "tool-calls",
        "Looking.",
      ]);
      assertEquals(round.parts.map(({ kind }) => kind), [
        "reasoning",
        "text",
        "tool-call",
        "tool-call",
      ]);
      assertEquals(round.parts[0].text, FIRST_ROUND.reasoning);
      assertEquals(summarize(round), [["weather", { city: "Rome" }], ["clock", {}]]);
      assertEquals(new Set(listCalls(round).map(({ id }) => id)).size, 2);
      assertEquals(round.events.flatMap(({ call }) => call ?? []), stream ? listCalls(round) : []);
      assertEquals(round.usage.output, 5);
      assertEquals(p.fake.calls.at(-1).tools.map(({ name }) => name), ["weather", "clock"]);

      const messages = answerCalls([QUESTION], round);
      assertEquals((await p.ask({ tools, messages, stream })).failure, undefined);
      const { body, results } = p.fake.calls.at(-1);
      assertEquals(results.toSorted(), ["clock says 7", "weather says 7"]);
      assertStringIncludes(JSON.stringify(body), FIRST_ROUND.signature);
    }
  });

  Deno.test(`${first}: its loop goes on at any other provider, without its signatures`, async () => {
    await using a = await rig(first);
    const toolCalls = FIRST_ROUND.toolCalls
      .map((call, at) => ({ ...call, id: `functions.${"x".repeat(70)}:${at}|a` }));
    const round = await a.given({ ...FIRST_ROUND, toolCalls }, { tools });
    // The same ids come twice, as they do from servers that number each turn's calls from 0.
    const messages = answerCalls(answerCalls([QUESTION], round), round, () => [textPart("7"), PNG]);
    for (const second of PROTOCOLS) {
      await using b = await rig(second, {}, { id: "other" });
      for (const adaptiveThinking of [true, false]) {
        const facts = { adaptiveThinking };
        const { failure } = await b.ask({ tools, messages, facts, reasoningEffort: "high" });
        assertEquals(failure, undefined, second);
      }
      assertEquals(b.fake.calls.length, 2);
      const sent = JSON.stringify(b.fake.calls[0].body);
      assertFalse(sent.includes(FIRST_ROUND.signature), second);
      assertEquals(sent.split(PNG.base64).length, 3, second);
    }
  });

  Deno.test(`${first}: a signature that is refused is left out of one more try`, async () => {
    await using a = await rig(first);
    await using forgetful = await rig(first);
    const messages = answerCalls([QUESTION], await a.given(FIRST_ROUND, { tools }));
    assertEquals((await forgetful.ask({ tools, messages })).text, "Hello");
    assertEquals(forgetful.fake.calls.map(({ refusal }) => refusal !== undefined), [true, false]);
  });

  Deno.test(`${first}: no call of an answer that broke off becomes an event`, async () => {
    await using p = await rig(first);
    const { failure, events } = await p.given({ ...FIRST_ROUND, finish: "novel" }, {
      tools,
      stream: true,
    });
    assertEquals(failure.class, "broken");
    assertFalse(events.some(({ type }) => type === "tool-call"));
  });
}

Deno.test("a loop of parallel calls runs against a mock that someone else wrote", async () => {
  const mock = new LLMock({ host: "127.0.0.1", port: 0, chunkSize: 3 });
  const answered = ({ messages }) => messages.filter(({ role }) => role === "tool").length === 2;
  mock.on({ predicate: answered }, { content: "Sunny at noon", reasoning: "Both came." });
  mock.onMessage("Rome?", {
    toolCalls: [{ name: "weather", arguments: '{"city":"Rome"}' }, {
      name: "clock",
      arguments: "{}",
    }],
  });
  await mock.start();
  try {
    for (const protocol of PROTOCOLS) {
      const baseUrl = `${mock.url}/${protocol === "gemini" ? "v1beta" : "v1"}`;
      await using p = createClient({ protocol, baseUrl, apiKeys: [KEY] });
      for (const stream of [false, true]) {
        const round = await p.ask({ tools, messages: [QUESTION], stream });
        assertEquals([round.failure, round.finish], [undefined, "tool-calls"], protocol);
        assertEquals(summarize(round), [["weather", { city: "Rome" }], ["clock", {}]], protocol);
        const last = await p.ask({ tools, messages: answerCalls([QUESTION], round), stream });
        assertEquals([last.text, last.finish], ["Sunny at noon", "stop"], protocol);
        assertEquals(
          [last.parts[0].kind, last.parts[0].text],
          ["reasoning", "Both came."],
          protocol,
        );
      }
    }
  } finally {
    await mock.stop();
  }
});

Deno.test("streamed calls are told apart however a server numbers them", async () => {
  await using p = await rig("openai");
  const piece = (name, written, more) => ({ function: { name, arguments: written }, ...more });
  const streams = {
    "interleaved": [
      piece("f", '{"a"', { index: 0, id: "1" }),
      piece("f", '{"a"', { index: 1, id: "2" }),
      piece(undefined, ":1}", { index: 0 }),
      piece(undefined, ":2}", { index: 1 }),
    ],
    "one index": [
      piece("f", '{"a":1}', { index: 0, id: "1" }),
      piece("f", '{"a":2}', { index: 0, id: "2" }),
    ],
    "no index or id": [piece("f", '{"a":1}', { id: "" }), piece("f", '{"a":2}', { id: "" })],
    "one id": [
      piece("f", { a: 1 }, { index: 0, id: "1" }),
      piece("f", { a: 2 }, { index: 1, id: "1" }),
    ],
    "repeated name": [
      piece("f", '{"a":', { index: 0, id: "1" }),
      piece("f", "1}", { index: 0, id: "1" }),
      piece("f", '{"a":2}', { index: 1, id: "2" }),
    ],
  };
  for (const [name, pieces] of Object.entries(streams)) {
    const raw = [
      ...pieces.map((call) => frame({ choices: [{ delta: { tool_calls: [call] } }] })),
      frame({ choices: [{ delta: {}, finish_reason: "stop" }] }),
    ];
    const result = await p.given({ raw }, { stream: true });
    assertEquals([result.finish, summarize(result)], ["tool-calls", [["f", { a: 1 }], ["f", {
      a: 2,
    }]]], name);
    assertEquals(new Set(listCalls(result).map(({ id }) => id).filter(Boolean)).size, 2, name);
  }
});

Deno.test("a call cut by the cap is not made to look whole", async () => {
  await using p = await rig("openai");
  const result = await p.given({ toolCalls: [{ name: "wipe", args: "" }], finish: "length" });
  assertEquals([result.finish, result.parts], ["length", []]);
});

Deno.test("reasoning goes back with its call, and stands in where a vendor demands it", async () => {
  await using p = await rig("openai");
  const round = await p.given({ ...FIRST_ROUND, signature: undefined }, { tools });
  const messages = answerCalls([QUESTION], round);
  await p.ask({ tools, messages });
  assertEquals(p.fake.calls[1].body.messages[1].reasoning_content, FIRST_ROUND.reasoning);
  for (const [id, expected] of [["deepseek", " "], ["groq", undefined]]) {
    await using other = await rig("openai", {}, { id });
    await other.ask({ tools, messages });
    assertEquals(other.fake.calls[0].body.messages[1].reasoning_content, expected);
  }
  await using mistral = await rig("openai", {}, { id: "mistral" });
  await mistral.ask({ tools, messages });
  assert(
    mistral.fake.calls[0].body.messages[1].tool_calls.every(({ id }) => /^[a-z0-9]{9}$/.test(id)),
  );
});

Deno.test("a tool choice, and one call at a time, in each protocol's form", async () => {
  const expected = {
    "openai": [{ type: "function", function: { name: "clock" } }, false],
    "anthropic": [{ type: "tool", name: "clock", disable_parallel_tool_use: true }, undefined],
    "gemini": [{ mode: "ANY", allowedFunctionNames: ["clock"] }, undefined],
    "openai-responses": [{ type: "function", name: "clock" }, false],
  };
  for (const protocol of PROTOCOLS) {
    await using p = await rig(protocol);
    const prompt = { tools, toolChoice: { name: "clock" }, parallelToolCalls: false };
    const result = await p.given(FIRST_ROUND, prompt);
    const { tool_choice, toolConfig, parallel_tool_calls } = p.fake.calls[0].body;
    assertEquals(
      [tool_choice ?? toolConfig.functionCallingConfig, parallel_tool_calls],
      expected[protocol],
    );
    if (protocol === "gemini") assertEquals(listCalls(result).length, 1);
    assertEquals((await p.ask({ ...prompt, tools: [] })).failure, undefined);
  }
});
