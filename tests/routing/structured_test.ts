import { assertEquals, assertStringIncludes } from "@std/assert";
import { startWorld } from "./world.ts";

const RIVER = {
  type: "object",
  properties: { river: { type: "string" } },
  required: ["river"],
  additionalProperties: false,
};
const PO = '{"river":"Po"}';
const withSchema = (schema = RIVER, model = "all") => ({
  model,
  response_format: { type: "json_schema", json_schema: { name: "r", strict: true, schema } },
});

Deno.test("an answer that breaks its schema is billed, fails over and harms nobody", async () => {
  await using world = await startWorld({ routing: { breaker: { failures: 2 } } });
  world.b.set({ text: PO });
  for (const text of ["The Po", '{"river":7}', '{"river":"Po","km":652}', "{}", '{"river":"P']) {
    world.a.set({ text });
    const { text: answer, metadata } = await world.route(withSchema());
    assertEquals([answer, metadata.cost_envelope.actual], [PO, 0.00004], text);
    assertEquals((await world.stream(withSchema())).text, PO);
  }
  assertEquals(world.a.calls.length, 10);
  const [a] = (await world.get("/api/providers")).providers;
  assertEquals([a.failures, a.breaker.state], [0, "closed"]);
});

Deno.test("when no target fits the schema, the request fails with the reason", async () => {
  await using world = await startWorld();
  world.a.set({ text: '{"river":7}' });
  const { error } = await world.route(withSchema());
  assertStringIncludes(error.message, "/river must be string");
  assertStringIncludes(error.message, "not JSON");
  const { state, metadata } = await world.stream(withSchema(RIVER, "a/m"));
  assertEquals(state, "failed");
  assertStringIncludes(metadata.error, "/river must be string");
});

Deno.test("sound JSON in a code fence is taken out of it", async () => {
  await using world = await startWorld();
  world.a.set({ chunks: ["```json\n", PO, "\n```"] });
  assertEquals((await world.route(withSchema())).text, PO);
  assertEquals((await world.stream(withSchema())).text, PO);
});

Deno.test("schemas as generators write them are understood", async () => {
  await using world = await startWorld();
  world.a.set({ text: '{"pair":["a-b",0.3],"note":null}' });
  const pair = [{ type: "string", pattern: "^(?P<x>\\w)\\-\\w$" }, { multipleOf: 0.1 }];
  const note = { type: "string", nullable: true, format: "made-up" };
  for (
    const schema of [
      {
        $schema: "http://json-schema.org/draft-07/schema#",
        properties: { pair: { items: pair }, note },
      },
      {
        $id: "https://example.com/s",
        properties: { pair: { $ref: "#/$defs/p" } },
        $defs: { p: { prefixItems: pair } },
      },
      { $id: "https://example.com/s", $schema: "https://json-schema.org/draft/2020-12/schema" },
    ]
  ) assertEquals((await world.route(withSchema(schema))).metadata.provider, "a");
});

Deno.test("a faulty schema is refused before any call", async () => {
  await using world = await startWorld();
  const { error } = await world.route(withSchema({ $ref: "#/$defs/nothing" }));
  assertStringIncludes(error.message, "the schema is faulty");
  assertEquals(world.a.calls.length, 0);
});

Deno.test("a pattern that never ends holds up only its own caller", async () => {
  await using world = await startWorld();
  const other = await world.withKey({});
  world.a.set({ text: JSON.stringify(`${"a".repeat(60)}!`) });
  world.b.set({ text: PO });
  const endless = world.route(withSchema({ type: "string", pattern: "^(a+)+$" }, "a/m"));
  await world.a.nextCall();
  assertEquals((await other.route(withSchema(RIVER, "b/m"))).text, PO);
  assertStringIncludes((await endless).error.message, "takes over");
});
