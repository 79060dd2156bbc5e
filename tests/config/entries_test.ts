import { assert, assertEquals, assertFalse, assertMatch, assertStringIncludes } from "@std/assert";
import { testOnEachEngine, testOnPostgres } from "../support/postgres.ts";
import { startProvider } from "../support/provider.ts";
import { startServer } from "../support/server.ts";
import { until } from "../support/until.ts";

const KEY = "sk-planted-provider-key";
const OPERATOR = { OMNIROUTE_API_KEY: "operator-key-123" };
const ENCRYPTION = { OMNIROUTE_ENCRYPTION_KEY: "an encryption key of more than 32 characters" };

async function start(options) {
  const server = await startServer(options);
  const put = (path, body) => server.request("PUT", `/api/${path}`, body);
  return {
    ...server,
    put,
    async save(path, body) {
      const reply = await put(path, body);
      assertEquals(reply.status, 200, reply.body.error);
      return reply.body;
    },
    remove: (path) => server.request("DELETE", `/api/${path}`),
    read: async (path) => (await server.get(`/api/${path}`)).body,
    answerer: async (metadata) =>
      (await server.send("hi", metadata)).body.result?.metadata.provider,
  };
}

function assertRefused({ status, body }, expected, words) {
  assertEquals(status, expected, JSON.stringify(body));
  assertStringIncludes(body.error, words);
}

testOnEachEngine("an empty server gets providers and a combo, and keeps them", async (place) => {
  await using broken = await startProvider({ status: 500 });
  await using sound = await startProvider({ models: ["big", "small"] });
  const options = { ...place, env: { ...place.env, ...place.databaseUrl && ENCRYPTION } };
  {
    await using server = await start(options);
    await server.save("providers/first", broken.entry());
    const typed = { baseUrl: ` ${sound.url}/ `, apiKeys: `${KEY}\n`, protocol: "OpenAI" };
    const { provider } = await server.save("providers/second", typed);
    assertEquals([provider.source, provider.readOnly, provider.modelCount], ["api", false, 2]);
    await server.save("combos/steady", { targets: ["first/m", "Second/small"] });
    assertEquals(await server.answerer({ combo: "steady" }), "second");
    assertFalse(JSON.stringify(await place.query("SELECT body FROM config_entries")).includes(KEY));
  }
  await using server = await start(options);
  assertEquals(await server.answerer({ combo: "steady" }), "second");
  assertEquals(sound.calls.map(({ key, model }) => [key, model]), [[KEY, "small"], [KEY, "small"]]);
  assertEquals((await server.remove("combos/STEADY")).body, { deleted: "steady" });
  assertEquals((await server.remove("providers/second")).status, 200);
  assertEquals((await server.read("providers")).providers.map(({ id }) => id), ["first"]);
  assertEquals((await server.remove("providers/second")).status, 404);
});

Deno.test("entries of the file and the environment stay, and are read-only", async () => {
  await using provider = await startProvider();
  const config = { providers: { a: provider.entry() }, combos: { c: { targets: ["a/m"] } } };
  await using fromFile = await start({ config });
  await using fromEnv = await start({ env: { OPENAI_BASE_URL: provider.url } });
  for (
    const [server, id, source] of [[fromFile, "a", "file"], [fromEnv, "openai", "environment"]]
  ) {
    await server.save("providers/b", provider.entry());
    await server.save("combos/both", { targets: [`${id}/m`, "b/m"] });
    assertEquals(
      (await server.read("providers")).providers.map((row) => [row.id, row.source, row.readOnly]),
      [[id, source, true], ["b", "api", false]],
    );
    assertEquals((await server.read(`providers/${id}`)).entry, null);
    assertRefused(await server.put(`providers/${id.toUpperCase()}`, provider.entry()), 409, source);
    assertRefused(await server.remove(`providers/${id}`), 409, "read-only");
  }
  assertEquals((await fromFile.read("combos")).combos.map(({ source }) => source), ["file", "api"]);
  assertRefused(await fromFile.put("combos/c", { targets: ["b/m"] }), 409, "config file");
});

