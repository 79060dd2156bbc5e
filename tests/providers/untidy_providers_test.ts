// Providers as public bug reports describe them, behind the whole server. `a` is the first target
// and `b` a healthy fallback.
import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import { frame } from "../../src/demo/wire.ts";
import { startWorld } from "../routing/world.ts";

const SCHEMA = {
  type: "object",
  properties: { river: { type: "string", minLength: 2 } },
  required: ["river"],
};
const AS_JSON = {
  combo: "all",
  response_format: { type: "json_schema", json_schema: { schema: SCHEMA } },
};
const RIVER = '{"river":"Po"}';

const refusal = (message, more, status = 400) => ({
  status,
  body: { error: { message, ...more } },
});
const chunk = (delta, finish_reason = null) => frame({ choices: [{ delta, finish_reason }] });
const traceOf = ({ metadata }) => JSON.stringify(metadata.resilience_trace);
const speaking = (protocol) => ({ providers: { a: { entry: { protocol } }, b: {} } });
const events = (...raw) => ({ raw, headers: { "content-type": "text/event-stream" } });

/** `a` refuses the bodies for which `refuses` holds, and answers the rest. */
const picky = (refuses, message, text = "from a") => ({ body }) =>
  refuses(body) ? { status: 400, message } : { text };

Deno.test("an overflow in unheard-of words goes to a larger window", async () => {
  const providers = {
    a: { contextWindow: 8000 },
    c: { contextWindow: 8000 },
    b: { contextWindow: 99_000 },
  };
  await using w = await startWorld({ providers });
  w.a.set(refusal("input length should be in the range [1, 6000]"));
  assertEquals([(await w.route()).text, w.c.calls.length], ["from b", 0]);
});

Deno.test("an account with no credit is left alone, whatever the status", async () => {
  const spent =
    "Your team 4f has either used all available credits or reached its monthly spending limit.";
  for (
    const reply of [
      refusal("Access denied, please make sure your account is in good standing.", {
        code: "Arrearage",
      }),
      refusal(
        "Insufficient balance or no resource package. Please recharge.",
        { code: "1113" },
        429,
      ),
      { status: 429, body: { code: "Some resource has been exhausted", error: spent } },
    ]
  ) {
    await using w = await startWorld();
    w.a.set(reply);
    assertEquals((await w.route()).text, "from b");
    w.clock.advance(120_000);
    assertEquals([await w.servers(2), w.a.calls.length], ["bb", 1]);
  }
});

Deno.test("a cause that is only inside a wrapper decides, and is shown", async () => {
  await using w = await startWorld();
  const raw = JSON.stringify({
    type: "error",
    error: { message: "Your credit balance is too low" },
  });
  w.a.set(refusal("Provider returned error", { code: 400, metadata: { raw } }));
  assertStringIncludes(traceOf(await w.route()), "Your credit balance is too low");
  assertEquals([await w.servers(2), w.a.calls.length], ["bb", 1]);
});

Deno.test("a wait that is only in an error's text is kept to", async () => {
  await using w = await startWorld();
  w.a.queue(refusal("Quota exceeded for this metric. Please retry in 41.5s.", {}, 429));
  assertEquals(await w.servers(1), "b");
  w.clock.advance(41_000);
  assertEquals([await w.servers(1), w.a.calls.length], ["b", 1]);
  w.clock.advance(1_000);
  assertEquals(await w.servers(1), "a");
});

Deno.test("a model that refuses one setting answers without it, with no other to turn to", async () => {
  const cases = [
    [
      { temperature: 0.2 },
      (b) => "temperature" in b,
      "invalid temperature: only 1 is allowed for this model",
    ],
    [
      { max_tokens: 16_000 },
      (b) => b.max_tokens > 8192,
      "Invalid max_tokens value, the valid range of max_tokens is [1, 8192]",
    ],
    [
      { max_tokens: 99 },
      (b) => b.max_tokens,
      "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead.",
    ],
    [{ stop: ["END"] }, (b) => b.stop, "Argument not supported on this model: stop"],
  ];
  for (const [metadata, refuses, message] of cases) {
    await using w = await startWorld({ providers: { a: {} } });
    w.a.set(picky(refuses, message));
    assertEquals([(await w.route({ combo: "all", ...metadata })).text, w.a.calls.length], [
      "from a",
      2,
    ], message);
  }
});

Deno.test("a model with only JSON mode is told the schema in words", async () => {
  await using w = await startWorld({ providers: { a: {} } });
  const message = "This response_format type is unavailable now";
  w.a.set(picky((body) => body.response_format.type !== "json_object", message, RIVER));
  assertEquals((await w.route(AS_JSON)).text, RIVER);
  assertStringIncludes(w.a.calls[1].body.messages[0].content, JSON.stringify(SCHEMA));
});

Deno.test("Anthropic gets a schema that it accepts", async () => {
  await using w = await startWorld(speaking("anthropic"));
  w.a.set({ text: RIVER });
  assertEquals((await w.route(AS_JSON)).text, RIVER);
  assertEquals(w.a.calls[0].body.output_config.format.schema, {
    ...SCHEMA,
    properties: { river: { type: "string", description: "{minLength: 2}" } },
    additionalProperties: false,
  });
});

