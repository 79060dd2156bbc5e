import { assertEquals } from "@std/assert";
import { readEnvironment } from "../../src/core/mod.ts";
import { logIn, PASSWORD } from "../access/support.ts";
import { startProvider } from "../support/provider.ts";
import { startServer } from "../support/server.ts";

Deno.test("a config and a .env with a BOM, CRLF, spaces and trailing slashes work", async () => {
  await using provider = await startProvider();
  const folder = await Deno.makeTempDir();
  const save = async (name, lines) => {
    await Deno.writeTextFile(`${folder}/${name}`, `\uFEFF${lines.join("  \r\n")}  \r\n`);
    return `${folder}/${name}`;
  };
  const saved = {
    OMNIROUTE_API_KEY: "operator-key",
    SAVED_PROVIDER_KEY: '" provider-key "',
    INITIAL_PASSWORD: PASSWORD,
    REQUIRE_API_KEY: "TRUE",
    OMNIROUTE_BASE_URL: "https://agent.example.com/",
  };
  const lines = Object.entries(saved).map(([name, value]) => ` ${name} = ${value}`);
  const read = readEnvironment(await save(".env", lines));
  const env = Object.fromEntries(Object.keys(saved).map((name) => [name, read[name]]));
  const configFile = await save("omniroute.yaml", [
    "providers:",
    "  a:",
    "    protocol: openai",
    `    baseUrl: " ${provider.url}/ "`,
    '    apiKeys: ["${SAVED_PROVIDER_KEY}"]',
    "    models: { m: {} }",
  ]);
  await using server = await startServer({ env, configFile });

  assertEquals((await server.as("operator-key").send("Hi")).body.result.task.state, "completed");
  const [{ path, key }] = provider.calls;
  assertEquals([path, key], ["/v1/chat/completions", "provider-key"]);
  await logIn(server);
  const { body } = await server.get("/api/a2a/status");
  assertEquals(body.agent.url, "https://agent.example.com/a2a");
});
