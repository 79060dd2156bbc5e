import {
  assert,
  assertEquals,
  assertMatch,
  assertNotMatch,
  assertStringIncludes,
  assertThrows,
} from "@std/assert";
import * as fc from "fast-check";
import { ConfigFile } from "../../schemas/config/mod.ts";
import { AgentError, JsonLiterals, Live } from "../../src/core/mod.ts";
import { BodyReader } from "../../src/http/body.ts";
import { countValues } from "../../src/http/json_text.ts";
import { startWithKey } from "../access/support.ts";
import { ManualClock } from "../support/clock.ts";
import { startProvider } from "../support/provider.ts";
import { testRuntime } from "../support/runtime.ts";
import { ask, startServer } from "../support/server.ts";
import { until } from "../support/until.ts";
import { openRequest } from "./socket.ts";

const KIB = 1024;
const LOOKUP = JSON.stringify({
  jsonrpc: "2.0",
  id: 1,
  method: "tasks/get",
  params: { taskId: "x" },
});
/** Gets 404 when it is let in. */
const lookupOf = (bytes) => LOOKUP.padEnd(bytes);
const postBytes = (server, body) => server.post("/a2a", undefined, { body });

Deno.test("a body at the size limit is read and one past it is refused, however framed", async () => {
  await using server = await startServer({ config: { limits: { bodyBytes: 100 * KIB } } });
  const framings = [(text) => text, (text) => new Blob([text]).stream()];
  for (const frame of framings) {
    assertEquals((await postBytes(server, frame(lookupOf(100 * KIB)))).status, 404);
    const { status, body } = await postBytes(server, frame(lookupOf(100 * KIB + 1)));
    assertEquals([status, body.error.code], [413, -32600]);
    assertStringIncludes(body.error.message, "limits.bodyBytes (102400)");
  }
});

Deno.test("a caller with no credential is refused unread, or held to a small body", async () => {
  await using server = await startWithKey();
  for (const path of ["/a2a", "/api/keys"]) {
    using unsent = await openRequest(server, path, { "content-length": 1_000 });
    assertEquals((await unsent.reply()).status, 401);
  }
  const { status, body } = await server.as().post("/api/auth/login", "{}".padEnd(17 * KIB));
  assertEquals(status, 413);
  assertStringIncludes(body.error, "limits.publicBodyBytes");
});

Deno.test("a body's encoding is understood or named, and its text is never echoed", async () => {
  await using server = await startServer();
  assertEquals((await postBytes(server, `\uFEFF${LOOKUP}\r\n`)).status, 404);
  const latin1 = Uint8Array.from('{"a":"caf\xe9"}', (letter) => letter.charCodeAt(0));
  assertMatch((await postBytes(server, latin1)).body.error.message, /UTF-8/);
  for (const text of ['{"password": hunter2}', "hunter2", '{"password":"hunter2",}', '"hunter2']) {
    const { status, body } = await server.post("/api/auth/login", text);
    assertEquals(status, 400);
    assertMatch(body.error, /^Parse error/);
    assertNotMatch(body.error, /hunter/);
  }
});

Deno.test("NUL and lone surrogates are refused in ids and names, and kept in prompts", async () => {
  await using provider = await startProvider();
  await using server = await startWithKey({ config: { providers: { a: provider.entry() } } });
  const sendIn = async (contextId) => {
    const message = { messageId: "m", contextId, role: "ROLE_USER", parts: [{ text: "Hi" }] };
    return (await server.rpc("SendMessage", { message })).body;
  };
  for (const text of ["a\0b", "\ud83d", "x\udc00"]) {
    assertEquals((await server.rpc("tasks/get", { taskId: text })).status, 404);
    assertEquals((await server.send("Hi", {}, text)).status, 404);
    assertEquals((await server.post("/api/keys", { name: text })).status, 400);
  }
  const { id, error } = await sendIn("a\0b");
  assertEquals([id, error?.code], [1, -32602]);
  assertStringIncludes(error.message, "contextId");
  assertEquals((await sendIn("😀")).result.task.contextId, "😀");
  const prompt = "a\0b \\u0000";
  const { task } = (await server.send(prompt)).body.result;
  const stored = (await server.rpc("tasks/get", { taskId: task.id })).body.result.task;
  assertEquals(stored.input.messages[0].content, prompt);
});