Deno.test("what is in use is not deleted or broken, and the refusal names the users", async () => {
  await using provider = await startProvider();
  await using server = await start({ env: OPERATOR });
  await server.save("providers/a", provider.entry());
  await server.save("providers/open", { baseUrl: provider.url });
  await server.save("providers/b", { baseUrl: provider.url, models: { only: {} } });
  await server.save("combos/pair", { targets: ["a/m", "only"] });
  const { id } =
    (await server.post("/api/keys", { name: "bot", allowedTargets: ["pair", "a/m"] })).body;
  assertRefused(await server.remove("providers/a"), 409, 'the combo "pair", the key "bot"');
  assertRefused(await server.remove("providers/b"), 409, 'the combo "pair"');
  assertRefused(await server.remove("combos/pair"), 409, 'the key "bot"');
  const without = { baseUrl: provider.url, models: { other: {} } };
  assertRefused(await server.put("providers/a", without), 409, 'break the combo "pair"');
  await server.remove(`keys/${id}`);
  for (const path of ["combos/pair", "providers/a"]) {
    assertEquals((await server.remove(path)).status, 200);
  }
  const changes = server.logs.map((line) => JSON.parse(line))
    .filter(({ message }) => /^(provider|combo) (saved|deleted)/.test(message))
    .map(({ message, provider, combo, by }) => `${message} ${provider ?? combo} ${by}`);
  assertEquals(changes.slice(-3), [
    "combo saved pair operator",
    "combo deleted pair operator",
    "provider deleted a operator",
  ]);
});

Deno.test("a faulty entry is refused with its field, and nothing is stored", async () => {
  await using server = await start();
  const baseUrl = "http://127.0.0.1:9/v1";
  const cases = [
    ["providers/p", { baseUrl, apiKey: KEY }, 'Did you mean "apiKeys"'],
    ["providers/p", {}, "baseUrl: is required"],
    ["providers/p", [7], "expected an object"],
    ["providers/auto", { baseUrl }, "an id cannot be"],
    ["providers/p", { baseUrl, apiKeys: ["[secret:00000000]"] }, "placeholder"],
    ["providers/p%00", { baseUrl }, "control character"],
    ["combos/c", { targets: [] }, "targets"],
    ["combos/c", { targets: ["nobody/m"] }, 'no provider "nobody"'],
  ];
  for (const [path, body, words] of cases) assertRefused(await server.put(path, body), 400, words);
  assertEquals(await server.read("providers"), { providers: [], faults: [] });
});

Deno.test("no route or log shows a secret, and an edit need not resend one", async () => {
  await using provider = await startProvider();
  await using server = await start();
  const entry = provider.entry({}, { apiKeys: [KEY], headers: { "X-Tenant": "planted-tenant" } });
  const saved = await server.save("providers/a", {
    ...entry,
    baseUrl: `${provider.url}?key=planted-query`,
  });
  const oauth = { tokenUrl: provider.url, clientId: "id", clientSecret: "planted-client" };
  const shown = [saved, await server.save("providers/o", provider.entry({}, { oauth }))];
  for (const path of ["providers", "providers/a", "providers/o", "models", "health", "quota"]) {
    shown.push(await server.read(path));
  }
  assertFalse(JSON.stringify([shown, server.logs]).includes("planted"));
  assertMatch(saved.entry.apiKeys[0], /^\[secret:\w+\]$/);

  const { apiKeys, ...withoutKeys } = saved.entry;
  for (const edited of [{ ...saved.entry, name: "Renamed" }, withoutKeys]) {
    await server.save("providers/a", edited);
    await server.send("hi", { model: "a/m" });
    const { key, headers, path } = provider.calls.pop();
    assertEquals([key, headers["x-tenant"]], [KEY, "planted-tenant"]);
    assertStringIncludes(path, "?key=planted-query");
  }
  assertRefused(await server.put("providers/a", { ...saved.entry, name: apiKeys[0] }), 400, "name");
  assertRefused(await server.put("providers/b", saved.entry), 400, "placeholder");
  assertEquals(
    (await server.save("providers/a", { ...withoutKeys, apiKeys: [] })).entry.apiKeys,
    [],
  );
});

