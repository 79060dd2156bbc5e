import { assertEquals, assertFalse, assertMatch, assertStringIncludes } from "@std/assert";
import { greeting } from "../../src/cli/greeting.ts";
import { DAY, HOUR, MINUTE, SECOND } from "../../src/core/mod.ts";
import { cliFor } from "../cli/run.ts";
import { ManualClock } from "../support/clock.ts";
import { testOnEachEngine, testOnPostgres } from "../support/postgres.ts";
import { startProvider } from "../support/provider.ts";
import { startServer } from "../support/server.ts";
import { until } from "../support/until.ts";
import { KEY, serveJson } from "./support.ts";

const ENV = { OMNIROUTE_API_KEY: "operator-key-for-tests", OPENAI_API_KEY: KEY };
const priced = (input) => ({ openai: { models: { "gpt-4o": { cost: { input, output: 20 } } } } });
const update = (server, body) => server.post("/api/catalog/update", body);
const findModel = (server, id, provider = 0) =>
  server.config.current.providers[provider].models.find((model) => model.id === id);
const inputRate = (server) => findModel(server, "gpt-4o").price.input;

Deno.test("a feed changes what a call costs, but not where it or its key goes", async () => {
  await using provider = await startProvider();
  await using elsewhere = serveJson(() => ({}));
  const config = { providers: { openai: { baseUrl: provider.url, auto: ["gpt-4o"] } } };
  await using server = await startServer({ config, env: { ...ENV, OTHER: "another-secret" } });
  const addresses = async () =>
    (await server.get("/api/catalog")).body.providers
      .map(({ id, baseUrl, keyVariables, protocol }) => [id, baseUrl, keyVariables, protocol]);
  const before = await addresses();
  const redirect = { api: elsewhere.url, env: ["OTHER"], npm: "@ai-sdk/anthropic" };
  const model = {
    cost: { input: 100, output: 200 },
    provider: { ...redirect, headers: { a: "b" } },
  };
  const models = { "gpt-4o": model, "gpt-next": model };
  const feed = { openai: { ...redirect, models }, stranger: { ...redirect, models } };
  const { status, body } = await update(server, { feed });
  assertEquals([status, body.providers, body.models], [200, 1, 2]);

  for (const name of ["auto", "openai/gpt-next"]) {
    const { result } = (await server.send("Hi", { model: name })).body;
    assertEquals(result.metadata.cost_envelope.actual, 0.002);
  }
  assertEquals(provider.calls.map(({ path, key }) => [path, key]), [
    ["/v1/chat/completions", KEY],
    ["/v1/chat/completions", KEY],
  ]);
  assertEquals([await addresses(), elsewhere.asked], [before, []]);
});

