import { LLMock } from "@copilotkit/aimock";
import { assertEquals, assertGreater } from "@std/assert";
import * as fc from "fast-check";
import { textPart } from "../../src/core/mod.ts";
import { frame, WIRES } from "../../src/demo/wire.ts";
import { createClient, KEY, PROTOCOLS, rig } from "./harness.ts";

const stream = true;
const usage = { input: 3, cacheRead: 40, cacheWrite: 0, output: 8150, reasoning: 8000 };

Deno.test("every adapter reads a mock that someone else wrote", async () => {
  const mock = new LLMock({ host: "127.0.0.1", port: 0, chunkSize: 3 });
  mock.onMessage("Hi", { content: "Hello from a stranger, olá" });
  await mock.start();
  try {
    for (const protocol of PROTOCOLS) {
      const baseUrl = `${mock.url}/${protocol === "gemini" ? "v1beta" : "v1"}`;
      await using p = createClient({ protocol, baseUrl, apiKeys: [KEY] });
      for (const stream of [false, true]) {
        const { failure, text, pieces } = await p.ask({ stream });
        assertEquals([failure, text], [undefined, "Hello from a stranger, olá"], protocol);
        assertEquals(pieces.join(""), stream ? text : "");
      }
    }
  } finally {
    await mock.stop();
  }
});

for (const protocol of PROTOCOLS) {
  Deno.test(`${protocol}: usage and endings are the same streamed or not`, async () => {
    await using p = await rig(protocol);
    for (const stream of [false, true]) {
      const whole = await p.given({ usage, model: "m-2027" }, { stream });
      assertEquals([whole.usage, whole.responseModel, whole.truncated], [usage, "m-2027", false]);
      assertEquals((await p.given({ usage: null }, { stream })).usage, {});
      const capped = await p.given({ text: "", finish: "length" }, { stream });
      assertEquals([capped.failure, capped.truncated], [undefined, true]);
      const refused = await p.given({ finish: "filter" }, { stream });
      assertEquals([refused.failure.class, refused.billable], ["content-filter", true]);
    }
  });

  Deno.test(`${protocol}: text is the same however its bytes are split`, async () => {
    await using p = await rig(protocol);
    const chunks = ["olá 北", "京 🌍\u2028", "\r\n"];
    const { opening, text, closing } = WIRES[protocol].frames({ chunks, usage, finish: "stop" });
    const check = async (newline, sizes) => {
      const body = [": hello\n\n", ...opening, ...text, ...closing].join("");
      const bytes = new TextEncoder().encode(body.replaceAll("\n", newline));
      const raw = [];
      for (let at = 0; at < bytes.length; at += raw.at(-1).length) {
        raw.push(bytes.subarray(at, at + sizes[raw.length % sizes.length]));
      }
      const result = await p.given({ raw }, { stream });
      assertEquals([result.pieces.join(""), result.usage], [chunks.join(""), usage]);
    };
    await check("\n", [1]);
    await check("\r\n", [1]);
    const sizes = fc.array(fc.integer({ min: 2, max: 60 }), { minLength: 1 });
    const property = fc.asyncProperty(fc.constantFrom("\n", "\r\n", "\r"), sizes, check);
    await fc.assert(property, { seed: 7, numRuns: 12 });
  });
}

Deno.test("usage is found wherever a compatible server puts it", async () => {
  await using p = await rig("openai");
  const counts = { prompt_tokens: 10, completion_tokens: 5 };
  const last = { delta: { content: "Hi" }, finish_reason: "stop" };
  const read = async (event) => {
    const { usage: { input, cacheRead, output }, reportedCostUsd } = await p
      .given({ raw: frame({ choices: [last], ...event }) }, { stream });
    return [input, cacheRead, output, reportedCostUsd];
  };
  assertEquals(await read({ usage: { ...counts, cost: 2e-5 } }), [10, 0, 5, 2e-5]);
  assertEquals(await read({ x_groq: { usage: counts } }), [10, 0, 5, undefined]);
  assertEquals(await read({ choices: [{ ...last, usage: counts }] }), [10, 0, 5, undefined]);
  const deepseek = { ...counts, prompt_cache_hit_tokens: 6 };
  assertEquals(await read({ usage: deepseek }), [4, 6, 5, undefined]);
  const xai = { ...counts, total_tokens: 22, completion_tokens_details: { reasoning_tokens: 7 } };
  assertEquals(await read({ usage: xai }), [10, 0, 12, undefined]);
  assertEquals(await read({ usage: { ...counts, total_tokens: 1_015 } }), [
    10,
    0,
    1_005,
    undefined,
  ]);
  const totalOnly = { prompt_tokens: 10, total_tokens: 15 };
  assertEquals(await read({ usage: totalOnly }), [10, 0, 5, undefined]);
  const ownKey = { ...counts, cost: 0.25, is_byok: true };
  const cost_details = { upstream_inference_cost: 4 };
  assertEquals(await read({ usage: { ...ownKey, cost_details } }), [10, 0, 5, 4.25]);
  assertEquals(await read({ usage: ownKey }), [10, 0, 5, undefined]);
  const cacheAddedAgain = { ...deepseek, total_tokens: 21 };
  assertEquals(await read({ usage: cacheAddedAgain }), [4, 6, 5, undefined]);
});