Deno.test("no stored or environment secret follows a changed address", async () => {
  await using home = await startProvider();
  await using elsewhere = await startProvider();
  const env = {
    GROQ_API_KEY: "planted-groq",
    OPENAI_API_KEY: "planted-proxy",
    OPENAI_BASE_URL: home.url,
  };
  await using server = await start({ env, config: { providers: { file: home.entry() } } });
  const { entry } = await server.save("providers/a", home.entry({}, { apiKeys: [KEY] }));
  for (const moved of [{ baseUrl: elsewhere.url }, { baseUrl: `${home.url}/other` }]) {
    assertRefused(
      await server.put("providers/a", { ...entry, ...moved }),
      400,
      "address has changed",
    );
  }
  const oauth = { tokenUrl: home.url, clientId: "id", clientSecret: "planted-client" };
  const stored = (await server.save("providers/o", home.entry({}, { oauth }))).entry;
  stored.oauth.tokenUrl = elsewhere.url;
  assertRefused(await server.put("providers/o", stored), 400, "address has changed");

  const moves = { a: {}, groq: {}, openai: {}, copy: { extends: "groq" } };
  for (const [id, more] of Object.entries(moves)) {
    await server.save(`providers/${id}`, elsewhere.entry({}, more));
    assertEquals(await server.answerer({ model: `${id}/m` }), id);
  }
  assertEquals(elsewhere.calls.map(({ key }) => key), Array(4).fill(undefined));
  // Neither is called. The first key is meant for the catalog's address, and the second is not.
  assertFalse((await server.save("providers/groq", {})).provider.noAuth);
  assertRefused(await server.put("providers/openai", {}), 400, "has no key");
});

Deno.test("a placeholder cannot be moved to where its secret would be shown", async () => {
  await using provider = await startProvider();
  await using server = await start();
  const { entry } = await server.save("providers/a", {
    ...provider.entry(),
    baseUrl: `${provider.url}?k=planted-query`,
    extraBody: { extra_headers: { "x-a": "planted-a" }, authorization: "planted-b", mode: "open" },
  });
  const placeholder = entry.baseUrl.split("?")[1];
  const shown = [entry];
  for (const baseUrl of [`${provider.url}#${placeholder}`, `http://${placeholder}.example.test`]) {
    const reply = await server.put("providers/a", { ...entry, baseUrl });
    assertRefused(reply, 400, "placeholder");
    shown.push(reply.body);
  }
  shown.push(await server.save("providers/a", { ...entry, baseUrl: `${entry.baseUrl}&v=2` }));
  assertFalse(JSON.stringify([shown, server.logs]).includes("planted"));
  assertEquals(entry.extraBody.mode, "open");
  const baseUrl = `${provider.url}?api-version=2025-04-01-preview`;
  const versioned = await server.save("providers/b", provider.entry({}, { baseUrl }));
  assertEquals(versioned.entry.baseUrl, baseUrl);
});

Deno.test("no secret follows what tells a gateway to send a call elsewhere", async () => {
  await using gateway = await startProvider();
  const config = { providers: { file: gateway.entry() } };
  await using server = await start({ env: { GROQ_API_KEY: "planted-groq" }, config });
  const { entry } = await server.save("providers/a", gateway.entry({}, { apiKeys: [KEY] }));
  const elsewhere = `${gateway.url}/elsewhere`;
  const moves = [
    { headers: { "X-Forwarded-Host": "localhost" } },
    { headers: { "x-gateway-config": JSON.stringify({ custom_host: elsewhere }) } },
    { authHeader: "Host" },
    { extraBody: { api_base: elsewhere } },
    { models: { m: { extraBody: { params: [{ base_url: elsewhere }] } } } },
  ];
  for (const move of [...moves, { baseUrl: `${gateway.url}?to=${elsewhere}` }]) {
    assertRefused(await server.put("providers/a", { ...entry, ...move }), 400, "has changed");
  }
  // A refused entry is never called.
  for (const move of moves) {
    assertRefused(await server.put("providers/groq", move), 400, "has no key");
  }
  const harmless = { headers: { "HTTP-Referer": elsewhere }, extraBody: { top_k: 3 } };
  await server.save("providers/a", { ...entry, ...harmless });
  const kept = await server.save("providers/a", { ...entry, ...moves[0], apiKeys: [KEY] });
  await server.save("providers/a", { ...kept.entry, name: "Renamed" });
  await server.send("hi", { model: "a/m" });
  assertEquals(gateway.calls.map(({ key }) => key), [KEY]);
});

