import { assertEquals, assertRejects } from "@std/assert";
import { startProvider } from "../support/provider.ts";
import { startFronted } from "./world.ts";

const messages = [{ role: "user", content: "Go" }];
const tools = [{ type: "function", function: { name: "get_weather", parameters: {} } }];
const [OSLO, ROME] = ['{"city":"Oslo"}', '{"city":"Rome"}'];
const name = "get_weather";
const piece = (index, id, name, written) => ({ index, id, function: { name, arguments: written } });
const toFrames = (deltas, finish_reason = "tool_calls") =>
  [...deltas.map((delta) => ({ delta })), { delta: {}, finish_reason }]
    .map((choice) => `data: ${JSON.stringify({ choices: [choice] })}\n\n`);

const _ = undefined;
/** How servers spell calls out, and the arguments of the calls that they mean. */
const STYLES = {
  "one index, no ids": [[piece(0, _, name, OSLO), piece(0, _, name, ROME)], [OSLO, ROME]],
  "one index, one id": [[piece(0, "x", name, OSLO), piece(0, "x", name, ROME)], [OSLO, ROME]],
  "two indexes, one id": [[piece(0, "x", name, OSLO), piece(1, "x", name, OSLO)], [OSLO, OSLO]],
  "interleaved, by id alone": [[
    piece(_, "x", name, '{"city":'),
    piece(_, "y", name, '{"city":'),
    piece(_, "x", _, '"Oslo"}'),
    piece(_, "y", _, '"Rome"}'),
  ], [OSLO, ROME]],
  "a name in pieces": [[piece(0, "x", "get_", ""), piece(0, _, "weather", OSLO)], [OSLO]],
  "a name in every piece": [[piece(0, "x", name, '{"city":'), piece(0, "x", name, '"Oslo"}')], [
    OSLO,
  ]],
  "the call again at the end": [[
    piece(0, "x", name, '{"city":'),
    piece(0, _, _, '"Oslo"}'),
    piece(0, "x", name, OSLO),
  ], [OSLO]],
  "all the arguments so far": [[
    piece(0, "x", name, '{"ci'),
    piece(0, _, _, '{"city":"O'),
    piece(0, _, _, OSLO),
  ], [OSLO]],
  "a placeholder first": [[piece(0, "x", name, "{}"), piece(0, _, _, OSLO)], [OSLO]],
  "a placeholder last": [[piece(0, "x", name, OSLO), piece(0, _, _, "{}")], [OSLO]],
  "nesting that looks like a repeat": [[
    piece(0, "x", name, '{"a":'),
    piece(0, _, _, '{"a":{}}'),
    piece(0, _, _, "}"),
  ], ['{"a":{"a":{}}}']],
  "arguments as an object": [[piece(0, "x", name, { city: "Oslo" })], [OSLO]],
  "no arguments": [[piece(0, "x", name, "")], ["{}"]],
};

Deno.test("a client gets the calls that an untidy stream means, passed through or not", async (t) => {
  await using a = await startProvider();
  await using server = await startFronted({ a: a.entry({ price: { input: 1, output: 1 } }) });
  const request = { model: "chain", messages, tools };
  for (const [style, [pieces, meant]] of Object.entries(STYLES)) {
    await t.step(style, async () => {
      const deltas = [{ content: "Wait." }, ...pieces.map((call) => ({ tool_calls: [call] }))];
      a.set({ raw: toFrames(deltas), headers: { "content-type": "text/event-stream" } });
      const { completions } = server.openai.chat;
      const replies = [
        await completions.stream(request).finalChatCompletion(),
        await completions.create(request),
      ].map(({ choices }) => choices[0].message.tool_calls);
      replies.push((await server.send("Go", { tools })).body.result.metadata.tool_calls);
      for (const calls of replies) {
        assertEquals(
          calls.map((call) => [call.function.name, call.function.arguments]),
          meant.map((written) => [name, written]),
        );
        assertEquals(new Set(calls.map(({ id }) => id)).size, meant.length);
      }
    });
  }
});

Deno.test("a call's unknown fields, and a call to a custom tool, pass through", async () => {
  const calls = [
    { id: "x", type: "function", function: { name, arguments: OSLO }, caller: "direct" },
    { id: "y", type: "custom", custom: { name: "shell", input: "ls -l" } },
  ];
  await using a = await startProvider({
    body: { choices: [{ message: { tool_calls: calls }, finish_reason: "tool_calls" }] },
  });
  await using server = await startFronted({ a: a.entry() });
  const { choices } = await server.openai.chat.completions.create({
    messages,
    tools: [...tools, { type: "custom", custom: { name: "shell" } }],
  });
  assertEquals(choices[0].message.tool_calls, calls);
});

