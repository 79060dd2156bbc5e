import { assert, assertEquals, assertFalse, assertThrows } from "@std/assert";
import { AgentError, textPart } from "../../src/core/mod.ts";
import { frame } from "../../src/demo/wire.ts";
import {
  checkNativeBody,
  checkProviderOptions,
  createSupportCheck,
} from "../../src/providers/mod.ts";
import { PROTOCOLS, rig } from "./harness.ts";

const user = { role: "user", content: "Hi" };
const BODIES = {
  "openai": [{ messages: [user], max_completion_tokens: 5000 }, "max_tokens"],
  "anthropic": [{ messages: [user], max_tokens: 5000 }, "max_tokens"],
  "openai-responses": [{ input: "Hi", max_output_tokens: 5000 }, "max_output_tokens"],
};
const native = (protocol, body, headers = {}) => ({ protocol, body, headers });
const countMarks = ({ body }) => JSON.stringify(body).split("cache_control").length - 1;

for (const [protocol, [body, cap]] of Object.entries(BODIES)) {
  Deno.test(`${protocol}: a caller's own body and the provider's reply pass through`, async () => {
    await using p = await rig(protocol, { extraBody: { team: "blue" } });
    const given = native(protocol, { ...body, model: "auto", stream: true, novel: 1 }, {
      "x-beta": "on",
    });
    const before = structuredClone(given);
    const whole = await p.ask({ native: given, maxOutputTokens: 90 });
    const [{ body: sent, headers, stream }] = p.fake.calls;
    assertEquals([sent.model, sent[cap], sent.novel, sent.team, stream], [
      "m",
      90,
      1,
      "blue",
      false,
    ]);
    assertFalse(JSON.stringify(sent).includes("5000"));
    assertEquals([headers["x-beta"], whole.native.model, whole.text, given], [
      "on",
      "m",
      "Hello",
      before,
    ]);

    const { events, usage } = await p.ask({ native: given, stream: true });
    assertEquals([events[0].type, usage.output], ["native", 5]);
    assert(events.some(({ payload }) => JSON.stringify(payload ?? "").includes("Hello")));
  });
}

Deno.test("a body in another protocol is not sent, nor its headers", async () => {
  await using p = await rig("gemini");
  const result = await p.ask({
    native: native("openai", { novel: 1 }, { "x-beta": "on" }),
    stream: true,
  });
  const [{ body, headers }] = p.fake.calls;
  assertEquals([body.novel, headers["x-beta"]], [undefined, undefined]);
  assertEquals(result.events, [{ type: "text", text: "Hello" }]);
});

Deno.test("a native caller also gets inline reasoning apart, its stop, and a finish reason", async () => {
  await using p = await rig("openai");
  const prompt = {
    native: native("openai", { messages: [user], stop: "END" }),
    stop: ["END"],
    facts: { stop: false },
  };
  const chunks = ["<thi", "nk>Hm</think> Po E", "ND more"];
  const { native: whole } = await p.given({ chunks, finish: "length" }, prompt);
  assertEquals(p.fake.calls[0].body.stop, undefined);
  assertEquals(whole.choices[0], {
    index: 0,
    message: { role: "assistant", content: "Po ", reasoning_content: "Hm" },
    finish_reason: "stop",
  });
  const raw = [
    ...["<think>Hm</think>", "Po E"].map((content) => frame({ choices: [{ delta: { content } }] })),
    frame({ choices: [], usage: { completion_tokens: 3 } }),
    frame("[DONE]"),
  ];
  const { events } = await p.given({ raw }, { ...prompt, stream: true });
  const choices = events.flatMap(({ payload }) => payload?.choices ?? []);
  assertEquals(choices.map(({ delta }) => delta.content).join(""), "Po E");
  assertEquals(choices.map(({ finish_reason }) => finish_reason ?? null), [null, null, "stop"]);
});