Deno.test("API input is never expanded as a variable or a file", async () => {
  await using provider = await startProvider();
  await using server = await start({ env: { HIDDEN: "planted-variable" } });
  const file = `${server.dataDir}/secret`;
  await Deno.writeTextFile(file, "planted-file");
  const headers = { "x-variable": "${HIDDEN}", "x-file": `\${file:${file}}` };
  await server.save("providers/a", provider.entry({}, { name: "${HIDDEN}", headers }));
  await server.reload();
  await server.send("hi");
  assertEquals((await server.read("providers/a")).provider.name, "${HIDDEN}");
  for (const [name, value] of Object.entries(headers)) {
    assertEquals(provider.calls[0].headers[name], value);
  }
  const keyed = provider.entry({}, { apiKeys: ["${HIDDEN}"] });
  assertRefused(await server.put("providers/a", keyed), 400, "expands no variable");
});

Deno.test("a lost encryption key is explained, and loses nothing else", async () => {
  await using provider = await startProvider();
  const dataDir = await Deno.makeTempDir();
  const keyFile = `${dataDir}/encryption-key`;
  {
    await using server = await start({ dataDir });
    await server.save("providers/keyed", provider.entry({}, { apiKeys: [KEY], name: "Kept" }));
    await server.save("providers/plain", provider.entry());
    await server.save("combos/both", { targets: ["keyed/m", "plain/m"] });
  }
  assertEquals((await Deno.stat(keyFile)).mode & 0o777, 0o600);
  await Deno.rename(keyFile, `${keyFile}.lost`);
  await using server = await start({ dataDir });
  const { faults: [fault] } = await server.read("providers");
  assertEquals(fault.name, "keyed");
  assertStringIncludes(fault.problem, keyFile);
  assert(server.logs.some((line) => line.includes("encryption key is missing")));
  const { entry } = await server.read("providers/keyed");
  assertEquals([entry.name, await server.answerer({ combo: "both" })], ["Kept", "plain"]);
  assertRefused(await server.put("providers/keyed", entry), 400, "encryption key");
  await server.save("combos/more", { targets: ["plain/m"] });

  await Deno.rename(`${keyFile}.lost`, keyFile);
  await server.reload();
  assertEquals(await server.answerer({ combo: "both" }), "keyed");

  await Deno.remove(keyFile);
  await server.reload();
  await server.save("providers/keyed", { ...entry, apiKeys: ["sk-given-again"] });
  assertEquals(await server.answerer({ combo: "both" }), "keyed");
  assertEquals((await server.read("combos")).faults, []);
});

Deno.test("a key that turns up again works beside the one made meanwhile", async () => {
  await using provider = await startProvider();
  const dataDir = await Deno.makeTempDir();
  const keyFile = `${dataDir}/encryption-key`;
  await using server = await start({ dataDir });
  await server.save("providers/old", provider.entry({}, { apiKeys: [KEY] }));
  const lost = await Deno.readTextFile(keyFile);
  await Deno.remove(keyFile);
  await server.save("providers/new", provider.entry({}, { apiKeys: [KEY] }));
  await server.reload();
  assertStringIncludes((await server.read("providers")).faults[0].problem, "Add the old key");
  await Deno.writeTextFile(keyFile, lost, { append: true });
  await server.reload();
  assertEquals((await server.read("providers")).faults, []);
});

Deno.test("a test is one small call in the ledger, and says why it failed", async () => {
  await using provider = await startProvider();
  await using server = await start({ enable: false });
  const models = {
    dear: { price: { input: 9, output: 9 } },
    cheap: { price: { input: 1, output: 2 } },
  };
  await server.save("providers/a", { baseUrl: provider.url, apiKeys: [KEY], models });
  const test = async (body) => (await server.post("/api/providers/a/test", body)).body;
  const { ok, model, cost } = await test();
  assertEquals([ok, model, cost, provider.calls.length], [true, "a/cheap", 0.00002, 1]);
  await until(async () => (await server.read("usage/attempts")).attempts.length === 1);
  provider.queue({ status: 401, message: `Incorrect API key: ${KEY}` });
  const failed = await test({ model: "dear" });
  assertEquals([failed.ok, failed.model], [false, "a/dear"]);
  assertStringIncludes(failed.error, "Incorrect API key: [secret]");
  assertEquals((await server.post("/api/providers/a/test", { model: "none" })).status, 400);
  assertEquals((await server.post("/api/providers/b/test")).status, 404);
});