Deno.test("a faulty call is not added to text that a later target has shown", async () => {
  await using a = await startProvider({ toolCalls: [{ name: "undeclared" }] });
  await using b = await startProvider({
    chunks: ["Half a sen"],
    finish: "filter",
    hold: "mid-stream",
  });
  await using server = await startFronted({ a: a.entry(), b: b.entry() });
  const stream = server.openai.chat.completions.stream({ model: "chain", messages, tools });
  stream.on("content", () => b.release());
  await assertRejects(() => stream.finalChatCompletion(), Error, "filter");
});

Deno.test("fenced JSON is taken out of a reply that would pass through", async () => {
  await using a = await startProvider({ text: "```json\n" + OSLO + "\n```" });
  await using server = await startFronted({ a: a.entry(), b: a.entry() });
  const request = { model: "chain", messages, response_format: { type: "json_object" } };
  const { completions } = server.openai.chat;
  for (
    const reply of [completions.create(request), completions.stream(request).finalChatCompletion()]
  ) {
    assertEquals((await reply).choices[0].message.content, OSLO);
  }
  assertEquals(a.calls.length, 2);
});

Deno.test("a call that the cap cut is never offered as one that looks whole", async () => {
  const use = (input) => ({ type: "tool_use", id: crypto.randomUUID(), name, input });
  await using a = await startProvider({
    raw: toFrames([{ tool_calls: [piece(0, "x", name, ""), piece(1, "y", name, "")] }], "length"),
    headers: { "content-type": "text/event-stream" },
  });
  await using b = await startProvider({
    protocol: "anthropic",
    body: { content: [use({}), use({ city: "Os" })], stop_reason: "max_tokens" },
  });
  await using server = await startFronted({ a: a.entry(), b: b.entry() });
  for (const model of ["a/m", "b/m"]) {
    const { metadata } = (await server.send("Go", { model, tools })).body.result;
    const written = metadata.tool_calls.map((call) => call.function.arguments);
    assertEquals([written, metadata.truncated], [["{}"], true]);
  }
});

Deno.test("a Messages client is told to run its tools, whatever the server calls that", async () => {
  await using a = await startProvider({
    protocol: "anthropic",
    toolCalls: [{ name }],
    finish: "end_turn",
  });
  await using server = await startFronted({ a: a.entry() });
  const request = {
    model: "chain",
    max_tokens: 99,
    messages,
    tools: [{ name, input_schema: { type: "object" } }],
  };
  const client = server.anthropic.messages;
  for (const reply of [client.create(request), client.stream(request).finalMessage()]) {
    assertEquals((await reply).stop_reason, "tool_use");
  }
});

Deno.test("reasoning that no provider wants back is not packed into a call", async () => {
  await using a = await startProvider({ text: "<think>Private.</think>", toolCalls: [{ name }] });
  await using server = await startFronted({ a: a.entry() });
  const { metadata } = (await server.send("Go", { tools })).body.result;
  assertEquals(Object.keys(metadata.tool_calls[0]), ["id", "type", "function"]);
});

Deno.test("a Responses stream that finishes its items late, or never, says nothing twice", async () => {
  const message = { type: "message", content: [{ type: "output_text", text: "The Po" }] };
  const call = { type: "function_call", call_id: "x", name, arguments: OSLO };
  const event = (type, fields) =>
    `data: ${JSON.stringify({ type: `response.${type}`, ...fields })}\n\n`;
  const opening = [
    event("output_text.delta", { output_index: 1, delta: "The Po" }),
    event("output_item.added", { output_index: 2, item: { ...call, arguments: "" } }),
    event("function_call_arguments.delta", { output_index: 2, delta: OSLO }),
  ];
  const late = [{ type: "reasoning", summary: [] }, message, call]
    .map((item, output_index) => event("output_item.done", { output_index, item }));
  const closing = event("completed", {
    response: { status: "completed", output: [message, call] },
  });
  await using a = await startProvider({ protocol: "openai-responses" });
  await using server = await startFronted({ a: a.entry() });
  for (const raw of [[...opening, ...late, closing], [...opening, closing]]) {
    a.queue({ raw });
    const { content, tool_calls } = await server.openai.chat.completions.stream({ messages, tools })
      .finalMessage();
    assertEquals([content, tool_calls.map((call) => call.function.arguments)], ["The Po", [OSLO]]);
  }
});