Deno.test("a body that stalls is dropped at the deadline, and holds only what it sent", async () => {
  const clock = new ManualClock();
  const limits = { bodyBytesInFlight: 2048 * KIB };
  await using server = await startServer({ clock, config: { limits } });
  using stack = new DisposableStack();
  const stalled = [];
  for (const length of [100, 400 * KIB, 400 * KIB, 400 * KIB, undefined]) {
    const headers = { expect: "100-continue", ...(length && { "content-length": length }) };
    const request = stack.use(await openRequest(server, "/a2a", headers));
    await request.admitted();
    await request.write("{");
    stalled.push(request);
  }
  clock.advance(119_000);
  assertEquals((await postBytes(server, lookupOf(400 * KIB))).status, 404);
  clock.advance(5_000);
  for (const request of stalled) {
    assertStringIncludes((await request.reply()).text, "limits.bodySeconds (120)");
  }
});

Deno.test("a body that drips in keeps none of the buffers that it came in", async () => {
  const runtime = testRuntime(new ManualClock());
  const reader = new BodyReader(new Live(ConfigFile.parse({})), runtime);
  const text = "é".repeat(9_000);
  const bytes = new TextEncoder().encode(JSON.stringify(text)).values();
  // Each byte overwrites the one before, so only a reader that copies gets the text.
  const buffer = new Uint8Array(64 * KIB);
  const body = new ReadableStream({
    pull(controller) {
      const { done, value } = bytes.next();
      if (done) controller.close();
      else controller.enqueue(buffer.fill(value, 0, 1).subarray(0, 1));
    },
  }, { highWaterMark: 0 });
  const request = new Request("http://localhost/", { method: "POST", body });
  const memory = runtime.memory.lease("");
  assertEquals(await reader.read(request, memory, "bodyBytes", new JsonLiterals()), text);
});

Deno.test("large bodies wait for room, small ones pass, and the room comes back", async () => {
  await using provider = await startProvider({ hold: "headers" });
  await using server = await startServer({
    config: { providers: { a: provider.entry() }, limits: { bodyBytesInFlight: 1664 * KIB } },
  });
  const call = { jsonrpc: "2.0", id: 1, method: "message/stream", params: ask("Hi") };
  const large = JSON.stringify(call).padEnd(300 * KIB);
  const held = [
    await server.fetch("POST", "/a2a", large),
    await server.fetch("POST", "/a2a", large),
  ];

  const { status, headers, body } = await postBytes(server, lookupOf(300 * KIB));
  assertEquals([status, headers.get("retry-after")], [429, "1"]);
  assertStringIncludes(body.error.message, "limits.bodyBytesInFlight");
  assertEquals((await postBytes(server, lookupOf(100 * KIB))).status, 404);
  const manyValues = `[${"{},".repeat(10_000)}{}]`;
  assertEquals((await postBytes(server, manyValues)).status, 429, "charged as parsed");

  await until(() => provider.calls.length === 2);
  provider.release();
  await Promise.all(held.map((response) => response.text()));
  await postBytes(server, "{".padEnd(300 * KIB));
  {
    using cut = await openRequest(server, "/a2a", { "content-length": 400 * KIB });
    await cut.write(" ".repeat(300 * KIB));
  }
  // Only an idle server has room for a body as large as the whole allowance.
  await until(async () => (await postBytes(server, lookupOf(1664 * KIB))).status === 404);
});

Deno.test("the scan finds the true depth of any JSON, whatever its strings hold", () => {
  const tricky = fc.string({ unit: fc.constantFrom('"', "\\", "[", "]", "{", "}", ",", "a") });
  const { json } = fc.letrec((tie) => ({
    json: fc.oneof(
      { maxDepth: 5 },
      tricky,
      fc.array(tie("json"), { maxLength: 3 }),
      fc.dictionary(tricky, tie("json"), { maxKeys: 3 }),
    ),
  }));
  const inner = (value) => typeof value === "string" ? [] : Object.values(value);
  const depthOf = (value) =>
    typeof value === "string" ? 0 : 1 + Math.max(0, ...inner(value).map(depthOf));
  const sizeOf = (value) => inner(value).reduce((sum, child) => sum + 1 + sizeOf(child), 0);
  const property = fc.property(json, (value) => {
    const text = JSON.stringify([value]);
    const [jsonDepth, size] = [depthOf([value]), sizeOf([value])];
    const counted = countValues(text, { jsonDepth, jsonValues: Infinity });
    assert(size <= counted && counted <= 2 * size);
    const tooDeep = () => countValues(text, { jsonDepth: jsonDepth - 1, jsonValues: Infinity });
    assertThrows(tooDeep, AgentError, "limits.jsonDepth");
  });
  fc.assert(property, { seed: 5, numRuns: 300 });
});
