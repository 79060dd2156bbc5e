import { assertEquals } from "@std/assert";
import * as fc from "fast-check";
import { toUsd } from "../../src/accounting/mod.ts";
import { DAY, HOUR, MINUTE, SECOND } from "../../src/core/mod.ts";
import { testOnEachEngine } from "../support/postgres.ts";
import { answer, failure, keyed, MANAGER, openBooks, plan } from "./support.ts";

const RANGES = [
  "1h",
  "1d",
  "7d",
  "30d",
  "90d",
  "ytd",
  "all",
  "today",
  "yesterday",
  "this-month",
  "last-month",
];
const DATES = [
  { from: "2027-05-02", to: "2027-11-30" },
  { to: "2027-06-01" },
  { from: "2028-07-01" },
  { from: "2028-07-20", to: "2028-07-20" },
  { from: "2099-01-01" },
];
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

testOnEachEngine("every report equals the sum of its calls, pruned or not", async (place) => {
  await using books = await openBooks({ ...place, config: { ledger: { keepDays: 5 } } });
  const steps = fc.record({
    owner: fc.constantFrom("a", "b", ""),
    providerId: fc.constantFrom("p", "q"),
    id: fc.constantFrom("m", "n/x"),
    output: fc.nat(1_000),
  });
  const calls = [];
  // Ever shorter pauses, from weeks to seconds, put calls near the start of each range.
  for (const [index, step] of (await fc.sample(steps, { seed: 4, numRuns: 80 })).entries()) {
    const result = answer({ input: 7, output: step.output });
    const { cost } = await books.call(keyed(step.owner), plan(step), result);
    calls.push({ ...step, cost, at: books.clock.now() });
    await books.pass(Math.round(70 * DAY * 0.86 ** index));
  }
  for (const caller of [MANAGER, keyed("a"), keyed("")]) {
    for (const period of [...RANGES.map((range) => ({ range })), ...DATES]) {
      const range = JSON.stringify(period);
      const report = await books.reports.usage(caller, period);
      const visible = calls.filter(({ owner, at }) =>
        at >= Date.parse(report.from) && at <= Date.parse(report.to) &&
        (caller.manages || owner === caller.owner)
      );
      const costOf = (some) => toUsd(sum(some.map(({ cost }) => cost)));
      const agrees = (groups, idOf) =>
        assertEquals(
          new Map(groups.map(({ id, cost }) => [id, cost])),
          new Map([...Map.groupBy(visible, idOf)].map(([id, some]) => [id, costOf(some)])),
          range,
        );
      assertEquals([report.totals.requests, report.totals.cost], [visible.length, costOf(visible)]);
      assertEquals(sum(report.series.map(({ requests }) => requests)), visible.length, range);
      agrees(report.byKey, ({ owner }) => owner);
      agrees(report.byProvider, ({ providerId }) => providerId);
      agrees(report.byModel, ({ providerId, id }) => `${providerId}/${id}`);
    }
  }
  await books.pass(MINUTE);
  const { attempts } = await books.reports.attempts(MANAGER, { limit: 100 });
  assertEquals(attempts.length, calls.filter(({ at }) => at >= books.clock.now() - 5 * DAY).length);
  await books.pass(400 * DAY);
  await books.pass(MINUTE);
  const spans = await books.rows("SELECT DISTINCT span FROM usage_totals ORDER BY span");
  assertEquals(spans, [{ span: DAY }, { span: 7 * DAY }]);
  assertEquals(await books.rows("SELECT owner FROM spend UNION SELECT owner FROM ledger"), []);
  assertEquals(
    (await books.reports.usage(MANAGER, { range: "all" })).totals.requests,
    calls.length,
  );
});

Deno.test("the series shows errors, latency and spend minute by minute", async () => {
  await using books = await openBooks();
  const reservation = await books.account(MANAGER).reserve(plan());
  await books.pass(1_200);
  reservation.settle(answer());
  await books.pass(2 * MINUTE);
  await books.call(MANAGER, plan(), failure("broken"));
  await books.call(MANAGER, plan(), failure("aborted"));
  const { series, stepSeconds, from } = await books.reports.usage(MANAGER, { range: "1h" });
  assertEquals([stepSeconds, series.length, series[0].start], [60, 61, from]);
  assertEquals(
    series.slice(-3).map((point) => [point.requests, point.errors, point.avgLatencyMs, point.cost]),
    [[1, 0, 1_200, 0.00101], [0, 0, null, 0], [2, 1, null, 0]],
  );
});

testOnEachEngine("sums stay exact past the range of a double", async (place) => {
  await using books = await openBooks(place);
  const caller = keyed("k", 1e6);
  for (const reportedCostUsd of [9_000, 9_000, 9_000, 1e-12]) {
    await books.call(caller, plan(), answer(undefined, { reportedCostUsd }));
  }
  assertEquals((await books.reports.spend(caller, {})).totals.cost, 27_000);
  const stored = await books.rows(`SELECT CAST(spent AS TEXT) AS sum FROM spend
    UNION SELECT CAST(cost AS TEXT) FROM usage_totals`);
  assertEquals(stored, [{ sum: "27000000000000001" }]);
});

Deno.test("settled calls leave the hot table within a second, and open ones stay", async () => {
  await using books = await openBooks();
  await books.call(MANAGER);
  await books.account(MANAGER).reserve(plan());
  await books.pass(SECOND);
  assertEquals(await books.rows("SELECT outcome FROM ledger"), [{ outcome: "ok" }]);
  await books.pass(HOUR);
  assertEquals(await books.rows("SELECT state FROM attempts"), [{ state: "open" }]);
});

testOnEachEngine("calls that a stopped server left open become estimates", async (place) => {
  {
    await using books = await openBooks(place);
    await books.account(keyed("k", 1)).reserve(plan());
    await books.account(keyed("k")).reserve(plan());
    await books.account(keyed("k")).reserve(plan({ price: null }));
  }
  await using books = await openBooks(place);
  const { attempts } = await books.reports.attempts(MANAGER, { limit: 10 });
  assertEquals(
    attempts.map(({ outcome, estimated, cost }) => [outcome, estimated, cost]),
    [null, 0.010009, 0.01005].map((cost) => ["interrupted", true, cost]),
  );
  const { budget, totals } = await books.reports.spend(keyed("k", 1), {});
  assertEquals([budget.reserved, budget.spent, totals.estimatedCost], [0, 0.020059, 0.020059]);
});
