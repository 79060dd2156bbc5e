import { assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { startProvider } from "../support/provider.ts";
import { ask, startServer } from "../support/server.ts";

Deno.test("an unknown query parameter is refused on our own routes, and only there", async () => {
  await using server = await startServer();
  const { status, body } = await server.get("/api/a2a/tasks?status=failed");
  assertEquals(status, 400);
  assertMatch(body.error, /^status: unknown query parameter\. GET \/api\/a2a\/tasks takes .*state/);
  assertMatch((await server.get("/api/settings?x=1")).body.error, /takes none/);
  for (const path of ["/a2a/tasks", "/.well-known/agent-card.json", "/", "/healthz"]) {
    assertEquals((await server.get(`${path}?utm_source=x`)).status, 200, path);
  }
});

Deno.test("a budget or a model in the query is refused, with where it belongs", async () => {
  await using provider = await startProvider();
  await using server = await startServer({ config: { providers: { a: provider.entry() } } });
  const rpc = { jsonrpc: "2.0", id: 1, method: "message/send", params: ask("Hi") };
  const message = { messageId: "m", role: "ROLE_USER", parts: [{ text: "Hi" }] };
  const chat = { model: "a/m", max_tokens: 9, messages: [{ role: "user", content: "Hi" }] };
  const cases = [
    ["/a2a?budget=0", rpc, "metadata.budget"],
    ["/a2a/message:send?x=1&Model=a/m", { message }, "metadata.model"],
    ["/v1/chat/completions?BUDGET=0", chat, "x-omniroute-budget"],
    ["/messages?model=a/m", chat, "field model"],
  ];
  for (const [path, body, place] of cases) {
    assertStringIncludes(JSON.stringify((await server.post(path, body)).body), place);
  }
  assertEquals(provider.calls.length, 0);
  assertEquals((await server.post("/v1/messages?beta=true", chat)).status, 200);
});