Deno.test("a native body's thinking is fitted to a lower cap, an older model and a foreign loop", async () => {
  await using p = await rig("anthropic");
  const sent = async (body, more) => {
    const { failure } = await p.ask({
      native: native("anthropic", { messages: [user], ...body }),
      ...more,
    });
    assertEquals(failure, undefined);
    return p.fake.calls.at(-1).body;
  };
  const thinking = { type: "enabled", budget_tokens: 9000 };
  assertEquals((await sent({ thinking }, { maxOutputTokens: 16_000 })).thinking, thinking);
  assertEquals((await sent({ thinking }, { maxOutputTokens: 4000 })).thinking.budget_tokens, 3000);
  const older = await sent(
    { thinking: { type: "adaptive" }, output_config: { effort: "low" } },
    { reasoningEffort: "low", facts: { adaptiveThinking: false } },
  );
  assertEquals([older.thinking, older.output_config], [
    { type: "enabled", budget_tokens: 2048 },
    {},
  ]);
  const messages = [
    user,
    {
      role: "assistant",
      content: [{ type: "tool_use", id: "functions.f:0", name: "f", input: {} }],
    },
    {
      role: "user",
      content: [{ type: "tool_result", tool_use_id: "functions.f:0", content: "7" }],
    },
  ];
  assertEquals((await sent({ thinking, messages })).thinking, undefined);
});

Deno.test("caching is asked for when another turn is likely, unless the caller has marks", async () => {
  const messages = ["system", "user"].map((role) => ({ role, parts: [textPart("Hi")] }));
  const tools = [{ name: "f", cache: { ttl: "1h" } }];
  for (
    const [protocol, id, model] of [["anthropic", "p", "m"], [
      "openai",
      "openrouter",
      "anthropic/c",
    ]]
  ) {
    await using p = await rig(protocol, { models: { [model]: {} } }, { id });
    await p.ask({ messages });
    await p.ask({ messages, cachePrompt: true });
    await p.ask({ messages, tools, cachePrompt: true });
    assertEquals(p.fake.calls.map(countMarks), [0, 2, 1]);
    assertEquals(p.fake.calls[2].body.tools[0].cache_control, { type: "ephemeral", ttl: "1h" });
  }
  await using plain = await rig("openai");
  await plain.ask({ messages, tools, cachePrompt: true });
  assertEquals(countMarks(plain.fake.calls[0]), 0);
});

Deno.test("the nearest reasoning effort that a model accepts is sent", async () => {
  await using p = await rig("openai");
  const cases = [["medium", "high"], ["none", "low"], ["minimal", "low"], ["xhigh", "max"]];
  for (const [reasoningEffort, expected] of cases) {
    await p.ask({ reasoningEffort, facts: { efforts: ["low", "high", "max"] } });
    assertEquals(p.fake.calls.at(-1).body.reasoning_effort, expected);
  }
});

Deno.test("extra fields merge: the caller's, under the operator's, under the model and the cap", async () => {
  for (const protocol of PROTOCOLS) {
    await using p = await rig(protocol, {
      extraBody: { deep: { a: "provider", b: "provider" }, model: "other" },
      models: { m: { extraBody: { deep: { b: "model" } } } },
    });
    const mine = { deep: { a: "caller", c: "caller" }, generationConfig: { topK: 3 } };
    await p.ask({ maxOutputTokens: 9, providerOptions: { P: mine, q: { leaked: true } } });
    const [{ body, model }] = p.fake.calls;
    assertEquals([body.deep, body.leaked, model], [
      { a: "provider", b: "model", c: "caller" },
      undefined,
      "m",
    ]);
    if (protocol === "gemini") assertEquals(body.generationConfig, { topK: 3, maxOutputTokens: 9 });
  }
});

const DANGEROUS = [
  ["models", { models: ["dear"] }],
  ["Model", { Model: "dear" }],
  ["route", { route: "fallback" }],
  ["fallbacks", { fallbacks: [{ model: "dear" }] }],
  ["provider", { provider: { order: ["x"] } }],
  ["providerOptions.gateway", { providerOptions: { gateway: { only: ["x"] } } }],
  ["api_base", { api_base: "http://elsewhere.test" }],
  ["n", { n: 8 }],
  ["best_of", { best_of: 8 }],
  ["maxTokens", { maxTokens: 1e6 }],
  ["max_new_tokens", { max_new_tokens: 1e6 }],
  ["options.num_predict", { options: { num_predict: -1 } }],
  ["generation_config.candidate_count", { generation_config: { candidate_count: 8 } }],
  ["generationConfig.maxOutputTokens", { generationConfig: { maxOutputTokens: 1e6 } }],
  ["service_tier", { service_tier: "priority" }],
  ["web_search_options", { web_search_options: {} }],
  ["plugins", { plugins: [{ id: "web" }] }],
  ["previous_response_id", { previous_response_id: "resp_1" }],
  ["extra_body.google.cached_content", { extra_body: { google: { cached_content: "c/1" } } }],
  ["container", { container: "c_1" }],
  ["__proto__", JSON.parse('{"__proto__":{"a":1}}')],
];