const eventsOf = (...payloads) => payloads.map((data) => `data: ${JSON.stringify(data)}\n\n`);

Deno.test("zeros in Anthropic's last event do not erase the input that it counted", async () => {
  await using p = await rig("anthropic");
  const raw = eventsOf(
    { type: "message_start", message: { usage: { input_tokens: 6_000 } } },
    { type: "content_block_delta", delta: { text: "Hi" } },
    { type: "message_delta", usage: { input_tokens: 0, output_tokens: 20 } },
    { type: "message_stop" },
  );
  const { input, output } = (await p.given({ raw }, { stream })).usage;
  assertEquals([input, output], [6_000, 20]);
});

Deno.test("Gemini's total shows unlisted thoughts, and text after STOP needs another", async () => {
  await using p = await rig("gemini");
  const said = (text, finishReason) => ({
    candidates: [{ content: { parts: [{ text }] }, finishReason }],
  });
  const usageMetadata = { promptTokenCount: 10, candidatesTokenCount: 150, totalTokenCount: 8_160 };
  const { usage } = await p.given({ body: { ...said("Hi", "STOP"), usageMetadata } });
  assertEquals([usage.output, usage.reasoning], [8_150, 8_000]);
  const failureOf = async (last) =>
    (await p.given({ raw: eventsOf(said("Hello ", "STOP"), last) }, { stream })).failure?.class;
  assertEquals(await failureOf(said("wor")), "broken");
  assertEquals(await failureOf(said("world", "STOP")), undefined);
});

Deno.test("a server that ignores the wish to stream is still understood", async () => {
  await using p = await rig("openai");
  const body = WIRES.openai.whole({ chunks: ["Hi"], usage, finish: "stop" });
  assertEquals((await p.given({ body }, { stream })).pieces, ["Hi"]);
});

Deno.test("a web page in place of an answer is not billed", async () => {
  await using p = await rig("openai");
  assertEquals((await p.given({ body: "<html>Log in</html>" })).billable, false);
});

Deno.test("Gemini's bare error in a stream, and its blocked prompt, are classified", async () => {
  await using p = await rig("gemini");
  const { text } = WIRES.gemini.frames({ chunks: ["Hi"], usage, finish: "stop" });
  const raw = [...text, JSON.stringify(WIRES.gemini.error(429, "Slow down"), null, 2)];
  assertEquals((await p.given({ raw }, { stream })).failure.class, "rate-limit");
  const body = { promptFeedback: { blockReason: "SAFETY" } };
  assertEquals((await p.given({ body })).failure.class, "content-filter");
});

const schema = { type: "object" };
const PROMPT = {
  messages: [
    { role: "system", parts: [textPart("Be brief")] },
    { role: "assistant", parts: [{ kind: "data", data: { a: 1 } }] },
    {
      role: "user",
      parts: [textPart("What?"), { kind: "bytes", mediaType: "image/png", base64: "AAAA" }],
    },
  ],
  maxOutputTokens: 9,
  temperature: 0,
  stop: ["END"],
  responseFormat: { type: "json_schema", json_schema: { schema } },
};

async function sent(protocol, entry, prompt = PROMPT) {
  await using p = await rig(protocol, entry);
  assertGreater((await p.ask(prompt)).text, "");
  return p.fake.calls[0];
}

Deno.test("a prompt in OpenAI's form", async () => {
  const { path, headers, body } = await sent("openai");
  assertEquals([path, headers.authorization], ["/v1/chat/completions", `Bearer ${KEY}`]);
  const image = { type: "image_url", image_url: { url: "data:image/png;base64,AAAA" } };
  assertEquals(body, {
    model: "m",
    messages: [
      { role: "system", content: "Be brief" },
      { role: "assistant", content: '{"a":1}' },
      { role: "user", content: [{ type: "text", text: "What?" }, image] },
    ],
    stream: false,
    max_tokens: 9,
    temperature: 0,
    stop: ["END"],
    response_format: { type: "json_schema", json_schema: { name: "answer", schema } },
  });
});

Deno.test("a prompt in Anthropic's form", async () => {
  const { path, headers, body } = await sent("anthropic");
  assertEquals([path, headers["x-api-key"]], ["/v1/messages", KEY]);
  assertEquals(headers["anthropic-version"], "2023-06-01");
  const source = { type: "base64", media_type: "image/png", data: "AAAA" };
  assertEquals(body, {
    model: "m",
    system: "Be brief",
    messages: [
      { role: "assistant", content: '{"a":1}' },
      { role: "user", content: [{ type: "text", text: "What?" }, { type: "image", source }] },
    ],
    max_tokens: 9,
    temperature: 0,
    stop_sequences: ["END"],
    output_config: {
      format: {
        type: "json_schema",
        schema: { ...schema, properties: {}, additionalProperties: false },
      },
    },
  });
});

