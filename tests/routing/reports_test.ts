import { assertEquals, assertFalse, assertGreater, assertStringIncludes } from "@std/assert";
import * as routes from "../../schemas/routes/routing.ts";
import { HealthReportOutput } from "../../schemas/skills/health_report.ts";
import { ProviderDiscoveryOutput } from "../../schemas/skills/provider_discovery.ts";
import { QuotaManagementOutput } from "../../schemas/skills/quota_management.ts";
import { FREE, quotaHeaders, startWorld } from "./world.ts";

async function facts(world, skill, schema, words, input) {
  const { text, metadata } = await world.report(skill, words, input);
  assertEquals(schema.parse(metadata), metadata);
  return { text, ...metadata };
}

const health = (world) => facts(world, "health-report", HealthReportOutput);
const quota = (world, ...ask) => facts(world, "quota-management", QuotaManagementOutput, ...ask);
const discover = (world, ...ask) =>
  facts(world, "provider-discovery", ProviderDiscoveryOutput, ...ask);

Deno.test("health-report gathers breakers, cooldowns and lockouts", async () => {
  const providers = { a: {}, b: {}, c: {}, d: {} };
  await using world = await startWorld({ providers, routing: { breaker: { failures: 1 } } });
  assertEquals((await health(world)).status, "healthy");
  world.a.set({ status: 500 });
  world.b.set({ status: 429 });
  world.c.set({ status: 401 });
  assertEquals(await world.servers(1) + await world.servers(1, { model: "c/m" }), "d-");

  const report = await health(world);
  assertEquals([report.status, report.activeRateLimits, report.lockoutCount], ["degraded", 1, 1]);
  assertEquals(report.providerSummary, { total: 4, healthy: 1, degradedCount: 3 });
  assertEquals(
    report.degradedProviders.map((
      row,
    ) => [row.provider, row.state, row.failures, row.retryAfterMs]),
    [["a", "open", 1, 30_000], ["b", "cooldown", 0, 3_000], ["c", "lockout", 0, 600_000]],
  );
  assertEquals([report.telemetry.count, report.telemetry.errorRate], [2, 0.5]);
  assertStringIncludes(report.text, "| b | cooldown | rate-limit |");

  const onlyD = await health(await world.withKey({ allowedTargets: ["d"] }));
  assertEquals([onlyD.status, onlyD.providerSummary.total], ["healthy", 1]);
  for (const id of "ABC") await world.server.post(`/api/providers/${id}/reset`);
  assertEquals((await health(world)).status, "healthy");
});

Deno.test("quota-management sums up, narrows, ranks and finds free options", async () => {
  await using world = await startWorld({
    providers: { a: {}, low: {}, best: { price: FREE, entry: { quota: { requestsPerDay: 4 } } } },
    combos: { gratis: { targets: ["best/m"] } },
  });
  world.low.set({ headers: quotaHeaders(10) });
  for (const model of ["low/m", "best/m"]) await world.route({ model });

  const summary = await quota(world, "Give me a summary");
  assertEquals([summary.queryType, summary.providerCount, summary.warnings], ["summary", 3, 1]);
  assertEquals(
    summary.quotas.map((row) => [row.quotaUsed, row.quotaTotal, row.percentRemaining, row.resetAt]),
    [[null, null, null, null], [90, 100, 10, "2027-03-10T12:10:00.000Z"], [
      1,
      4,
      75,
      "2027-03-11T00:00:00.000Z",
    ]],
  );
  assertStringIncludes(summary.text, "Slow down, or switch to best");
  for (
    const [words, input, ids] of [
      ["Check quota for BEST.", {}, ["best"]],
      ["Is low running out?", {}, ["low"]],
      ["Check quota for anthropic", {}, []],
      ["Check quota for low", { provider: "a" }, ["a"]],
    ]
  ) {
    const narrowed = await quota(world, words, input);
    assertEquals([narrowed.queryType, narrowed.quotas.map((row) => row.provider)], [
      "summary",
      ids,
    ]);
  }
  assertEquals((await quota(world, "Which is best?")).providers, ["best", "low", "a"]);
  const free = await quota(world, "Suggest something");
  assertEquals([free.freeCombos, free.combos, free.freeModels], [1, ["gratis"], ["best/m"]]);

  world.clock.advance(600_000);
  assertEquals((await quota(world, "Quota for low")).quotas[0].percentRemaining, null);
});

Deno.test("provider-discovery filters by capability and recommends only what is usable", async () => {
  await using world = await startWorld({ providers: { a: { images: false }, b: {} } });
  const chat = await discover(world, "Which providers are available?");
  assertEquals([chat.capability, chat.configuredCandidates, chat.recommendedProvider], [
    "chat",
    2,
    "a",
  ]);
  assertEquals(chat.candidates[0].health, "unknown");
  assertGreater(chat.totalCandidates, 20);
  assertEquals((await discover(world, "Who can read images?")).recommendedProvider, "b");

  world.b.set({ status: 402 });
  await world.route({ model: "b/m" });
  const vision = await discover(world, "Any", { capability: " Vision" });
  assertEquals([vision.recommendedProvider, vision.candidates[0].health], [null, "down"]);
  const nothing = await discover(world, "Any", { capability: "<b>|telepathy" });
  assertEquals([nothing.candidates, nothing.recommendedProvider], [[], null]);
  assertFalse(nothing.text.includes("<b>"));
  const limited = await discover(await world.withKey({ allowedTargets: ["a"] }));
  assertEquals(limited.candidates.map(({ id }) => id), ["a"]);
});

Deno.test("the management routes match their contracts, and turn a plain key away", async () => {
  await using world = await startWorld();
  const { client: plain } = await world.withKey({});
  world.a.queue({ status: 429, headers: quotaHeaders(0) });
  await world.route();
  const [model] = (await world.get("/api/models?provider=a")).models;
  assertEquals([model.available, model.availableAt], [false, "2027-03-10T12:10:00.000Z"]);
  assertEquals((await world.get("/api/combos")).combos[0].targets[0].obstacle, model.obstacle);

  for (
    const { method, path, responses, "x-access": access } of Object.values(routes).filter((route) =>
      route.operationId
    )
  ) {
    const call = [method.toUpperCase(), path.replace("{id}", "a")];
    const { body } = await world.server.request(...call);
    assertEquals(responses[200].content["application/json"].schema.parse(body), body);
    assertEquals((await plain.request(...call)).status, access === "own" ? 200 : 403);
  }
  assertEquals((await world.server.post("/api/providers/nope/reset")).status, 404);
});

Deno.test("provider-discovery finds nobody for a capability that nothing offers", async () => {
  await using world = await startWorld();
  const asks = {
    "web-search": "Which providers support web search?",
    "embeddings": "Who has free embeddings?",
    "audio": "Who does text-to-speech?",
    "image-generation": "Which providers offer image generation?",
    "rerank": "Who can rerank?",
  };
  for (const [expected, words] of Object.entries(asks)) {
    const { capability, candidates } = await discover(world, words);
    assertEquals([capability, candidates], [expected, []]);
  }
});
