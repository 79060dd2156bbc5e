import { assertEquals, assertFalse, assertStringIncludes, assertThrows } from "@std/assert";
import { discoverModels, resolveConfig } from "../../src/config/mod.ts";
import { Secrets, SetupError } from "../../src/core/mod.ts";
import { ManualClock } from "../support/clock.ts";
import { startProvider } from "../support/provider.ts";
import { testRuntime } from "../support/runtime.ts";

const KEY = "sk-planted-0123456789-0123456789";
const LOCAL = { baseUrl: "http://127.0.0.1:8080/v1", models: { tiny: {} } };
const resolve = (input, env = {}) => resolveConfig(input, env, new Secrets());
const one = (entry, env) => resolve({ providers: entry }, env).providers[0];
const idsFrom = (env, input) => resolve(input, env).providers.map(({ id }) => id);
const inAuto = ({ models }) => models.filter(({ uses }) => uses.length > 0).map(({ id }) => id);

Deno.test("with no providers named, only their own variables switch them on", () => {
  assertEquals(idsFrom({ HF_TOKEN: KEY, GITHUB_TOKEN: KEY }), []);
  const env = { GROQ_API_KEY: KEY, MOONSHOT_API_KEY: KEY, OLLAMA_HOST: "0.0.0.0" };
  assertEquals(idsFrom(env), ["groq", "moonshotai", "ollama"]);
  assertEquals(idsFrom(env, { providers: { local: LOCAL } }), ["local"]);
});

Deno.test("addresses from the environment are read as their own tools read them", () => {
  const cases = [
    [{ OLLAMA_HOST: "0.0.0.0" }, "http://127.0.0.1:11434/v1"],
    [{ OLLAMA_HOST: ":5000" }, "http://127.0.0.1:5000/v1"],
    [{ OLLAMA_HOST: "https://gpu.example/v1/" }, "https://gpu.example/v1"],
    [{ OPENAI_BASE_URL: "http://vllm:8000/v1/", OPENAI_API_KEY: KEY }, "http://vllm:8000/v1"],
    [{ OPENAI_BASE_URL: "http://vllm:8000/v1/chat/completions" }, "http://vllm:8000/v1"],
  ];
  for (const [env, baseUrl] of cases) assertEquals(one({}, env).baseUrl, baseUrl);
});

Deno.test("a known server's address may leave out the version segment", () => {
  assertEquals(one({ ollama: { baseUrl: "http://gpu:11434/" } }).baseUrl, "http://gpu:11434/v1");
  assertEquals(one({ mine: { baseUrl: "http://gpu:11434/" } }).baseUrl, "http://gpu:11434");
});

Deno.test("no price is unknown, a zero is free, and a local preset is free", () => {
  const models = { a: {}, b: { price: { input: 0, output: 0 } } };
  const prices = (id) => one({ [id]: { ...LOCAL, models } }).models.map(({ price }) => price);
  assertEquals(prices("mine"), [null, models.b.price]);
  assertEquals(prices("ollama"), [models.b.price, models.b.price]);
});

Deno.test("declared models overlay the catalog, and `auto` replaces its short list", () => {
  const env = { OPENAI_API_KEY: KEY };
  const [model] = one({ openai: { models: { "gpt-4o": { maxOutputTokens: 5 } } } }, env).models;
  assertEquals([model.maxOutputTokens, model.price.output, model.uses], [5, 10, ["general"]]);
  assertEquals(inAuto(one({ openai: { auto: ["GPT-4o"] } }, env)), ["gpt-4o"]);
  assertEquals(inAuto(one({ openai: LOCAL })), ["tiny"]);
});

Deno.test("a connection keeps its id when keys move, and every credential is a secret", () => {
  const ids = (apiKeys) => one({ p: { ...LOCAL, apiKeys } }).connections.map(({ id }) => id);
  assertEquals(ids(["first", "second"]), ids(["second", "first"]).reverse());
  const secrets = new Secrets();
  const headers = { "X-Api-Token": "Bearer in-a-header", "x-team": "blue-team" };
  resolveConfig({ providers: { p: { ...LOCAL, apiKeys: [KEY], headers } } }, {}, secrets);
  assertEquals(secrets.scrub(`${KEY} in-a-header blue-team`), "[secret] [secret] blue-team");
});

Deno.test("a key travels over plain HTTP only to a private host", () => {
  const at = (host, apiKeys = [KEY]) => one({ p: { baseUrl: `http://${host}/v1`, apiKeys } });
  for (const host of ["localhost", "[::1]", "10.1.2.3", "vllm", "host.docker.internal"]) {
    assertEquals(at(host).local, true);
  }
  for (const host of ["api.example", "8.8.8.8", "134744072", "[::ffff:8.8.8.8]", "10.example"]) {
    assertThrows(() => at(host), SetupError, "providers.p.baseUrl: a credential would travel");
    assertEquals(at(host, []).local, false);
  }
});

