import { assert, assertEquals, assertRejects, assertStringIncludes } from "@std/assert";
import * as fc from "fast-check";
import { ConfigFile } from "../../schemas/config/mod.ts";
import { encodeJson, JsonLiterals, Live } from "../../src/core/mod.ts";
import { BodyReader } from "../../src/http/body.ts";
import { ManualClock } from "../support/clock.ts";
import { testOnEachEngine } from "../support/postgres.ts";
import { startProvider } from "../support/provider.ts";
import { testRuntime } from "../support/runtime.ts";
import { startServer } from "../support/server.ts";

/** Makes any body long enough for its strings to be kept. */
const PADDING = " ".repeat(9_000);
const long = (text) => text.padEnd(400, " and so on");
const runtime = testRuntime(new ManualClock());
const reader = new BodyReader(new Live(ConfigFile.parse({})), runtime);

/** Reads `text` as a request's body, and gives it to `use` while its strings are lent. */
async function whileServing(text, use) {
  using memory = runtime.memory.lease("");
  const literals = new JsonLiterals();
  const request = new Request("http://localhost/", { method: "POST", body: text + PADDING });
  const value = await reader.read(request, memory, "bodyBytes", literals);
  await literals.lendTo(async () => await use(value));
}

function write(value) {
  const json = encodeJson(value);
  return typeof json === "string" ? json : new TextDecoder("utf-8", { fatal: true }).decode(json);
}

const spelling = fc.constantFrom(
  ...String.raw`a é “ 😀 \" \\ \\\" \n \/ \u0041 \u0000 \ud83d : , { ] $&`.split(" "),
  "\ufeff",
);
// Many share their length and their opening, and so their key.
const literal = fc.tuple(fc.constantFrom(0, 300), fc.array(spelling, { maxLength: 3 }))
  .map(([length, pieces]) => `"${"x".repeat(length)}${pieces.join("")}"`);
const space = fc.constantFrom("", " ", "\r\n\t");
const { json } = fc.letrec((tie) => ({
  json: fc.oneof({ maxDepth: 4 }, literal, fc.constantFrom("1", "null"), tie("list"), tie("map")),
  list: fc.array(tie("json"), { maxLength: 4 }).map((items) => `[${items}]`),
  map: fc.array(
    fc.tuple(
      fc.oneof(literal, fc.constantFrom('"a"', '"7"', '"2"', '"toJSON"')),
      space,
      tie("json"),
    ),
    { maxLength: 4 },
  ).map((fields) => `{${fields.map(([name, gap, value]) => `${name}${gap}:${gap}${value}`)}}`),
}));

Deno.test("a long body is read and written as JSON.parse and JSON.stringify would", async () => {
  const property = fc.asyncProperty(
    json,
    fc.constantFrom("", "\ufeff"),
    (text, bom) =>
      whileServing(bom + text, (value) => {
        assertEquals(JSON.stringify(value), JSON.stringify(JSON.parse(text)));
        const rearranged = { z: value, skipped: undefined, 1: [value, undefined], at: new Date(0) };
        assertEquals(JSON.stringify(JSON.parse(write(rearranged))), JSON.stringify(rearranged));
      }),
  );
  await fc.assert(property, { seed: 24, numRuns: 500 });
});

Deno.test("only an unchanged string keeps its spelling, and only during its request", async () => {
  const spelled = `"${long("a\\/b")}"`;
  let later;
  const ended = Promise.withResolvers();
  await whileServing(`{"__proto__":${spelled}}`, (value) => {
    assertEquals(write(value), `{"__proto__":${spelled}}`);
    const text = Object.values(value)[0];
    const changed = `${text.slice(0, -1)}!`;
    assertEquals(write([changed, text]), `[${JSON.stringify(changed)},${spelled}]`);
    later = ended.promise.then(() => write(text));
  });
  ended.resolve();
  assertEquals(await later, JSON.stringify(JSON.parse(spelled)));
  await whileServing(
    `"${"\\u0041".repeat(300)}"`,
    (text) => assertEquals(write(text), `"${text}"`),
  );
});

Deno.test("a long body that is not JSON is refused, with the place of the fault", async () => {
  const start = `{"é":"${long("é")}"`;
  const error = await assertRejects(() => whileServing(`${start} 1}`, () => {}));
  assertStringIncludes(error.message, `at position ${start.length + 1} `);
  for (
    const text of [`["${long("\n")}"]`, `["${long("\\x")}"]`, `["${long("")}`, `${start}\ufeff}`]
  ) {
    await assertRejects(() => whileServing(text, () => {}), Error, "Parse error");
  }
});

testOnEachEngine(
  "a long turn reaches the provider and the store as it was checked",
  async (store) => {
    await using provider = await startProvider();
    const config = { providers: { a: provider.entry() } };
    await using server = await startServer({ config, env: store.env });
    const content = long('“Why” \0 \\ "😀"\n').repeat(30);
    const messages = `[{"role":"user","content":"${long("hidden")}","content":${
      JSON.stringify(content)
    }}]`;
    const sent = await server.post(
      "/a2a",
      `{"jsonrpc":"2.0","id":1,"method":"message/send","params":{"messages":${messages}}}`,
    );
    const { body } = await server.rpc("tasks/get", { taskId: sent.body.result.task.id });
    assertEquals(body.result.task.input.messages[0].content, content);
    await server.post("/v1/chat/completions", `{"model":"auto","messages":${messages}}`);
    await server.post("/v1/messages", `{"model":"auto","max_tokens":9,"messages":${messages}}`);
    const first = await server.post("/v1/responses", { model: "auto", input: content });
    await server.post("/v1/responses", { input: "More", previous_response_id: first.body.id });
    assertEquals(provider.calls.length, 5);
    assert(provider.calls.every(({ body }) => body.messages[0].content === content));
  },
);
