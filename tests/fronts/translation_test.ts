import { assert, assertEquals, assertFalse, assertGreater, assertMatch } from "@std/assert";
import { startProvider } from "../support/provider.ts";
import { framesOf } from "../support/server.ts";
import { FRONTS } from "./clients.ts";
import { PRICE, PROTOCOLS } from "./model.ts";
import { BODIES, startFronted, startWorld } from "./world.ts";

const [CHAT, RESPONSES, MESSAGES] = Object.keys(BODIES);
const OWN_PROTOCOL = { [CHAT]: "openai", [RESPONSES]: "openai-responses", [MESSAGES]: "anthropic" };
const PNG = "iVBORw0KGgoAAAANSUhEUg==";
const user = (content) => [{ role: "user", content }];

Deno.test("a reply says who answered and what it cost, as the ledger and the log do", async () => {
  await using a = await startProvider({ status: 500 });
  await using b = await startProvider({ protocol: "anthropic" });
  for (const [path, request] of Object.entries(BODIES)) {
    await using server = await startFronted({ a: a.entry(), b: b.entry({ price: PRICE }) });
    const { headers, body } = await server.post(path, request);
    const names = ["provider", "model", "response-cost", "fallback-attempts"];
    assertEquals(names.map((name) => headers.get(`x-omniroute-${name}`)), [
      "b",
      "m",
      "0.0000200000",
      "1",
    ]);
    assertEquals(body.usage.cost, 0.00002);
    const taskId = headers.get("x-request-id");
    assertEquals((await server.ledger()).map((row) => row.taskId), [taskId, taskId]);
    const { decisions } = (await server.get(`/api/routing/decisions?taskId=${taskId}`)).body;
    assert(path.includes(decisions[0].via));
    const streamed = await server.post(path, { ...request, model: "b/m", stream: true });
    assertEquals(streamed.headers.get("x-omniroute-provider"), "b");
  }
});

Deno.test("a system prompt, an image and a schema reach every protocol from every front", async () => {
  const schema = { type: "object", properties: { hue: { type: "string" } }, required: ["hue"] };
  const url = `data:image/png;base64,${PNG}`;
  const requests = {
    [CHAT]: {
      messages: [
        { role: "developer", content: "Be brief" },
        ...user([{ type: "image_url", image_url: { url } }]),
      ],
      response_format: { type: "json_schema", json_schema: { name: "colour", schema } },
    },
    [RESPONSES]: {
      instructions: "Be brief",
      input: user([{ type: "input_image", image_url: url }]),
      text: { format: { type: "json_schema", name: "colour", schema } },
    },
    [MESSAGES]: {
      system: [{ type: "text", text: "Be brief" }],
      messages: user([{
        type: "image",
        source: { type: "base64", media_type: "image/png", data: PNG },
      }]),
      output_config: { format: { type: "json_schema", schema } },
    },
  };
  for (const protocol of PROTOCOLS) {
    let text;
    await using world = await startWorld([protocol], { plan: () => ({ text }) });
    for (const [path, request] of Object.entries(requests)) {
      text = '{"hue":"red"}';
      assertEquals((await world.post(path, request)).status, 200);
      const sent = JSON.stringify(world.models[0].requests.at(-1).body);
      for (const piece of ["Be brief", PNG, '"hue"']) assert(sent.includes(piece), sent);
      text = "Red";
      const { status, headers } = await world.post(path, request);
      assertEquals([status, headers.get("x-should-retry")], [502, "false"]);
    }
  }
});

Deno.test("what we do not know goes to the front's own protocol, and skips the others", async () => {
  const block = { type: "hologram", depth: 3 };
  const novelties = {
    [CHAT]: [{ top_k: 3 }, { reasoning_effort: "ultra" }, { response_format: block }, {
      messages: user([block]),
    }, {
      tools: [{ type: "custom", custom: { name: "sql" } }],
    }],
    [RESPONSES]: [
      { top_k: 3 },
      { reasoning: { effort: "ultra" } },
      { text: { tone: "dry" } },
      { input: user([block]) },
      { input: [block] },
      {
        tools: [{ type: "apply_patch" }],
      },
    ],
    [MESSAGES]: [
      { top_k: 3 },
      { output_config: { effort: "ultra" } },
      { output_config: { tone: "dry" } },
      { messages: user([block]) },
      {
        tools: [{ type: "bash_20250124", name: "bash" }],
      },
    ],
  };
  for (const [path, protocol] of Object.entries(OWN_PROTOCOL)) {
    await using world = await startWorld(["gemini", protocol]);
    const [other, own] = world.models;
    const beta = protocol === "anthropic" ? "anthropic-beta" : "openai-beta";
    for (const novelty of novelties[path]) {
      const request = { ...BODIES[path], ...novelty };
      assertEquals((await world.post(path, request, { headers: { [beta]: "new" } })).status, 200);
      const { body, headers } = own.requests.at(-1);
      assertEquals({ ...body, ...novelty }, body);
      assertEquals([headers.get(beta), headers.get("authorization")], ["new", null]);
      const refused = await world.post(path, { ...request, model: "a/m" });
      assertEquals(refused.status, 400);
      assert(refused.body.error.message.includes(Object.keys(novelty)[0]));
    }
    assertEquals(other.requests.length, 0);
    const hints = { metadata: { user_id: "u" }, service_tier: "auto", future: null };
    await world.post(path, { ...BODIES[path], ...hints });
    assertEquals(other.requests.length, 1);
  }
});

