import { assertEquals, assertMatch, assertRejects } from "@std/assert";
import { type } from "arktype";
import * as v from "valibot";
import { z } from "zod";
import { TaskError } from "../../sdk/mod.ts";
import { startWorld, TO_A } from "./world.ts";

const CITY = { type: "object", properties: { city: { type: "string" } }, required: ["city"] };
const SCHEMAS = {
  Zod: { inputSchema: z.object({ city: z.string() }) },
  ArkType: { inputSchema: type({ city: "string" }) },
  Valibot: { inputSchema: v.object({ city: v.string() }), parameters: CITY },
};

const callThenAnswer = (...toolCalls) => ({ results }) =>
  results.length > 0 ? { chunks: ["Sunny ", "at noon"] } : { text: "Looking.", toolCalls };
const listStates = async ({ api }) => (await api.listTasks()).tasks.map(({ state }) => state);

for (const [library, schema] of Object.entries(SCHEMAS)) {
  Deno.test(`a loop with ${library} runs a round's calls together, as one task`, async () => {
    await using world = await startWorld();
    const { a, client } = world;
    a.set(callThenAnswer(
      { name: "weather", args: { city: "Rome" } },
      { name: "clock" },
      { name: "weather", args: { city: 7 } },
    ));
    // The first call ends only once the second has begun.
    const clockRead = Promise.withResolvers();
    const tools = {
      weather: { ...schema, execute: ({ city }) => clockRead.promise.then(() => ({ city })) },
      clock: { description: "The time.", execute: () => (clockRead.resolve(), "noon") },
    };
    let shown = "";
    const onEvent = (event) => shown += event.type === "text" ? event.text : "";
    const result = await client.run({ ...TO_A, system: "Be brief", tools }, { onEvent });
    assertEquals([result.text, shown], ["Sunny at noon", "Looking.Sunny at noon"]);
    assertEquals(result.metadata.cost_envelope.actual, 0.00004);
    const { $schema: _, ...declared } = a.calls[0].tools[0].parameters;
    assertEquals(declared, CITY);
    assertEquals(a.calls[1].results.slice(0, 2), ['{"city":"Rome"}', "noon"]);
    assertMatch(a.calls[1].results[2], /"error":"Invalid arguments: city: /);
    assertEquals(result.toolResults.map(({ name }) => name), ["weather", "clock", "weather"]);
    assertEquals(await listStates(client), ["completed"]);

    a.set({ text: "Yes" });
    await client.send({ ...TO_A, contextId: result.contextId });
    assertMatch(JSON.stringify(a.calls[2].body), /Rome.*Sunny at noon/);
  });
}

Deno.test("the model is told of a tool that throws, is unknown or gets no JSON", async () => {
  await using world = await startWorld();
  world.a.set(callThenAnswer(
    { name: "fails" },
    { name: "constructor" },
    { name: "silent", args: '{"cut' },
    { name: "silent" },
  ));
  const tools = {
    fails: { execute: () => Promise.reject(new Error("Offline")) },
    silent: { execute() {} },
  };
  const { toolResults } = await world.client.run({ ...TO_A, tools });
  assertEquals(toolResults.map(({ response }) => response), [
    { error: "Offline" },
    { error: "There is no tool named constructor" },
    { error: "The arguments are not a JSON object" },
    null,
  ]);
  assertEquals(world.a.calls.at(-1).results.length, 4);
});

Deno.test("a loop goes on with another provider", async () => {
  await using world = await startWorld();
  for (const provider of [world.a, world.b]) provider.set(callThenAnswer({ name: "close" }));
  const tools = { close: { execute: () => world.a.close() } };
  const { text, metadata } = await world.client
    .run({ prompt: "Go", tools, metadata: { combo: "both" } });
  assertEquals([text, metadata.provider], ["Sunny at noon", "b"]);
});

Deno.test("maxRounds, a budget and an abort each end a loop, and leave no task waiting", async () => {
  await using world = await startWorld();
  const { a, client } = world;
  a.set({ toolCalls: [{ name: "again" }] });
  const tools = { again: { execute: () => 1 } };
  const endless = await assertRejects(
    () => client.run({ ...TO_A, tools, maxRounds: 3 }),
    TaskError,
  );
  assertEquals([a.calls.length, endless.metadata.cost_envelope.actual], [3, 0.00006]);

  a.set({ toolCalls: [{ name: "again" }], usage: { input: 200, output: 200 } });
  const metadata = { model: "a/m", budget: 0.003 };
  await assertRejects(() => client.run({ prompt: "Go", tools, metadata }), TaskError, "budget");

  const abort = new AbortController();
  const hangs = { again: { execute: () => new Promise(() => abort.abort()) } };
  await assertRejects(
    () => client.run({ ...TO_A, tools: hangs }, abort),
    DOMException,
  );
  assertEquals((await listStates(client)).sort(), ["cancelled", "cancelled", "failed"]);
});

Deno.test("a loop that is repeated with its idempotency key goes on where it stopped", async () => {
  await using world = await startWorld();
  world.a.set(callThenAnswer({ name: "step" }));
  const abort = new AbortController();
  const attempt = (execute, signal) =>
    world.client.run({ ...TO_A, tools: { step: { execute } } }, { idempotencyKey: "k", signal });
  await assertRejects(() => attempt(() => abort.abort(), abort.signal), DOMException);
  for (const _ of [1, 2]) assertEquals((await attempt(() => "done")).text, "Sunny at noon");
  assertEquals(world.a.calls.length, 2);
});

Deno.test("a tool that cannot be declared is refused before anything is sent", async () => {
  await using world = await startWorld();
  const execute = () => 1;
  const cases = [
    [{ inputSchema: SCHEMAS.Valibot.inputSchema, execute }, "add parameters"],
    [{ inputSchema: CITY, execute }, "add parameters"],
    ...Object.values(SCHEMAS).map(({ inputSchema }) => [
      { parameters: inputSchema, execute },
      "as inputSchema",
    ]),
    [{}, "no execute"],
  ];
  for (const [tool, why] of cases) {
    await assertRejects(() => world.client.run({ ...TO_A, tools: { tool } }), TypeError, why);
  }
  assertEquals(await listStates(world.client), []);
});
