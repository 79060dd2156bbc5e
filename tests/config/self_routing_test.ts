import { assertEquals, assertRejects, assertStringIncludes } from "@std/assert";
import { startServer } from "../support/server.ts";

Deno.test("a provider that is this server is refused by the API and on reload", async () => {
  const configFile = await Deno.makeTempFile({ suffix: ".yaml" });
  await using server = await startServer({
    configFile,
    env: { OMNIROUTE_API_KEY: "operator-key" },
  });
  const self = { baseUrl: `${server.url}/v1`, models: { auto: {} } };
  const { status, body } = await server.request("PUT", "/api/providers/self", self);
  assertEquals(status, 400);
  assertStringIncludes(body.error, "this server's own address");

  await Deno.writeTextFile(configFile, JSON.stringify({ providers: { self } }));
  await assertRejects(() => server.reload(), Error, "this server's own address");
  assertEquals((await server.get("/api/providers")).body.providers, []);
});
