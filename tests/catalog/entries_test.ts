import {
  assert,
  assertEquals,
  assertFalse,
  assertGreaterOrEqual,
  assertMatch,
  assertStringIncludes,
} from "@std/assert";
import { resolveConfig } from "../../src/config/mod.ts";
import { Secrets, textPart } from "../../src/core/mod.ts";
import {
  catalogProviders,
  createProviderClient,
  findCatalogProvider,
  isPrivateHost,
  unlistedModel,
} from "../../src/providers/mod.ts";
import { ManualClock } from "../support/clock.ts";
import { startProvider } from "../support/provider.ts";
import { testRuntime } from "../support/runtime.ts";
import { startServer } from "../support/server.ts";
import { createServiceAccount, KEY, resolveOne, serveJson } from "./support.ts";

/** What a request of each protocol must have: its path's end, its key's header and its turns. */
const REQUESTS = {
  "openai": [/\/chat\/completions$/, "authorization", "messages"],
  "openai-responses": [/\/responses$/, "authorization", "input"],
  "anthropic": [/\/v1\/messages$/, "x-api-key", "messages"],
  "gemini": [/\/models\/[^/]+:generateContent$/, "x-goog-api-key", "contents"],
};

async function readCatalog() {
  await using server = await startServer();
  return (await server.get("/api/catalog")).body.providers;
}

