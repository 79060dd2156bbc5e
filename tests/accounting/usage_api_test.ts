import { assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { listAttemptsRoute } from "../../schemas/routes/usage/ledger.ts";
import { getUsageRoute } from "../../schemas/routes/usage/report.ts";
import { CostAnalysisOutput } from "../../schemas/skills/cost_analysis.ts";
import { startProvider } from "../support/provider.ts";
import { startServer } from "../support/server.ts";
import { daily, ENV, newKey, PRICED, usageOf } from "./agent.ts";

const replyOf = (route) => route.responses[200].content["application/json"].schema;

/** A dear, a cheap and an unpriced model, on one provider. */
function serve(a) {
  const models = {
    dear: PRICED,
    cheap: { ...PRICED, contextWindow: 2_000, price: { input: 0.1, output: 1 } },
    unpriced: {},
  };
  return startServer({ env: ENV, config: { providers: { a: a.entry({}, { models }) } } });
}

async function analyse(client, metadata, text = "What would this cost?") {
  return (await client.send(text, metadata, "cost-analysis")).body.result;
}

Deno.test("a key sees only its own spend, and a manager everyone's", async () => {
  await using a = await startProvider();
  await using server = await serve(a);
  const [one, other] = [await newKey(server, daily(1)), await newKey(server)];
  await one.send("Hi", { model: "a/dear" });
  const { task } = (await other.send("Hi", { model: "a/unpriced" })).body.result;
  const costs = (groups) => groups.map(({ id, cost }) => [id, cost]);

  const own = replyOf(getUsageRoute).parse(await usageOf(one));
  assertEquals([costs(own.byModel), costs(own.byKey)], [[["a/dear", 6e-5]], [[one.id, 6e-5]]]);
  assertEquals(own.budget.remaining, 0.99994);
  assertEquals((await analyse(one)).metadata.totalRequests, 1);
  assertEquals((await one.get(`/api/usage/attempts?taskId=${task.id}`)).body.attempts, []);

  const all = await usageOf(server);
  assertEquals(costs(all.byKey), [[one.id, 6e-5], [other.id, null]]);
  assertEquals([all.totals.cost, all.totals.unpricedRequests, all.budget], [6e-5, 1, null]);
  assertEquals((await analyse(server)).metadata.totalRequests, 2);
  for (const path of ["/api/usage", "/api/usage/attempts"]) {
    assertEquals((await server.as("not-a-key").get(path)).status, 401);
  }
});

Deno.test("the ledger is paged with no gap or repeat, and filters by task", async () => {
  await using a = await startProvider();
  await using server = await serve(a);
  a.queue({ status: 503 });
  const taskIds = [];
  for (let task = 0; task < 4; task++) {
    taskIds.unshift((await server.send("Hi")).body.result.task.id);
  }
  const page = async (query) =>
    replyOf(listAttemptsRoute).parse((await server.get(`/api/usage/attempts?${query}`)).body);
  const first = await page("limit=4");
  const second = await page(`limit=4&cursor=${first.nextCursor}`);
  assertEquals(
    [...first.attempts, ...second.attempts].map(({ taskId }) => taskId),
    [...taskIds, taskIds[3]],
  );
  assertEquals(second.nextCursor, null);
  const { attempts } = await page(`taskId=${taskIds[3].toUpperCase()}`);
  assertEquals(attempts.map(({ outcome }) => outcome), ["ok", "broken"]);
  assertEquals(attempts[1].cost, 0);
});

Deno.test("a range is read as people type it, and a bad value is named", async () => {
  await using server = await startServer();
  assertEquals((await server.get("/api/usage?range=%20YTD")).body.range, "ytd");
  assertEquals((await analyse(server, { range: "7D " })).metadata.range, "7d");
  assertEquals((await analyse(server, { range: null })).metadata.range, "30d");
  for (const query of ["?range=week", "/attempts?limit=0", "/attempts?cursor=x"]) {
    const { status, body } = await server.get(`/api/usage${query}`);
    assertEquals(status, 400);
    assertStringIncludes(body.error, query.match(/\?(\w+)/)[1]);
  }
  const { error } = (await server.send("Costs?", { range: "week" }, "cost-analysis")).body;
  assertMatch(error.message, /range.*30d/);
});

Deno.test("cost-analysis estimates on every model without calling one", async () => {
  await using a = await startProvider();
  await using server = await serve(a);
  const rows = ({ metadata }) =>
    metadata.estimates.map((row) => [row.model, row.cost, row.outputBasis, row.fitsContext]);
  assertEquals(rows(await analyse(server, {}, "Hi")), [
    ["cheap", 0.0005005, "default", true],
    ["dear", 0.005005, "default", true],
    ["unpriced", null, "default", null],
  ]);
  const long = rows(await analyse(server, { max_tokens: 10 }, "word ".repeat(3_000)));
  assertEquals(long.map(([model, , basis, fits]) => [model, basis, fits]), [
    ["dear", "max_tokens", true],
    ["unpriced", "max_tokens", null],
    ["cheap", "max_tokens", false],
  ]);
  const limited = await newKey(server, { allowedTargets: ["a/dear"] });
  assertEquals(rows(await analyse(limited)).map(([model]) => model), ["dear"]);
  assertEquals(a.calls, []);
});

Deno.test("cost-analysis reports past spend, and learns the length of answers", async () => {
  await using a = await startProvider();
  await using server = await serve(a);
  await server.send("Hi", { model: "a/dear" });
  await server.send("Hi", { model: "a/dear" });
  const { metadata, artifacts } = await analyse(server);
  CostAnalysisOutput.parse(metadata);
  assertEquals([metadata.range, metadata.totalCost, metadata.totalRequests], ["30d", 0.00012, 2]);
  assertEquals(metadata.providerCosts, [{ id: "a", requests: 2, cost: 0.00012, tokens: 30 }]);
  assertEquals(metadata.modelCosts, [{ id: "a/dear", requests: 2, cost: 0.00012, tokens: 30 }]);
  assertEquals(metadata.savings, [
    "a/dear cost $0.00012; the same tokens on a/cheap would cost about $0.000012.",
  ]);
  assertEquals(
    metadata.estimates.map(({ outputTokens, outputBasis }) => [outputTokens, outputBasis]),
    [[5, "overall-usage"], [5, "model-usage"], [5, "overall-usage"]],
  );
  assertStringIncludes(artifacts[0].content, "| a/dear | 2 | 30 | $0.00012 |");
});

Deno.test("cost-analysis takes its range from the words when metadata has none", async () => {
  await using a = await startProvider();
  await using server = await serve(a);
  const asks = {
    "today": ["today"],
    "yesterday": ["yesterday"],
    "this-month": ["this month"],
    "last-month": ["last month"],
    "1d": ["in 24h", "in the last 24 hours"],
    "7d": ["this Week", "in 7d", "in 7 days"],
    "30d": ["in the last month", "so far"],
    "90d": ["this quarter", "in 90 days", "in 3 months"],
    "ytd": ["this year", "YTD"],
  };
  for (const [range, phrases] of Object.entries(asks)) {
    for (const phrase of phrases) {
      assertEquals((await analyse(server, {}, `Spend ${phrase}?`)).metadata.range, range, phrase);
    }
  }
  assertEquals((await analyse(server, { range: "7d" }, "Spend today?")).metadata.range, "7d");
});
