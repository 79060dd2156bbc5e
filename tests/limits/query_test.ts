import { assertEquals, assertMatch } from "@std/assert";
import { startServer } from "../support/server.ts";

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