Deno.test("a mistake is named by its path, with the likely fix and no secret", () => {
  const local = (fields) => ({ providers: { local: { ...LOCAL, ...fields } } });
  const combo = (target) => ({ ...local(), combos: { c: { targets: ["local/tiny", target] } } });
  const oauth = { tokenUrl: "http://id.example/token", clientId: "a", clientSecret: KEY };
  const cases = [
    [{ provider: {} }, 'provider: unknown key. Did you mean "providers"?'],
    [local({ apiKey: KEY }), 'providers.local.apiKey: unknown key. Did you mean "apiKeys"?'],
    [local({ [KEY]: null }), "unknown key"],
    [local({ quota: { requestsPerDay: "8k" } }), "Write it in digits"],
    [local({ protocol: "antropic" }), 'Did you mean "anthropic"?'],
    [local({ apiKeys: ["${NOPE}"] }), "providers.local.apiKeys[0]: the variable NOPE is not set"],
    [local({ apiKeys: ["$NOPE"] }), "Write a variable as ${NAME}"],
    [local({ apiKeys: [`${KEY}\n${KEY}`] }), "providers.local.apiKeys[0]: Must be one line"],
    [local({ baseUrl: `https://me:${KEY}@x.example` }), "must not hold a user name or password"],
    [local({ baseUrl: "localhost:8080" }), "starts with http:// or https://"],
    [local({ oauth }), "providers.local.oauth.tokenUrl: a credential would travel"],
    [local({ models: { m: { price: { input: 1 } } } }), "models.m.price.output: is required"],
    [local({ auto: ["tini"] }), 'Did you mean "tiny"?'],
    [{ providers: { antropic: null } }, 'Did you mean "anthropic"?'],
    [{ providers: { anthropic: null } }, "Set ANTHROPIC_API_KEY"],
    [{ providers: { "a/b": LOCAL } }, "providers.a/b: an id cannot"],
    [combo("local/tini"), 'combos.c.targets[1]: no configured provider has "local/tini"'],
    [combo({ target: "locl/tiny" }), 'Did you mean "local"?'],
    [combo("groq/x"), "GROQ_API_KEY"],
    [combo("c"), "has a cycle: c → c"],
    [[], "config: must be an object"],
  ];
  for (const [input, expected] of cases) {
    const { message } = assertThrows(() => resolve(input), SetupError);
    assertStringIncludes(message, expected);
    assertFalse(message.includes(KEY), message);
  }
});

Deno.test("a server with no declared models is asked for them, and no other is", async () => {
  const models = [{ id: "chatty", meta: { n_ctx: 512 } }, "nomic-embed-text"];
  await using server = await startProvider({ models });
  const providers = { ollama: { baseUrl: server.url }, declared: server.entry() };
  const runtime = testRuntime(new ManualClock());
  const combos = { c: { targets: ["ollama/later"] } };
  const config = await discoverModels(resolve({ providers, combos }), runtime);
  assertEquals(config.providers.map(inAuto), [["chatty"], ["m"]]);
  const [{ contextWindow, price }] = config.providers[0].models;
  assertEquals([contextWindow, price], [512, { input: 0, output: 0 }]);
  assertEquals(await discoverModels(config, runtime) === config, true);

  await server.close();
  const alone = resolve({ providers });
  assertEquals(await discoverModels(alone, runtime) === alone, true);
  assertStringIncludes(runtime.lines.join(), "could not list a provider's models");
});

Deno.test("a proxy for OpenAI keeps the short list; another server offers its own", async () => {
  const [general] = one({}, { OPENAI_API_KEY: KEY }).models
    .filter(({ uses }) => uses.includes("general")).map(({ id }) => id);
  for (const [models, expected] of [[[general, "dear"], [general]], [["mine"], ["mine"]]]) {
    await using server = await startProvider({ models });
    const config = resolve({}, { OPENAI_BASE_URL: server.url });
    const { providers } = await discoverModels(config, testRuntime(new ManualClock()));
    assertEquals(inAuto(providers[0]), expected);
  }
});

Deno.test("GOOGLE_API_KEY stands in for GEMINI_API_KEY", () => {
  for (const config of [{}, { providers: { google: {} } }]) {
    const keyOf = (env) => resolve(config, env).providers[0].connections[0].apiKey;
    assertEquals(keyOf({ GOOGLE_API_KEY: KEY }), KEY);
    assertEquals(keyOf({ GOOGLE_API_KEY: "another-key", GEMINI_API_KEY: KEY }), KEY);
  }
});

Deno.test("auto takes no dear, outdated or non-chat model from a server's list", async () => {
  const notChat = [
    "gpt-image-1",
    "davinci-002",
    "gpt-3.5-turbo-instruct",
    "gpt-4o-realtime-preview",
  ];
  const poor = ["o1-pro", "o1-2024-12-17", "gpt-5-pro", "gpt-4", "gpt-3.5-turbo", "gpt-4.1-nano"];
  const sound = ["gpt-4o", "gpt-4o-mini", "llama-3-70b-instruct"];
  const cases = [[[...notChat, ...poor, ...sound], sound], [[...notChat, "o1-pro", "gpt-4"], [
    "gpt-4",
  ]]];
  for (const [models, expected] of cases) {
    await using server = await startProvider({ models });
    const config = resolve({}, { OPENAI_BASE_URL: server.url });
    const { providers: [found] } = await discoverModels(config, testRuntime(new ManualClock()));
    assertEquals(found.models.filter(({ uses }) => uses.length > 0).map(({ id }) => id), expected);
  }
});