Deno.test("every entry, by its name alone, gives an HTTPS address and a sound request", async () => {
  let request;
  await using standIn = serveJson(async ({ pathname }, incoming) => {
    if (pathname === "/token") return { access_token: KEY };
    request = { pathname, headers: incoming.headers, text: await incoming.text() };
    return new Response("{}", { status: 418 });
  });
  const keyFile = await Deno.makeTempFile();
  await Deno.writeTextFile(
    keyFile,
    createServiceAccount({ token_uri: `${standIn.url}/token` }).text,
  );
  const runtime = testRuntime(new ManualClock());
  const client = createProviderClient({ runtime, maxReplyBytes: () => 1e6, env: {} });
  await using _closing = { [Symbol.asyncDispose]: () => client.close() };
  const entries = await readCatalog();
  assertGreaterOrEqual(entries.filter(({ credential }) => credential === "api-key").length, 250);

  for (const { id, local, baseUrl, keyVariables, addressVariables } of entries) {
    const part = baseUrl.match(/^https:\/\/\$\{\w+\}\//) ? "https://mine.example.com/" : "mine";
    const env = Object.fromEntries(addressVariables.map((name) => [name, part]));
    if (keyVariables[0]) env[keyVariables[0]] = KEY;
    env.GOOGLE_APPLICATION_CREDENTIALS = keyFile;
    const { providers: [found], timeouts } = resolveConfig(
      { providers: { [id]: {} } },
      env,
      runtime.secrets,
    );
    const { origin, hostname } = new URL(found.baseUrl);
    assertEquals(isPrivateHost(hostname), local, id);
    if (!local) assertMatch(found.baseUrl, /^https:\/\/([a-z\d-]+\.)+[a-z]+(\/[\w.-]+)*$/, id);
    assert(found.discovery || found.models.some(({ uses }) => uses.length > 0), id);

    // Only the origin is replaced, so that nothing leaves this machine.
    const provider = JSON.parse(JSON.stringify(found).replaceAll(`"${origin}`, `"${standIn.url}`));
    const byProtocol = new Map(provider.models.map((model) => [model.protocol, model]));
    for (const model of byProtocol.size > 0 ? byProtocol.values() : [unlistedModel("m", null)]) {
      const { failure } = await client.call({
        provider,
        connection: provider.connections[0],
        model,
        prompt: { messages: [{ role: "user", parts: [textPart("Name a river.")] }] },
        owner: "",
        conversationKey: () => "conversation",
        timeouts,
        signal: new AbortController().signal,
      });
      const label = `${id}/${model.id}`;
      const [path, usualHeader, turns] = REQUESTS[model.protocol ?? provider.protocol];
      const header = { "azure": "api-key", "google-vertex": "authorization" }[id] ?? usualHeader;
      const body = JSON.parse(request.text);
      assertEquals(failure.status, 418, label);
      assertMatch(request.pathname, path, label);
      assertFalse(/\/\/|\/v1\/v1/.test(request.pathname), label);
      assertStringIncludes(JSON.stringify(body[turns]), "Name a river.", label);
      if (turns !== "contents") assertEquals(body.model, model.id, label);
      const key = header === "authorization" ? `Bearer ${KEY}` : KEY;
      assertEquals(request.headers.get(header), provider.noAuth ? null : key, label);
    }
  }
});

Deno.test("every id and alias means one provider", async () => {
  const entries = await readCatalog();
  const names = entries.flatMap(({ id, aliases }) => [id, ...aliases].map((name) => [name, id]));
  assertEquals(new Map(names).size, names.length);
  for (const [name, id] of names) assertEquals(findCatalogProvider(name.toUpperCase()).id, id);
});

Deno.test("no variable switches on a cloud, a local server or the long tail", async () => {
  const entries = await readCatalog();
  const variables = entries.flatMap((entry) => [...entry.keyVariables, ...entry.addressVariables]);
  const env = Object.fromEntries(variables.map((name) => [name, KEY]));
  env.AZURE_OPENAI_ENDPOINT = "https://mine.openai.azure.com";
  const found = resolveConfig({}, env, new Secrets()).providers.map(({ id }) => id);
  assertEquals(found, entries.filter(({ foundByKey }) => foundByKey).map(({ id }) => id));
  assertEquals([...new Set(found.map((id) => findCatalogProvider(id).kind))], ["built-in"]);
});

Deno.test("a long-tail provider is asked for its models, and answers under auto", async () => {
  const pricing = { prompt: "0.000001", completion: "0.000002" };
  await using provider = await startProvider({ models: [{ id: "m", pricing }] });
  const config = { providers: { Scaleway: { baseUrl: provider.url } } };
  await using server = await startServer({ config, env: { SCALEWAY_API_KEY: KEY } });
  const { metadata } = (await server.send("Hi")).body.result;
  assertEquals([metadata.cost_envelope.actual, provider.calls[0].key], [0.00002, KEY]);
});

Deno.test("the card counts the catalog's providers", async () => {
  await using server = await startServer();
  const { providers } = (await server.get("/api/catalog")).body;
  const { description } = (await server.get("/.well-known/agent-card.json")).body;
  const count = (test) => providers.filter(test).length;
  assertEquals(providers.length, catalogProviders().length);
  assertStringIncludes(
    description,
    `${providers.length} providers, ${count(({ freeTier }) => freeTier)} with a free tier and ` +
      `${count(({ credential }) => credential === "none")} that need no key`,
  );
});

Deno.test("vLLM and LM Studio need no key, and take one", () => {
  const describe = (id, env) => {
    const { baseUrl, connections: [{ apiKey }] } = resolveOne({ [id]: {} }, env);
    return [baseUrl, apiKey];
  };
  assertEquals(describe("vLLM", { VLLM_API_KEY: KEY }), ["http://127.0.0.1:8000/v1", KEY]);
  assertEquals(describe("lm-studio", {}), ["http://127.0.0.1:1234/v1", undefined]);
});

Deno.test("a model's own protocol and extra fields reach the provider", async () => {
  await using provider = await startProvider();
  const model = { protocol: "anthropic", extraBody: { tier: "flex" } };
  const entry = provider.entry(model, { extraBody: { tier: "auto", trace: null } });
  await using server = await startServer({ config: { providers: { p: entry } } });
  await server.send("Hi");
  const [{ path, body }] = provider.calls;
  assertEquals([path, body.tier, body.trace], ["/v1/messages", "flex", null]);
});