Deno.test("a prompt in Gemini's form", async () => {
  const { path, headers, body } = await sent("gemini");
  assertEquals([path, headers["x-goog-api-key"]], ["/v1/models/m:generateContent", KEY]);
  const inlineData = { mimeType: "image/png", data: "AAAA" };
  assertEquals(body, {
    systemInstruction: { parts: [{ text: "Be brief" }] },
    contents: [
      { role: "model", parts: [{ text: '{"a":1}' }] },
      { role: "user", parts: [{ text: "What?" }, { inlineData }] },
    ],
    generationConfig: {
      maxOutputTokens: 9,
      temperature: 0,
      stopSequences: ["END"],
      responseMimeType: "application/json",
      responseJsonSchema: schema,
    },
  });
});

Deno.test("a provider's compatibility change what is sent", async () => {
  const azure = await sent("openai", {
    maxTokensField: "max_completion_tokens",
    streamOptions: false,
    authHeader: "Api-Key",
    headers: { "X-Team": "blue" },
  }, { ...PROMPT, stream });
  assertEquals([azure.body.max_completion_tokens, azure.body.stream_options], [9, undefined]);
  const { authorization, "api-key": key, "x-team": team } = azure.headers;
  assertEquals([authorization, key, team], [undefined, KEY, "blue"]);

  const newer = await sent("anthropic", {
    anthropicVersion: "2026-10-21",
    authHeader: "authorization",
  });
  assertEquals([newer.headers.authorization, newer.body.temperature], [`Bearer ${KEY}`, undefined]);
});

Deno.test("only a gateway is believed about what it routed to and what that cost", async () => {
  const reply = {
    headers: {
      "x-omniroute-provider": "groq",
      "x-omniroute-model": "big",
      "x-omniroute-response-cost": "0.00002",
    },
    body: { ...WIRES.openai.whole({ chunks: ["Hi"], usage, finish: "stop" }), combo: "coding" },
  };
  await using gateway = await rig("openai", { gateway: true });
  const told = await gateway.given(reply);
  assertEquals(told.gateway, { provider: "groq", model: "big", combo: "coding" });
  assertEquals(told.reportedCostUsd, 0.00002);
  await using plain = await rig("openai");
  const ignored = await plain.given(reply);
  assertEquals([ignored.gateway, ignored.reportedCostUsd], [undefined, undefined]);
});

Deno.test("each vendor's finish reasons mean what its SDK says, and no other is success", async () => {
  const reasons = {
    "openai": {
      "stop": "eos STOP",
      "length": "model_length model_context_window_exceeded",
      "content-filter": "content_filter sensitive",
      "broken": "error abort insufficient_system_resource network_error tool_calls novel",
    },
    "anthropic": {
      "stop": "end_turn stop_sequence",
      "length": "max_tokens model_context_window_exceeded",
      "content-filter": "refusal",
      "unfit-request": "pause_turn schema_enforcement_failed compaction",
      "broken": "server_timeout novel",
    },
    "gemini": {
      "length": "MAX_TOKENS CONTINUATION",
      "content-filter": "SAFETY RECITATION BLOCKLIST PROHIBITED_CONTENT SPII IMAGE_SAFETY",
      "unfit-request": "MALFORMED_FUNCTION_CALL UNEXPECTED_TOOL_CALL TOO_MANY_TOOL_CALLS LANGUAGE",
      "broken": "OTHER MALFORMED_RESPONSE FINISH_REASON_UNSPECIFIED",
    },
    "openai-responses": {
      "length": "max_output_tokens",
      "content-filter": "content_filter",
      "broken": "novel",
    },
  };
  for (const protocol of PROTOCOLS) {
    await using p = await rig(protocol);
    for (const [expected, names] of Object.entries(reasons[protocol])) {
      for (const finish of names.split(" ")) {
        for (const stream of [false, true]) {
          const result = await p.given({ finish }, { stream });
          assertEquals(result.failure?.class ?? result.finish, expected, `${protocol} ${finish}`);
        }
      }
    }
  }
});

Deno.test("[DONE] alone, which a proxy adds to a cut stream, completes nothing", async () => {
  await using p = await rig("openai");
  const said = (usage) => frame({ choices: [{ delta: { content: "The" } }], usage });
  const running = [said({ completion_tokens: 1 }), said({ completion_tokens: 2 })];
  for (const chunks of [[said()], running]) {
    const raw = [...chunks, frame("[DONE]")];
    assertEquals((await p.given({ raw }, { stream })).failure.class, "broken");
  }
  const raw = [said(), frame({ usage: { completion_tokens: 9 } }), frame("[DONE]")];
  assertEquals((await p.given({ raw }, { stream, maxOutputTokens: 9 })).finish, "length");
});
