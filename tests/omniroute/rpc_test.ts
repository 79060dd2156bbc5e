import { assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { startRouted } from "../support/routed.ts";
import { ask, startServer } from "../support/server.ts";

Deno.test("a send is answered, priced exactly, and can be read back", async () => {
  await using server = await startRouted({ text: "Hi there", usage: { input: 7, output: 3 } });
  const { status, body: { id, result } } = await server.send("Hello", { model: "auto" });
  assertEquals([status, id, result.task.state], [200, 1, "completed"]);
  assertEquals(result.artifacts, [{ type: "text", content: "Hi there" }]);
  assertEquals(result.metadata.cost_envelope.actual, 0.000013);
  assertMatch(result.metadata.routing_explanation, /^Selected m via provider "a" \(latency: \d+ms/);

  const { task } = (await server.rpc("tasks/get", { taskId: result.task.id })).body.result;
  assertEquals(task.input, { ...ask("Hello", { model: "auto" }), skill: "smart-routing" });
  assertEquals(task.events.map(({ state }) => state), ["submitted", "working", "completed"]);
  assertEquals(task.artifacts, result.artifacts);
  assertEquals(task.metadata.cost_envelope, result.metadata.cost_envelope);
});

Deno.test("every way of writing the messages reaches the provider whole", async () => {
  await using server = await startRouted();
  const user = [{ role: "user", content: "hi" }];
  const cases = [
    [{ message: { content: "hi" } }, user],
    [{ skill: "smart-routing", message: { parts: [{ text: "hi" }] } }, user],
    [{ messages: [{ content: [{ type: "text", text: "hi" }] }], metadata: null }, user],
    [
      { messages: [{ role: " System ", content: "s" }, { role: "agent", content: "a" }, ...user] },
      [{ role: "system", content: "s" }, { role: "assistant", content: "a" }, ...user],
    ],
  ];
  for (const [params, expected] of cases) {
    assertEquals((await server.rpc("message/send", params)).body.result.task.state, "completed");
    assertEquals(server.provider.calls.at(-1).body.messages, expected);
  }
});

Deno.test("each error has the code and status of OmniRoute's table", async () => {
  await using server = await startRouted({}, { env: { OMNIROUTE_API_KEY: "operator-key" } });
  const finished = (await server.send("hi")).body.result.task.id;
  const cases = [
    [server.post("/a2a", "{nope"), -32700, 200, "JSON"],
    [server.post("/a2a", ""), -32700, 200, "empty"],
    [server.post("/a2a", { id: 1, method: "message/send" }), -32600, 200, "jsonrpc"],
    [server.post("/a2a", []), -32600, 200, "object"],
    [server.as("wrong").send("hi"), -32600, 401, "Unauthorized"],
    [server.rpc("tasks/dance", {}), -32601, 200, "tasks/dance"],
    [server.send("hi", {}, "juggling"), -32601, 404, "juggling"],
    [server.rpc("tasks/get", { taskId: "missing" }), -32601, 404, "not found"],
    [server.rpc("message/send", { messages: [] }), -32602, 200, "messages"],
    [server.rpc("message/send", { messages: [{ content: 4 }] }), -32602, 200, "messages.0.content"],
    [
      server.rpc("message/send", { messages: [{ role: "tool", content: "x" }] }),
      -32602,
      200,
      "role",
    ],
    [server.rpc("message/stream", ask("hi", { combo: " " })), -32602, 200, "combo"],
    [server.send("hi", { model: "nobody/nothing" }), -32602, 200, "nobody"],
    [server.send("hi", { budget: -1 }), -32602, 200, "budget"],
    [server.rpc("tasks/cancel", { taskId: finished }), -32602, 400, "completed"],
    [server.send("hi", { budget: 0 }), -32603, 500, "budget"],
  ];
  for (const [reply, code, status, cause] of cases) {
    const { body: { error }, ...response } = await reply;
    assertEquals([error.code, response.status], [code, status], error.message);
    assertStringIncludes(error.message, cause);
    assertEquals(response.headers.has("www-authenticate"), status === 401);
  }
  assertEquals((await server.get("/api/a2a/tasks")).body.total, 2);
});

Deno.test("a failed task's error carries the task and the metadata so far", async () => {
  await using server = await startRouted({ status: 400, message: "bad temperature" });
  const { status, body: { error } } = await server.send("hi");
  assertEquals([status, error.code, error.data.task.state], [500, -32603, "failed"]);
  assertEquals(error.data.metadata.resilience_trace[0].event, "primary_selected");
  const { task } = (await server.get(`/api/a2a/tasks/${error.data.task.id}`)).body;
  assertEquals(task.artifacts, [{ type: "error", content: error.message }]);
});

Deno.test("while A2A is off the reply says how to switch it on, and the switch is stored", async () => {
  await using first = await startServer({ enable: undefined });
  const { status, body } = await first.send("hi");
  assertEquals([status, body.id, body.error.code], [503, 1, -32000]);
  assertStringIncludes(body.error.message, "--enable");
  assertEquals((await first.get("/api/a2a/tasks")).status, 200);
  await first.request("PATCH", "/api/settings", { a2aEnabled: true });
  await first.close();
  await using second = await startServer({ enable: undefined, dataDir: first.dataDir });
  assertStringIncludes((await second.send("hi")).body.error.message, "OPENAI_API_KEY");
});

Deno.test("ids keep their type, with a trailing slash, a BOM or curl's content type", async () => {
  await using server = await startRouted();
  const headers = { "content-type": "application/x-www-form-urlencoded" };
  for (const id of [0, "7", null]) {
    const call = JSON.stringify({ jsonrpc: "2.0", id, method: "message/send", params: ask("hi") });
    const { body } = await server.post("/a2a/", `\uFEFF${call}\r\n`, { headers });
    assertEquals([body.id, body.result.task.state], [id, "completed"]);
  }
});