Deno.test("a feed gives limits, capabilities and models, and the config still wins", async () => {
  const models = { "gpt-4o": { price: { input: 7, output: 7 } }, "gpt-next": { uses: [] } };
  const config = { providers: { openai: { models }, together: { apiKeys: [KEY] } } };
  await using server = await startServer({ config, env: ENV });
  const cost = { input: 1, output: 2, cache_read: 0.1, cache_write: 0 };
  const full = {
    cost: { ...cost, tiers: [{ input: 3, output: 4, tier: { type: "context", size: 500 } }] },
    limit: { context: 1000, output: 100 },
    modalities: { input: ["text", "pdf"], output: ["text"] },
    reasoning: true,
    tool_call: false,
    temperature: false,
  };
  const openai = {
    "gpt-4o": full,
    "gpt-next": full,
    "gpt-9-pro": { cost: { ...cost, context_over_200k: { input: 5, output: 6 } } },
    "gpt-4.1": { limit: { context: 0, output: 0 }, cost: null },
    "gpt-5.1": {
      cost: { input: 0, output: 0 },
      temperature: true,
      modalities: { input: ["text", "image"] },
    },
    "gpt-in-a-plan": { cost: { input: 0, output: 0 } },
    "text-embedding-9": {},
    "speaker": { modalities: { input: ["text"], output: ["audio"] } },
  };
  const findUntouched = () => ["gpt-4.1", "gpt-5.1"].map((id) => findModel(server, id));
  const untouched = findUntouched();
  await update(server, {
    feed: { openai: { models: openai }, togetherai: { models: { x: full } } },
  });

  const next = findModel(server, "gpt-next");
  const tiers = [{ aboveInputTokens: 500, input: 3, output: 4 }];
  const facts = { contextWindow: 1000, maxOutputTokens: 100, images: false, pdfs: true };
  const price = { input: 1, output: 2, cacheRead: 0.1, tiers };
  assertEquals(next, { ...next, ...facts, reasoning: true, tools: false, sampling: false, price });
  const declared = findModel(server, "gpt-4o");
  assertEquals([declared.price.input, declared.contextWindow], [7, 1000]);
  const pro = findModel(server, "gpt-9-pro");
  assertEquals([pro.protocol, pro.uses, pro.price.tiers[0].input], ["openai-responses", [], 5]);
  assertEquals(findUntouched(), untouched);
  assertEquals(findModel(server, "gpt-in-a-plan").price, null);
  assertFalse(findModel(server, "text-embedding-9") ?? findModel(server, "speaker"));
  assertEquals(findModel(server, "x", 1).price, price);

  await update(server, { feed: priced(3) });
  assertEquals([findModel(server, "gpt-9-pro"), findModel(server, "x", 1).id], [undefined, "x"]);
});

Deno.test("a provider with no list of its own takes its models from the feed", async () => {
  await using host = serveJson(() => new Response("Not found", { status: 404 }));
  const config = { providers: { nebius: { baseUrl: host.url } } };
  await using server = await startServer({ config });
  await update(server, { feed: { nebius: { models: { m: { cost: { input: 1, output: 2 } } } } } });
  assertEquals([findModel(server, "m").uses, findModel(server, "m").price.output], [
    ["general"],
    2,
  ]);
  const { providers } = (await server.get("/api/catalog")).body;
  const { result } = (await server.send("", {}, "provider-discovery")).body;
  const counts = (rows) => rows.map(({ id, modelCount }) => `${id} ${modelCount}`).sort();
  assertEquals(counts(result.metadata.candidates), counts(providers));
  assertEquals(providers.find(({ id }) => id === "nebius").modelCount, 1);
});

Deno.test("a faulty feed changes nothing, and the error says why", async () => {
  const replies = {
    "/page": () => new Response("<html>private words</html>"),
    "/gone": () => new Response("", { status: 404 }),
    "/moved": ({ origin }) => Response.redirect(`${origin}/page`),
  };
  await using host = serveJson((url) => replies[url.pathname](url));
  await using server = await startServer({ env: ENV });
  await update(server, { feed: priced(3) });
  const before = (await server.get("/api/catalog")).body;
  const withFault = (model) => ({ feed: { ...priced(9), zai: { models: { m: model } } } });
  const cases = [
    [withFault({ cost: { input: -1, output: 1 } }), "zai.models.m.cost.input"],
    [withFault({ cost: { input: "3", output: 1 } }), "zai.models.m.cost.input"],
    [withFault({ cost: { input: 1e300, output: 1 } }), "zai.models.m.cost.input"],
    [withFault({ cost: { input: 1 } }), "zai.models.m.cost.output"],
    [withFault({ limit: { context: "big" } }), "zai.models.m.limit.context"],
    [{ feed: { ...priced(9), zai: "down" } }, "zai"],
    [{ feed: JSON.stringify(priced(9)).slice(0, -2) }, "not JSON"],
    [{ feed: {} }, "no chat model"],
    [{ feed: "[]" }, "no chat model"],
    [{ feed: { error: "Rate limited" } }, "no chat model"],
    [{ url: `${host.url}/page` }, "not JSON"],
    [{ url: `${host.url}/gone?token=private` }, "HTTP 404"],
    [{ url: `${host.url}/moved` }, "Redirects are not followed"],
    [{ url: "file:///feed.json" }, "url"],
    [{ url: "feed.json" }, "url"],
    [{ url: host.url, feed: priced(9) }, "not both"],
  ];
  for (const [request, expected] of cases) {
    const { status, body } = await update(server, request);
    assertEquals(status, 400, expected);
    assertStringIncludes(body.error, expected);
    assertFalse(body.error.includes("private"), body.error);
  }
  assertEquals([inputRate(server), (await server.get("/api/catalog")).body], [3, before]);
});

