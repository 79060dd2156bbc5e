import { assert, assertEquals, assertLessOrEqual, assertMatch } from "@std/assert";
import * as fc from "fast-check";
import { toUsd } from "../../src/accounting/mod.ts";
import { DAY, HOUR } from "../../src/core/mod.ts";
import { testOnEachEngine, testOnPostgres } from "../support/postgres.ts";
import { answer, failure, keyed, MANAGER, openBooks, plan } from "./support.ts";

const FREE = { input: 0, output: 0 };
const budgetOf = async (books, caller) => (await books.reports.spend(caller, "1d")).budget;

Deno.test("the cap is the least of the caller's, the model's and the budget's", async () => {
  await using books = await openBooks();
  const dearCache = { input: 1, output: 10, cacheWrite: 21 };
  const tier = (aboveInputTokens) => (
    { input: 1, output: 10, tiers: [{ aboveInputTokens, input: 1, output: 20 }] }
  );
  const cases = [
    ["no budget", undefined, {}, undefined],
    ["no budget, a cap past the model's", undefined, { cap: 5_000 }, 1_000],
    ["the model's", 1, {}, 1_000],
    ["the caller's", 1, { cap: 70 }, 70],
    ["the budget's", 0.00205, {}, 200],
    ["the dearest input rate", 0.00205, { price: dearCache }, 100],
    ["a tier in reach", 0.00205, { price: tier(49) }, 100],
    ["a tier out of reach", 0.00205, { price: tier(50) }, 200],
    ["bytes, not characters", 0.00205, { text: "🌍".repeat(252) + "a" }, 100],
    ["at most the window", 0.003, { text: " ".repeat(9_000), contextWindow: 2_000 }, 100],
    ["an unknown model cap", 1, { maxOutputTokens: null }, 4_096],
    ["a cap as large as the window", 1, { contextWindow: 1_000 }, 950],
    ["just useful", 0.00037, {}, 32],
    ["too short to be useful", 0.000369, {}, "refused"],
    ["too short to reason", 0.00205, { reasoning: true }, "refused"],
    ["short by the caller's wish", 0.0001, { cap: 5 }, 5],
    ["an unknown price", 1_000, { price: null }, "refused"],
    ["zero, on a priced model", 0, {}, "refused"],
    ["zero, on a free model", 0, { price: FREE }, undefined],
    ["free output", 0.00005, { price: { input: 1, output: 0 } }, undefined],
    ["a vast budget", 1e300, {}, 1_000],
  ];
  for (const [name, usd, model, expected] of cases) {
    for (const account of [books.account(MANAGER, usd), books.account(keyed(name, usd))]) {
      assertEquals(account.refusal(plan(model)) !== undefined, expected === "refused", name);
      const outcome = await account.reserve(plan(model));
      assertEquals(outcome.refused ? "refused" : outcome.maxOutputTokens, expected, name);
    }
  }
});

