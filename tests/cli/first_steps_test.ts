import { assertEquals, assertStringIncludes } from "@std/assert";
import { greeting } from "../../src/cli/greeting.ts";
import { run } from "./run.ts";
import { startServer } from "../support/server.ts";

/** A server that lists one model and has nothing else, like `llama-server` at a wrong path. */
function listingOnly() {
  return Deno.serve(
    { hostname: "127.0.0.1", port: 0, onListen() {} },
    ({ url }) =>
      url.endsWith("/models")
        ? Response.json({ data: [{ id: "tiny" }] })
        : Response.json({ error: { message: "File Not Found" } }, { status: 404 }),
  );
}

Deno.test("a newcomer's slips get an answer that says what to do", async (t) => {
  await using provider = listingOnly();
  const baseUrl = `http://127.0.0.1:${provider.addr.port}`;
  await using server = await startServer({ config: { providers: { openai: { baseUrl } } } });

  await t.step("start-up tells the models that auto uses from the catalog's", () => {
    assertStringIncludes(greeting(server, {}), "models, 1 for auto)");
  });

  await t.step("a provider's bare 404 points at baseUrl", async () => {
    const params = { messages: [{ role: "user", content: "Hi" }] };
    const body = JSON.stringify({ jsonrpc: "2.0", id: 1, method: "message/send", params });
    const { error } = await (await fetch(`${server.url}/a2a`, { method: "POST", body })).json();
    assertStringIncludes(error.message, "HTTP 404: File Not Found (check baseUrl");
  });

  await t.step("the endpoint opened in a browser names its method", async () => {
    assertEquals(await (await fetch(`${server.url}/a2a`)).json(), {
      error: "No route for GET /a2a. It takes POST. The API is described at /docs.",
    });
  });
});

Deno.test("a server started in its client's shell does not take itself for a provider", async () => {
  const probe = Deno.listen({ hostname: "127.0.0.1", port: 0 });
  const { port } = probe.addr;
  probe.close();
  const env = { OPENAI_BASE_URL: `http://localhost:${port}/v1` };
  const { code, err } = await run(["start", "--port", String(port)], { env });
  assertEquals(code, 1);
  assertStringIncludes(err, "If OPENAI_BASE_URL is set for a client, unset it");
});