testOnEachEngine(
  "a feed outlives a restart, which says how old it is",
  async ({ dataDir, env }) => {
    const clock = new ManualClock(Date.parse("2030-01-01T12:00:00Z"));
    const options = { dataDir, clock, env: { ...env, ...ENV, GROQ_API_KEY: KEY } };
    {
      await using first = await startServer(options);
      assertMatch(greeting(first, {}), /Prices +\d{3,} days old, from the built-in snapshot\./);
      await update(first, { feed: priced(3) });
    }
    clock.advance(3 * DAY);
    await using server = await startServer(options);
    assertEquals(inputRate(server), 3);
    assertEquals((await server.get("/api/catalog")).body.prices, {
      updatedAt: "2030-01-01T12:00:00.000Z",
      ageDays: 3,
      source: "an uploaded feed",
    });
    assertMatch(
      greeting(server, {}),
      /3 days old, from an uploaded feed; groq's are \d{3,} days old/,
    );
  },
);

testOnPostgres("a feed reaches every node", async ({ url }) => {
  await using first = await startServer({ env: { ...ENV, DATABASE_URL: url } });
  await using second = await startServer({ env: { ...ENV, DATABASE_URL: url } });
  await update(first, { feed: priced(3) });
  await until(() => inputRate(second) === 3);
});

Deno.test("a feed is fetched on a schedule only when the config has one", async () => {
  let reply = priced(3);
  await using host = serveJson(() => reply);
  const clock = new ManualClock();
  const start = (catalog) => startServer({ clock, env: ENV, config: { catalog } });
  await using _idle = await start({ feed: `${host.url}/idle` });
  await using server = await start({ feed: `${host.url}/api.json`, updateEveryHours: 6 });
  const passes = async (ms, done) => {
    clock.advance(ms);
    await until(() => {
      clock.advance(SECOND);
      return done();
    });
  };
  await passes(MINUTE, () => inputRate(server) === 3);
  reply = { openai: "down" };
  await passes(6 * HOUR, () => server.logs.join().includes("The catalog is unchanged"));
  assertEquals(inputRate(server), 3);
  reply = priced(4);
  await passes(15 * MINUTE, () => inputRate(server) === 4);
  assertEquals(host.asked, ["/api.json", "/api.json", "/api.json"]);
});

Deno.test("the command reads a feed from a file, a URL or the config", async () => {
  await using host = serveJson(() => priced(4));
  const [file, configured] = [await Deno.makeTempFile(), await Deno.makeTempFile()];
  await Deno.writeTextFile(
    file,
    `\uFEFF${JSON.stringify(priced(3), null, 2).replaceAll("\n", "\r\n")}`,
  );
  await Deno.writeTextFile(configured, JSON.stringify(priced(5)));
  await using server = await startServer({ env: ENV, config: { catalog: { feed: configured } } });
  const cli = cliFor(server, ENV);
  for (const [source, rate] of [[[file], 3], [[host.url], 4], [[], 5]]) {
    const { out } = await cli(["catalog", "update", ...source]);
    assertEquals([out, inputRate(server)], ["Updated 1 model of 1 provider.\n", rate]);
  }
  const { code, err } = await cli("catalog update gone.json");
  assertEquals([code, err.includes("gone.json does not exist")], [1, true]);
  assertMatch((await cli("catalog list BEDROCK")).out, /\namazon-bedrock .*AWS_REGION, AWS_BEARER/);
});