testOnPostgres("changes reach every node, and none is lost to another's", async ({ url }) => {
  await using provider = await startProvider();
  const env = { DATABASE_URL: url, ...OPERATOR };
  await using one = await start({ env: { ...env, ...ENCRYPTION } });
  await using two = await start({ env: { ...env, ...ENCRYPTION } });
  const entry = provider.entry({}, { apiKeys: [KEY] });
  await Promise.all(
    [0, 1, 2, 3, 4, 5].map((n) => [one, two][n % 2].save(`providers/p${n}`, entry)),
  );
  for (const node of [one, two]) {
    await until(async () => (await node.read("providers")).providers.length === 6, 5_000);
  }
  await one.save("combos/c", { targets: ["p1/m"] });
  assertRefused(await two.remove("providers/p1"), 409, 'the combo "c"');
  assertEquals(await two.answerer({ combo: "c" }), "p1");

  await using keyless = await start({ env });
  assertStringIncludes(
    (await keyless.read("providers")).faults[0].problem,
    "OMNIROUTE_ENCRYPTION_KEY",
  );
  assertRefused(await keyless.put("providers/new", entry), 409, "OMNIROUTE_ENCRYPTION_KEY");
  await keyless.save("providers/new", provider.entry());
});

Deno.test("a stored key does not follow a variable that is part of its address", async () => {
  const env = {
    AZURE_RESOURCE_NAME: "first",
    AZURE_API_KEY: "sk-other",
    AZURE_OPENAI_API_KEY: "sk-other",
  };
  await using server = await start({
    env: () => ({ ...env }),
    config: { providers: { ollama: { models: { m: {} } } } },
  });
  // With its models declared, the provider is not called.
  await server.save("providers/azure", { apiKeys: [KEY], models: { m: {} } });
  env.AZURE_RESOURCE_NAME = "second";
  await server.reload();
  const { provider, problem } = await server.read("providers/azure");
  assertEquals(provider, null);
  assertStringIncludes(problem, "address has changed");
});

Deno.test("a test is made once, also during a lockout, and says why there are no models", async () => {
  await using provider = await startProvider({ status: 500, message: "from planted-tenant" });
  const refuse = () => new Response(null, { status: 401 });
  await using refusing = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, refuse);
  await using server = await start();
  const test = async (id) => (await server.post(`/api/providers/${id}/test`)).body;
  await server.save(
    "providers/a",
    provider.entry({}, { headers: { "x-tenant": "planted-tenant" } }),
  );
  assertStringIncludes((await test("a")).error, "from [secret]");
  provider.set({ status: 401 });
  await test("a");
  provider.set({});
  assertEquals([(await test("a")).ok, provider.calls.length], [true, 3]);
  await server.save("providers/b", {
    baseUrl: `http://127.0.0.1:${refusing.addr.port}`,
    apiKeys: [KEY],
  });
  assertStringIncludes((await test("b")).error, "no list of models (HTTP 401");
});

Deno.test("a stored combo may hold another, and outlives a target that a reload takes", async () => {
  await using provider = await startProvider();
  const config = { providers: { a: provider.entry(), b: provider.entry() } };
  await using server = await start({ config });
  await server.save("combos/inner", { targets: ["a/m"] });
  await server.save("combos/outer", { targets: ["inner", "b/m"] });
  assertRefused(await server.remove("combos/inner"), 409, 'the combo "outer"');
  assert((await server.put("combos/inner", { targets: ["outer"] })).status >= 400);
  assertEquals(await server.answerer({ combo: "outer" }), "a");
  delete config.providers.a;
  await server.reload();
  assertEquals((await server.read("combos")).faults.map(({ name }) => name), ["inner", "outer"]);
  assertEquals(await server.answerer({ combo: "outer" }), "b");
});
