import { assertEquals, assertStringIncludes } from "@std/assert";
import { z } from "zod";
import { textPart } from "../../src/core/mod.ts";
import { startWorld } from "./world.ts";

const TOOLS = [{ name: "weather", parameters: { type: "object" } }];
const says = (role, ...parts) => ({ role, parts });
const ASK = says("user", textPart("Weather?"));
const GOOD = { name: "weather", args: { city: "Oslo" } };

/** Routes its input, and gives the answer's parts as metadata. */
const relay = {
  id: "relay",
  name: "Relay",
  description: "",
  tags: [],
  examples: [],
  input: z.looseObject({}),
  output: z.looseObject({}),
  async run({ input }, context) {
    const result = await context.router.ask({ model: "all", ...input.request }, context);
    if ("failed" in result) return result;
    return {
      artifacts: [{ parts: [textPart("")] }],
      metadata: { ...result.metadata, parts: result.parts },
    };
  },
};
const send = (world, request) =>
  world.route({ request: { messages: [ASK], tools: TOOLS, ...request } }, "Hi", "relay");

Deno.test("a faulty tool call fails over, and is passed on if nobody does better", async () => {
  await using world = await startWorld({ skills: [relay] });
  for (const faulty of [{ name: "weather", args: '{"city":' }, { name: "rm", args: {} }]) {
    world.a.set({ toolCalls: [faulty] });
    world.b.set({ toolCalls: [GOOD] });
    const better = (await send(world)).metadata;
    assertEquals([better.provider, better.cost_envelope.actual], ["b", 0.00004]);

    world.b.set({ status: 503 });
    const { provider, finish_reason, parts } = (await send(world)).metadata;
    assertEquals([provider, finish_reason, parts.at(-1).name], ["a", "tool_calls", faulty.name]);
  }
  assertEquals((await world.get("/api/providers")).providers[0].failures, 0);
});

Deno.test("targets without tools, or without room for their schemas, are skipped", async () => {
  const providers = { a: { tools: false }, b: { contextWindow: 500 }, c: {} };
  await using world = await startWorld({ providers, skills: [relay] });
  assertEquals((await send(world)).metadata.provider, "b");
  const tools = [{ ...TOOLS[0], description: "word ".repeat(1_000) }];
  assertEquals((await send(world, { tools })).metadata.provider, "c");
  assertStringIncludes((await send(world, { model: "a/m" })).error.message, "tools");
});

Deno.test("dropping old turns never parts a call from its result", async () => {
  await using world = await startWorld({
    providers: { a: { contextWindow: 1_000 } },
    skills: [relay],
  });
  const call = (id) =>
    says("assistant", { kind: "tool-call", id, name: "weather", arguments: "{}" });
  const result = (id, words) =>
    says("user", { kind: "tool-result", id, content: [textPart("word ".repeat(words))] });
  const turn = (id) => [ASK, call(id), result(id, 300), says("assistant", textPart("Fine"))];
  const history = [...turn("one"), ...turn("two"), ...turn("three"), ASK, call("four")];
  const { metadata } = await send(world, { history, messages: [result("four", 200)] });
  assertEquals(metadata.dropped_turns, 2);
  assertEquals(
    world.a.calls[0].body.messages.map(({ role, tool_call_id }) => tool_call_id ?? role),
    ["user", "assistant", "three", "assistant", "user", "assistant", "four"],
  );
});