function assertRefuses(check, field) {
  assertEquals(assertThrows(check, AgentError, field).data, { field });
}

Deno.test("fields that could change the model, reach stored data or pass the budget are refused", () => {
  for (const [field, fields] of DANGEROUS) {
    assertRefuses(() => checkProviderOptions({ p: fields }), `provider_options.p.${field}`);
    assertRefuses(() => checkNativeBody({ model: "auto", ...fields }), field);
  }
  for (
    const field of ["model", "max_tokens", "messages", "tools", "stream", "system_instruction"]
  ) {
    assertRefuses(
      () => checkProviderOptions({ p: { [field]: "x" } }),
      `provider_options.p.${field}`,
    );
  }
  assertRefuses(
    () => checkProviderOptions({ p: { note: "x".repeat(20_000) } }),
    "provider_options.p",
  );
  assertRefuses(() => checkNativeBody({ tools: [{ type: "web_search_20250305" }] }), "tools.0");
  const content = [{ type: "tool_result", content: [{ type: "image", source: { file_id: "f" } }] }];
  assertRefuses(
    () => checkNativeBody({ messages: [{ content }] }),
    "messages.0.content.0.content.0.source.file_id",
  );
});

Deno.test("other fields pass, and so does a caller's own content under any name", () => {
  const fields = {
    top_k: 5,
    n: 1,
    service_tier: "auto",
    novel_flag: { on: true },
    thinking: { type: "enabled", budget_tokens: 2000 },
    metadata: { model: "mine" },
    safetySettings: [{ category: "HARM_CATEGORY_HARASSMENT", threshold: "BLOCK_NONE" }],
    generationConfig: { topK: 3, responseJsonSchema: { properties: { model: {} } } },
  };
  const schema = { properties: { model: {}, file_id: {} } };
  checkProviderOptions({ p: fields });
  checkNativeBody({
    ...fields,
    model: "auto",
    max_tokens: 9,
    prompt_cache_key: "k",
    output_config: { format: { schema } },
    tools: [{ type: "function", parameters: schema }, { type: "custom" }, {
      type: "bash_20250124",
    }],
    messages: [{ content: [{ type: "tool_use", input: { file_id: "mine" } }] }],
  });
});

Deno.test("Anthropic is told in words of a schema with a map, which it could only leave empty", async () => {
  await using p = await rig("anthropic");
  const schema = { type: "object", additionalProperties: { type: "number" } };
  await p.ask({ responseFormat: { type: "json_schema", json_schema: { schema } } });
  const { system, output_config } = p.fake.calls[0].body;
  assertEquals([system.includes(JSON.stringify(schema)), output_config], [true, undefined]);
});

Deno.test("a target is skipped for what it cannot honour", async () => {
  const url = { kind: "url", url: "https://example.test/a.png", mediaType: "image/png" };
  const tools = [{ name: "f" }];
  const cases = [
    ["p", { tools: false }, { tools }, "tools"],
    ["p", {}, { native: { protocol: "anthropic", untranslatable: "top_k" } }, "top_k"],
    ["p", {}, { stop: Array(65).fill("x") }, "stop sequences"],
    ["moonshotai", { id: "kimi-k2.6" }, { tools, toolChoice: "required" }, "required"],
    ["amazon-bedrock", { id: "claude" }, { messages: [{ parts: [url] }] }, "URL"],
  ];
  for (const [id, facts, prompt, reason] of cases) {
    await using p = await rig("openai", {}, { id });
    const model = { ...p.provider.models[0], ...facts };
    assert(createSupportCheck({ messages: [], ...prompt })(p.provider, model).includes(reason));
    assertEquals(createSupportCheck({ messages: [] })(p.provider, model), undefined);
  }
});
