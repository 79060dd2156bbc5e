import { assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { DAY, HOUR, MINUTE } from "../../src/core/mod.ts";
import { sql } from "../../src/store/mod.ts";
import { DAILY_SPEND } from "../../src/store/migrations/012_daily_spend.ts";
import { ManualClock } from "../support/clock.ts";
import { testOnEachEngine } from "../support/postgres.ts";
import { startProvider } from "../support/provider.ts";
import { startServer } from "../support/server.ts";
import { ENV, newKey, PRICED } from "./agent.ts";
import { answer, keyed, MANAGER, openBooks, plan } from "./support.ts";

/** For a file in which no field is quoted. */
function parse(csv) {
  const [header, ...lines] = csv.trimEnd().split("\r\n").map((line) => line.split(","));
  return lines.map((line) => Object.fromEntries(header.map((name, at) => [name, line[at]])));
}

async function exported(books, period, caller = MANAGER) {
  const { body } = await books.reports.export(caller, period, new Map());
  return parse(await new Response(body).text());
}

const picodollars = (lines) =>
  lines.reduce((sum, { cost_usd }) => sum + BigInt(cost_usd.replace(".", "")), 0n);

testOnEachEngine("a month's export equals its ledger, also once that is pruned", async (place) => {
  await using books = await openBooks(place);
  let march = 0n;
  for (let call = 0; call < 40; call++) {
    const reportedCostUsd = call % 4 ? 8_000.5 : 1e-12 * (call + 1);
    const callPlan = plan({ id: `m${call % 2}` });
    const { cost } = await books.call(
      keyed(`k${call % 3}`),
      callPlan,
      answer(undefined, { reportedCostUsd }),
    );
    if (books.clock.now() < Date.parse("2027-04-01")) march += BigInt(cost);
    await books.pass(17 * HOUR);
  }
  const lines = await exported(books, { range: "last-month" });
  assertEquals(picodollars(lines), march);
  await books.pass(500 * DAY);
  await books.pass(MINUTE);
  assertEquals(await books.rows("SELECT id FROM ledger"), []);
  const dates = { from: "2027-03-01", to: "2027-03-31" };
  assertEquals(await exported(books, dates), lines);
  assertEquals(
    await exported(books, dates, keyed("k1")),
    lines.filter(({ key_id }) => key_id === "k1"),
  );
});

testOnEachEngine(
  "days that format 8 dropped come back from the ledger or the week",
  async (place) => {
    await using books = await openBooks(place);
    // From Wednesday 10 March. A week of totals starts on a Thursday.
    for (let day = 0; day < 12; day++) {
      await books.call(keyed("k"));
      await books.pass(DAY);
    }
    const whole = picodollars(await exported(books, { range: "all" }));
    await books.db.write([
      sql("DELETE FROM usage_totals WHERE span = ? AND bucket < ?", DAY, Date.parse("2027-03-20")),
      sql("DELETE FROM ledger WHERE started_at < ?", Date.parse("2027-03-14")),
    ]);
    for (const step of DAILY_SPEND.slice(0, 2)) await books.db.write([sql(step)]);
    const lines = await exported(books, { range: "all" });
    assertEquals(picodollars(lines), whole);
    assertEquals(
      lines.map(({ day, requests }) => `${day.slice(8)}:${requests}`).join(" "),
      "04:1 11:3 14:1 15:1 16:1 17:1 18:1 19:1 20:1 21:1",
    );
  },
);

async function serve(a, clock) {
  const price = { ...PRICED.price, cacheRead: 0.1 };
  const config = { providers: { a: a.entry({ ...PRICED, price }) } };
  return await startServer({ env: ENV, config, clock });
}

Deno.test("today leaves out yesterday, and every figure states its period", async () => {
  const clock = new ManualClock(Date.parse("2027-02-28T23:00:00Z"));
  await using a = await startProvider();
  await using server = await serve(a, clock);
  const client = await newKey(server);
  await client.send("Hi");
  await client.send("Hi");
  clock.advance(2 * HOUR);
  await client.send("Hi");
  const now = "2027-03-01T01:00:00.000Z";
  const [march, endOfFebruary] = ["2027-03-01T00:00:00.000Z", "2027-02-28T23:59:59.999Z"];
  const cases = {
    "range=today": [1, march, now],
    "range=This%20month": [1, march, now],
    "range=last_month": [2, "2027-02-01T00:00:00.000Z", endOfFebruary],
    "from=2027-02-28&to=2027-02-28": [2, "2027-02-28T00:00:00.000Z", endOfFebruary],
    "from=2027-02-28": [3, "2027-02-28T00:00:00.000Z", now],
  };
  for (const [query, expected] of Object.entries(cases)) {
    const { totals, from, to } = (await server.get(`/api/usage?${query}`)).body;
    assertEquals([totals.requests, from, to], expected, query);
  }
  const { metadata, artifacts } =
    (await client.send("Spend today?", {}, "cost-analysis")).body.result;
  assertEquals([metadata.totalRequests, metadata.from, metadata.to], cases["range=today"]);
  assertStringIncludes(artifacts[0].content, `from ${march} to ${now}`);
  const dated = await client.send("Spend?", { to: "2027-02-28" }, "cost-analysis");
  assertEquals(dated.body.result.metadata.totalRequests, 2);
  assertEquals((await server.get("/api/usage/keys")).body, {
    day: "2027-03-01",
    month: "2027-03",
    keys: [{ keyId: client.id, name: "tester", today: 0.00006, thisMonth: 0.00006 }],
  });

  const faults = [
    "from=2027-02-30",
    "to=03/01/2027",
    "from=2027-03-02&to=2027-03-01",
    "range=7d&to=2027-03-01",
  ];
  for (const query of faults) {
    for (const path of ["/api/usage", "/api/usage/export"]) {
      const { status, body } = await server.get(`${path}?${query}`);
      assertEquals(status, 400, query);
      assertStringIncludes(body.error, query.split("=")[0]);
    }
  }
});

Deno.test("a name stays text in the export, and outlives its key", async () => {
  await using a = await startProvider();
  await using server = await serve(a);
  const written = { '=SUM(1,"2")': `"'=SUM(1,""2"")"`, "@x": "'@x", "007": "'007", "Zoë": "Zoë" };
  for (const name of Object.keys(written)) {
    const client = await newKey(server, { name });
    await client.send("Hi");
    assertEquals((await client.get("/api/usage/export")).body.trimEnd().split("\r\n").length, 2);
    await server.request("DELETE", `/api/keys/${client.id}`);
  }
  const { headers, body } = await server.get("/api/usage/export?range=today");
  assertMatch(headers.get("content-type"), /^text\/csv/);
  assertMatch(
    headers.get("content-disposition"),
    /^attachment; filename="usage-[\d-]+to[\d-]+\.csv"$/,
  );
  for (const field of Object.values(written)) assertStringIncludes(body, `,${field},a,m,1,`);
  const names = Object.keys(written).sort();
  assertEquals((await server.get("/api/usage")).body.byKey.map(({ name }) => name).sort(), names);
  const { attempts } = (await server.get("/api/usage/attempts")).body;
  assertEquals(attempts.map(({ keyName }) => keyName).sort(), names);
});

Deno.test("the result and every report show what caching saved", async () => {
  await using a = await startProvider({ usage: { input: 100, cacheRead: 900 } });
  await using server = await serve(a);
  const figures = [
    (await server.send("Hi")).body.result.metadata.cache_savings,
    (await server.get("/api/usage")).body.totals.cacheSavings,
    (await server.get("/api/usage/attempts")).body.attempts[0].cacheSavings,
    (await server.send("Costs?", {}, "cost-analysis")).body.result.metadata.cacheSavings,
    Number(parse((await server.get("/api/usage/export")).body)[0].cache_savings_usd),
  ];
  assertEquals(figures, Array(5).fill(0.00081));
});

testOnEachEngine(
  "the ledger lists several tasks, running calls, and interrupted ones",
  async (place) => {
    await using books = await openBooks(place);
    await books.call(MANAGER);
    await (await books.doomedAccount(MANAGER)).reserve(plan());
    await books.pass(MINUTE);
    await books.reserve(MANAGER);
    const list = async (query) =>
      (await books.reports.attempts(MANAGER, { limit: 9, ...query })).attempts;
    const outcomes = async (query) => (await list(query)).map(({ outcome }) => outcome);
    assertEquals(await outcomes({}), ["interrupted", "ok"]);
    assertEquals(await outcomes({ outcome: "interrupted", running: true }), ["interrupted"]);
    const [running, , ok] = await list({ running: true });
    assertEquals(await outcomes({ running: true, taskId: `${ok.taskId},${running.taskId}` }), [
      "running",
      "ok",
    ]);
  },
);