Deno.test("a task's budget covers its hedges and its failed calls", async () => {
  await using books = await openBooks();
  const account = books.account(MANAGER, 0.0121);
  const [first, hedge, third] = await Promise.all([1, 2, 3].map(() => account.reserve(plan())));
  assertEquals([first.maxOutputTokens, hedge.maxOutputTokens], [1_000, 200]);
  assertMatch(third.refused, /may cost \$0\.00037, and the task's budget leaves \$0\.00$/);
  first.settle(failure("broken", { billable: true, usage: { input: 50, output: 900 } }));
  hedge.settle(failure("aborted"));
  assertEquals((await account.reserve(plan())).maxOutputTokens, 300);
});

Deno.test("only the first settlement counts", async () => {
  await using books = await openBooks();
  const caller = keyed("k", 1);
  const reservation = await books.account(caller).reserve(plan());
  assertEquals((await budgetOf(books, caller)).reserved, 0.01005);
  const charge = reservation.settle(answer());
  assertEquals(reservation.settle(answer({ input: 1, output: 1 })), charge);
  const { spent, reserved, remaining } = await budgetOf(books, caller);
  assertEquals([spent, reserved, remaining], [0.00101, 0, 0.99899]);
});

Deno.test("a refusal says when waiting helps, and a new period starts afresh", async () => {
  await using books = await openBooks();
  const caller = keyed("k", 0.01005);
  const reserve = (callPlan = plan()) => books.account(caller).reserve(callPlan);
  const held = await reserve();
  assertEquals((await reserve()).retryAfterMs, 200);
  held.settle(answer({ input: 50, output: 1_000 }));
  assertEquals((await reserve()).retryAfterMs, 12 * HOUR);
  assertEquals((await reserve(plan({ text: "x".repeat(20_000) }))).retryAfterMs, undefined);
  assert((await reserve(plan({ price: FREE }))).settle);
  await books.pass(12 * HOUR);
  assertEquals((await reserve()).maxOutputTokens, 1_000);
});

Deno.test("a call that runs past midnight belongs to the day it began", async () => {
  await using books = await openBooks();
  const reservation = await books.account(keyed("k", 1)).reserve(plan());
  await books.pass(DAY);
  reservation.settle(answer());
  assertEquals((await budgetOf(books, keyed("k", 1))).spent, 0);
  const month = await budgetOf(books, keyed("k", 1, "month"));
  assertEquals([month.spent, month.reserved], [0.00101, 0]);
  assertEquals(month.resetsAt, "2027-04-01T00:00:00.000Z");
});

testOnEachEngine("a new or changed budget counts what the key has already spent", async (place) => {
  await using books = await openBooks(place);
  const capUnder = async (usd, period) => {
    const reservation = await books.account(keyed("k", usd, period)).reserve(plan());
    reservation.settle(failure("aborted"));
    return reservation.maxOutputTokens;
  };
  await books.call(keyed("k"));
  assertEquals(await capUnder(0.00306, "day"), 200);
  await books.call(keyed("k"));
  assertEquals(await capUnder(0.00306, "day"), 99);
  await books.pass(DAY);
  await books.call(keyed("k", 1, "day"));
  assertEquals(await capUnder(0.00408, "month"), 100);
});

testOnEachEngine("no interleaving overspends or leaves a reservation", async (place) => {
  await using books = await openBooks(place);
  const share = fc.constantFrom(0, 0.1, 0.5, 1, 1, 1);
  const call = fc.record({
    task: fc.nat(3),
    bytes: fc.nat(3_000),
    cap: fc.option(fc.integer({ min: 1, max: 2_000 }), { nil: undefined }),
    ending: fc.constantFrom("success", "failure", "cancel", "timeout"),
    share,
  });
  const usd = fc.integer({ min: 0, max: 40_000 }).map((millionths) => millionths / 1e6);
  const scenario = fc.record({
    keyUsd: usd,
    period: fc.constantFrom("day", "month"),
    taskUsd: fc.array(fc.option(usd, { nil: undefined, freq: 2 }), { minLength: 4, maxLength: 4 }),
    calls: fc.array(call, { minLength: 5, maxLength: 20 }),
  });
  // The provider bills as much as it may: a token for every byte, each at the dearest rate.
  const price = { input: 1, output: 10, cacheWrite: 1.25 };
  const resultOf = ({ ending, bytes, share }, cap) => {
    const output = Math.ceil(share * cap);
    const text = "word ".repeat(output * 2);
    return {
      success: answer({ input: 0, cacheWrite: bytes, output }),
      failure: failure("rate-limit"),
      cancel: failure("aborted", { billable: true, text }),
      timeout: failure("broken", { billable: true, text, usage: { input: bytes } }),
    }[ending];
  };
  const seen = { made: 0, refused: 0 };

  await fc.assert(
    fc.asyncProperty(fc.scheduler(), scenario, async (order, { calls, taskUsd, ...key }) => {
      const caller = keyed(crypto.randomUUID(), key.keyUsd, key.period);
      const tasks = taskUsd.map((usd) => ({ usd, cost: 0, account: books.account(caller, usd) }));
      const turn = () => order.schedule(Promise.resolve());
      await order.waitFor(Promise.all(calls.map(async (call) => {
        const task = tasks[call.task];
        await turn();
        const text = "x".repeat(call.bytes);
        const reservation = await task.account.reserve(plan({ text, price, cap: call.cap }));
        seen[reservation.refused ? "refused" : "made"]++;
        if (reservation.refused) return;
        await turn();
        const { spent, reserved } = await budgetOf(books, caller);
        assertLessOrEqual(spent + reserved, key.keyUsd + 1e-15);
        await turn();
        const { cost } = reservation.settle(resultOf(call, reservation.maxOutputTokens));
        task.cost += cost;
      })));

      for (const { usd = Infinity, cost } of tasks) assertLessOrEqual(toUsd(cost), usd);
      const charged = toUsd(tasks.reduce((sum, { cost }) => sum + cost, 0));
      const { budget, totals } = await books.reports.spend(caller, "1d");
      assertLessOrEqual(charged, key.keyUsd);
      assertEquals([budget.reserved, budget.spent, totals.cost], [0, charged, charged]);
    }),
    { seed: 3, numRuns: 60 },
  );
  assert(seen.made > 100 && seen.refused > 100, JSON.stringify(seen));
  assertEquals(await books.rows("SELECT * FROM attempts"), []);
  assertEquals(await books.rows("SELECT * FROM spend WHERE reserved <> 0"), []);
});

testOnPostgres("two nodes share a budget and fold each call once", async ({ url }) => {
  await using one = await openBooks({ databaseUrl: url });
  await using other = await openBooks({ databaseUrl: url });
  const caller = keyed("k", 0.00105 * 50);
  const worstCase = answer({ input: 50, output: 100 });
  await Promise.all(Array.from({ length: 20 }, async (_, lane) => {
    const books = lane % 2 ? one : other;
    for (let call = 0; call < 5; call++) {
      (await books.account(caller).reserve(plan({ cap: 100 }))).settle?.(worstCase);
      await books.call(keyed("no budget"));
      await budgetOf(books, caller);
    }
  }));
  const { spent, reserved } = await budgetOf(one, caller);
  assertEquals([spent, reserved], [0.0525, 0]);
  assertEquals((await other.reports.spend(MANAGER, "1h")).totals.requests, 150);
  assertEquals((await budgetOf(other, keyed("no budget", 1))).spent, 0.101);
});