Deno.test("a reply's new fields and events come back", async () => {
  const message = {
    id: "msg_1",
    type: "message",
    role: "assistant",
    model: "m",
    content: [],
    stop_sequence: null,
  };
  const usage = { input_tokens: 3, output_tokens: 2, novel: 1 };
  const events = [
    { type: "message_start", message: { ...message, stop_reason: null, usage } },
    { type: "content_block_start", index: 0, content_block: { type: "text", text: "" } },
    { type: "content_block_delta", index: 0, delta: { type: "text_delta", text: "Hi" } },
    { type: "content_block_stop", index: 0 },
    { type: "mood", value: "calm" },
    { type: "message_delta", delta: { stop_reason: "stop_sequence", stop_sequence: "!" }, usage },
    { type: "message_stop" },
  ];
  await using a = await startProvider({ protocol: "anthropic" });
  await using server = await startFronted({ a: a.entry({ price: PRICE }) });
  a.queue({
    raw: events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`),
  });
  const response = await server.fetch("POST", MESSAGES, { ...BODIES[MESSAGES], stream: true });
  const relayed = await Array.fromAsync(framesOf(response));
  const counts = { cache_read_input_tokens: 0, cache_creation_input_tokens: 0, cost: 0.000007 };
  assertEquals(relayed, events.with(5, { ...events[5], usage: { ...usage, ...counts } }));

  const content = [{ type: "text", text: "Hi", tone: "warm" }];
  const whole = { ...message, content, stop_reason: "end_turn", usage, mood: "calm" };
  a.queue({ body: whole });
  const { body } = await server.post(MESSAGES, BODIES[MESSAGES]);
  assertEquals(body, { ...whole, usage: { ...usage, ...counts } });
});

Deno.test("fields that would get round a key's limits are refused", async () => {
  const ways = {
    [CHAT]: [{ n: 2 }, { models: ["dear"] }, { service_tier: "priority" }, {
      messages: user([{ type: "file", file: { file_id: "file-1" } }]),
    }],
    [RESPONSES]: [{ conversation: "conv_1" }, { background: true }, { prompt: { id: "p" } }, {
      tools: [{ type: "web_search", external_web_access: false }],
    }, { tools: [{ type: "function", name: "f" }, { type: "web_search" }] }],
    [MESSAGES]: [{ container: "c" }, { fallbacks: [{ model: "dear" }] }, {
      tools: [{ type: "web_search_20250305", name: "web_search" }],
    }],
  };
  for (const [path, protocol] of Object.entries(OWN_PROTOCOL)) {
    await using world = await startWorld([protocol]);
    for (const way of ways[path]) {
      const { status, body } = await world.post(path, { ...BODIES[path], ...way });
      assertEquals(status, 400);
      assert(body.error.message.startsWith(Object.keys(way)[0]), body.error.message);
    }
    // What is only passed on is billed too.
    const padded = { ...BODIES[path], notes: "x ".repeat(100_000) };
    const headers = { "x-omniroute-budget": "0.01" };
    assertEquals((await world.post(path, padded, { headers })).status, 402);
    assertEquals(world.models[0].requests.length, 0);
  }
  await using world = await startWorld(["openai"]);
  const thought = { role: "assistant", content: "Hi", reasoning: "x ".repeat(100_000) };
  const request = { messages: [...user("Hi"), thought, ...user("More")] };
  const headers = { "x-omniroute-budget": "0.01" };
  assertEquals((await world.post(CHAT, request, { headers })).status, 402);
});

Deno.test("Codex's custom tools, namespaces and tool search work on any protocol", async () => {
  const parameters = { type: "object", properties: { q: { type: "string" } } };
  const member = { type: "function", name: "run", parameters };
  const grammar = { type: "grammar", syntax: "lark", definition: "start: patch" };
  const tools = [
    { type: "namespace", name: "goals", description: "Goals", tools: [member] },
    member,
    { type: "custom", name: "apply_patch", format: grammar },
    { type: "tool_search", execution: "client", parameters },
    { type: "web_search", external_web_access: false },
  ];
  const args = { q: "x" };
  const plan = ({ tools: [run, patch, search, inGoals, found], results }) =>
    results.length > 0 ? { text: `Found ${found}` } : {
      calls: [run, inGoals, search].map((name) => ({ name, args }))
        .concat({ name: patch, args: { input: "*** Begin\n" } }),
    };
  for (const protocol of ["openai", "anthropic", "gemini"]) {
    await using world = await startWorld([protocol], { plan });
    const request = { input: user("Go"), tools, tool_choice: "auto", store: false };
    const response = await world.fetch("POST", RESPONSES, { ...request, stream: true });
    assertEquals(response.headers.get("x-omniroute-omitted-tools"), "web_search");
    const events = await Array.fromAsync(framesOf(response));
    assertEquals(events.map((event) => event.sequence_number), [...events.keys()]);
    const items = events.filter(({ type }) => type === "response.output_item.done")
      .map(({ item }) => item);
    assertEquals(items, events.at(-1).response.output);
    const calls = items.filter((item) => item.call_id);
    assertEquals(calls.map(({ id: _id, call_id: _call, status: _status, ...rest }) => rest), [
      { type: "function_call", name: "run", arguments: '{"q":"x"}' },
      { type: "function_call", name: "run", namespace: "goals", arguments: '{"q":"x"}' },
      { type: "tool_search_call", execution: "client", arguments: args },
      { type: "custom_tool_call", name: "apply_patch", input: "*** Begin\n" },
    ]);
    assertMatch(JSON.stringify(world.models[0].requests[0].body), /start: patch/);

    const outputs = calls.map(({ type, call_id }) =>
      type === "tool_search_call"
        ? { type: "tool_search_output", call_id, tools: [{ ...member, name: "extra" }] }
        : { type: `${type}_output`, call_id, output: "ok" }
    );
    const input = [...request.input, ...items, ...outputs];
    assertEquals(
      (await world.openai.responses.create({ ...request, input })).output_text,
      "Found extra",
    );
  }
});

Deno.test("Claude Code's request works on a model of another protocol", async () => {
  await using world = await startWorld(["openai"]);
  const cache_control = { type: "ephemeral" };
  const { content } = await world.anthropic.beta.messages.stream({
    model: "auto",
    max_tokens: 64_000,
    betas: ["claude-code-20250219", "context-management-2025-06-27"],
    system: [{ type: "text", text: "You are an agent" }, {
      type: "text",
      text: "Rules",
      cache_control,
    }],
    messages: [...user([{ type: "text", text: "Hi", cache_control }]), {
      role: "system",
      content: "A reminder",
    }],
    tools: [{ name: "Read", input_schema: { type: "object" }, defer_loading: true }],
    thinking: { type: "adaptive" },
    output_config: { effort: "high" },
    context_management: { edits: [{ type: "clear_thinking_20251015", keep: "all" }] },
    metadata: { user_id: "{}" },
  }).finalMessage();
  assertEquals(content.map(({ text }) => text), ["Hello there"]);
  const [{ body, headers }] = world.models[0].requests;
  assertEquals(body.reasoning_effort, "high");
  assertMatch(JSON.stringify(body.messages), /You are an agent.*Rules.*Hi.*A reminder/);
  assertFalse(headers.has("anthropic-beta"));
});

Deno.test("a stream's untidy tool calls are numbered for the client", async () => {
  const piece = (call) => ({ choices: [{ delta: { tool_calls: [call] } }] });
  const call = (city) => ({ function: { name: "weather", arguments: JSON.stringify({ city }) } });
  const styles = [
    [piece(call("Oslo")), piece(call("Rome"))],
    [piece({ index: 0, id: "x", ...call("Oslo") }), piece({ index: 0, id: "y", ...call("Rome") })],
  ];
  await using a = await startProvider();
  await using server = await startFronted({ a: a.entry() });
  for (const chunks of styles) {
    const raw = [...chunks, { choices: [{ delta: {}, finish_reason: "stop" }] }];
    a.queue({ raw: raw.map((chunk) => `data: ${JSON.stringify(chunk)}\n\n`) });
    const { calls } = await FRONTS.chat.turn(server, user("Go"), { stream: true });
    assertEquals(calls.map(({ args }) => args.city), ["Oslo", "Rome"]);
    assertEquals(new Set(calls.map(({ id }) => id)).size, 2);
  }
});

Deno.test("a named conversation stays on its target", async () => {
  await using a = await startProvider();
  const combos = { turns: { strategy: "round-robin", targets: ["a/m", "b/m"] } };
  await using server = await startFronted({ a: a.entry(), b: a.entry() }, { config: { combos } });
  const ways = ["x-session-affinity", "x-session-id", "x-claude-code-session-id", "session-id"]
    .map((name) => ({ headers: { [name]: name } })).concat({ prompt_cache_key: "key" });
  for (const { headers, ...fields } of ways) {
    const providers = new Set();
    const later = [];
    for (const opening of ["One", "Two", "Three"]) {
      later.push({ role: "assistant", content: "Hi" }, ...user("More"));
      const messages = [...user(opening), ...later];
      const reply = await server.post(CHAT, { model: "turns", messages, ...fields }, { headers });
      providers.add(reply.headers.get("x-omniroute-provider"));
    }
    assertEquals(providers.size, 1);
  }
});

Deno.test("both clients list the key's models, and tokens are counted for free", async () => {
  await using a = await startProvider();
  await using server = await startFronted({
    a: a.entry({ price: { input: 0.15, output: 2 }, contextWindow: 8_000 }),
    b: a.entry({ contextWindow: 9_000 }),
  });
  const listed = await Array.fromAsync(server.openai.models.list());
  assertEquals(await Array.fromAsync(server.anthropic.models.list({ limit: 2 })), listed);
  const facts = (id) => {
    const { context_length, pricing } = listed.find((model) => model.id === id);
    return [context_length, pricing];
  };
  assertEquals(facts("a/m"), [8_000, { prompt: "0.00000015", completion: "0.000002" }]);
  assertEquals([facts("b/m"), facts("chain"), facts("auto")], Array(3).fill([9_000, null]));
  assertEquals((await server.openai.models.retrieve("a/m")).owned_by, "a");

  const narrow = await server.withKey({ allowedTargets: ["a"] });
  const { data } = await narrow.anthropic.models.list();
  assertEquals(new Set(data.map((model) => model.max_input_tokens)), new Set([8_000]));
  assertEquals((await narrow.get("/v1/models/b/m")).status, 404);

  const count = async (more) =>
    (await server.anthropic.messages.countTokens({ model: "auto", messages: user("Hi"), ...more }))
      .input_tokens;
  const words = "Explain the weather. ".repeat(100);
  assertGreater(await count({ system: words }), await count() + 300);
  const tools = [{ name: "t", description: words, input_schema: { type: "object" } }];
  assertGreater(await count({ tools }), await count() + 300);
  assertEquals(a.calls.length, 0);
});

Deno.test("a fusion and a pipeline answer through every front", async () => {
  const combos = {
    fused: { strategy: "fusion", targets: ["a/m", "b/m"], judge: "c/m" },
    piped: { strategy: "pipeline", targets: ["a/m", "b/m", "c/m"] },
  };
  for (const front of Object.values(FRONTS)) {
    await using a = await startProvider({ protocol: front.protocol, text: "Draft" });
    await using c = await startProvider({ protocol: front.protocol, text: "Final" });
    const providers = { a: a.entry(), b: a.entry(), c: c.entry() };
    await using server = await startFronted(providers, { config: { combos } });
    for (const [model, stream] of [["fused", true], ["fused", false], ["piped", true]]) {
      const options = { model, stream, tools: undefined };
      assertEquals((await front.turn(server, user("Go"), options)).text, "Final");
      assertMatch(JSON.stringify(c.calls.at(-1).body), /Draft/);
    }
  }
});

Deno.test("a base URL with /v1 too few or too many works as well", async () => {
  await using world = await startWorld(["openai"]);
  for (const [path, body] of Object.entries(BODIES)) {
    for (const typed of [path.slice(3), `/v1${path}`, `${path}/`, `${path}?beta=true`]) {
      assertEquals((await world.post(typed, body)).status, 200, typed);
      assertEquals((await world.as().post(typed, body)).status, 401, typed);
    }
  }
  assertEquals((await world.get("/models/a/m")).body.id, "a/m");
});

Deno.test("a reply is the same when a budget has its call streamed", async () => {
  const tools = {
    [CHAT]: [{ type: "function", function: { name: "weather" } }],
    [RESPONSES]: [{ type: "function", name: "weather" }],
    [MESSAGES]: [{ name: "weather", input_schema: { type: "object" } }],
  };
  for (const [path, protocol] of Object.entries(OWN_PROTOCOL)) {
    const replies = [];
    for (const headers of [{}, { "x-omniroute-budget": "0.03" }]) {
      await using world = await startWorld([protocol]);
      const request = { ...BODIES[path], max_tokens: undefined, tools: tools[path] };
      const { body } = await world.post(path, request, { headers });
      assertEquals(world.models[0].requests[0].body.stream ?? false, replies.length > 0);
      const text = JSON.stringify({ ...body, id: 0, usage: Object.keys(body.usage).sort() });
      replies.push(JSON.parse(text.replaceAll(/[\da-f-]{36}/g, "")));
    }
    assertEquals(replies[1], replies[0]);
  }
});