Deno.test("a model with no system role gets its instructions in the user's turn", async () => {
  await using w = await startWorld({ providers: { a: { entry: { protocol: "gemini" } } } });
  w.a.set(
    picky(
      (body) => body.systemInstruction,
      "Developer instruction is not enabled for models/gemma-3-27b-it",
    ),
  );
  const messages = [{ role: "system", content: "Be brief" }, { role: "user", content: "Hi" }];
  const { body } = await w.client.rpc("message/send", { messages, metadata: { combo: "all" } });
  assertEquals(body.result.artifacts[0].content, "from a");
  assertEquals(w.a.calls[1].body.contents[0].parts, [{ text: "Be brief" }, { text: "Hi" }]);
});

Deno.test("half a sentence is no complete answer, whatever its finish reason", async () => {
  await using w = await startWorld({
    providers: { a: {}, g: { entry: { protocol: "gemini" } }, b: {} },
  });
  w.g.set({ text: "The longest", finish: "MALFORMED_RESPONSE" });
  w.a.queue(
    ...["sensitive", "model_context_window_exceeded", "network_error"].map((finish) => ({
      text: "The longest",
      finish,
    })),
  );
  const filtered = await w.route();
  assert(filtered.error);
  assertStringIncludes(JSON.stringify(filtered), "filter");
  assertEquals((await w.route()).metadata.finish_reason, "length");
  assertEquals([(await w.route()).text, w.g.calls.length], ["from b", 1]);
});

Deno.test("untidy streams give the text that was meant, in one call", async () => {
  const usage = frame({ choices: [], usage: { prompt_tokens: 9, completion_tokens: 2 } });
  const repeat = frame({ choices: [{ message: { content: "The Po" }, finish_reason: "stop" }] });
  const cases = [
    ["The Po", events(chunk({ content: "The Po" }), usage, frame("[DONE]"))],
    ["The Po", events(chunk({ content: "The " }), chunk({ content: "Po" }), repeat)],
    ["42", events(chunk({ content: 42 }), chunk({}, "stop"))],
    ["10", events(chunk({ content: 1 }), chunk({ content: 0 }), chunk({}, "stop"))],
    [RIVER, { chunks: ["\n<thi", "nk>Pick one.</th", "ink>\n\n", RIVER] }],
  ];
  await using w = await startWorld();
  for (const [text, reply] of cases) {
    w.a.set(reply);
    assertEquals((await w.route()).text, text);
    const streamed = await w.stream();
    assertEquals([streamed.text, streamed.state], [text, "completed"]);
  }
  assertEquals((await w.route(AS_JSON)).text, RIVER);
  assertEquals(w.b.calls.length, 0);
});

Deno.test("usage is billed as each vendor reports it", async () => {
  await using w = await startWorld({
    providers: { a: { price: { input: 10, output: 20, cacheRead: 1 } } },
  });
  const billed = async (usage, message = { content: "Po" }, finish_reason = "stop") => {
    w.a.queue({ body: { choices: [{ message, finish_reason }], usage } });
    return (await w.route()).metadata.cost_envelope;
  };
  const counts = { prompt_tokens: 1000, completion_tokens: 10 };
  const exact = [
    [{ cost: { request_cost: 0.005, total_cost: 0.00505 } }, 0.00505],
    [{ cost_in_usd_ticks: 70_000_000 }, 0.007],
    [{ cached_tokens: 900 }, 0.0021],
    [{ num_cached_tokens: 900, prompt_tokens_details: { cached_tokens: 0 } }, 0.0021],
    [{ prompt_token_details: { cached_tokens: 900 } }, 0.0021],
  ];
  for (const [fields, usd] of exact) {
    assertEquals((await billed({ ...counts, ...fields })).actual, usd, JSON.stringify(fields));
  }
  const content = [{ type: "thinking", thinking: [{ type: "text", text: "think ".repeat(84) }] }];
  const guessed = await billed({ ...counts, completion_tokens: 0 }, { content }, "length");
  assert(guessed.actual > 0.011, JSON.stringify(guessed));
  assertEquals(guessed.actual_is_estimate, true);
});

Deno.test("stop is honoured for a model that refuses it, and is not sent there", async () => {
  for (const [id, model] of [["openai", "gpt-6-luna"], ["xai", "grok-4.3"]]) {
    await using w = await startWorld({
      providers: { [id]: { entry: { apiKeys: ["sk-0123456789"] } } },
    });
    w[id].set({ chunks: ["The Po E", "N", "D and more"], finish: "length" });
    const metadata = { model: `${id}/${model}`, stop: ["END"] };
    const whole = await w.route(metadata);
    assertEquals([whole.text, whole.metadata.finish_reason], ["The Po ", "stop"]);
    assertEquals((await w.stream(metadata)).text, "The Po ");
    assertEquals(w[id].calls.map(({ body }) => body.stop), [undefined, undefined]);
  }
});

Deno.test("a window that an error reveals is fitted, where only the cap was too large", async () => {
  await using w = await startWorld({ providers: { a: {} } });
  const message =
    "This model's maximum context length is 8192 tokens. However, you requested 16009.";
  w.a.set(picky((body) => body.max_tokens > 8190, message));
  assertEquals((await w.route({ combo: "all", max_tokens: 16_000 })).text, "from a");
});

Deno.test("settings that were left out are named in the result", async () => {
  await using w = await startWorld({
    providers: { a: { sampling: false, entry: { protocol: "anthropic" } }, b: {} },
  });
  const settings = { temperature: 0.2, seed: 1, reasoning_effort: "low" };
  const explain = async (model) =>
    (await w.route({ model, ...settings })).metadata.routing_explanation;
  assertStringIncludes(await explain("a/m"), "does not take them: temperature, seed.");
  assert(!(await explain("b/m")).includes("Left out"));
});
