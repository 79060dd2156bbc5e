import { assert, assertEquals, assertLess, assertMatch } from "@std/assert";
import { toUsd } from "../../src/accounting/mod.ts";
import { DAY, HOUR } from "../../src/core/mod.ts";
import { ManualClock } from "../support/clock.ts";
import { testOnEachEngine, testOnPostgres } from "../support/postgres.ts";
import { until } from "../support/until.ts";
import { answer, failure, keyed, MANAGER, openBooks, plan, WANTED } from "./support.ts";

const FREE = { input: 0, output: 0 };
const budgetOf = async (books, caller) => (await books.reports.spend(caller, {})).budget;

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
    ["an unknown model cap", 0.9, { maxOutputTokens: null }, 4_096],
    ["a cap as large as the window", 1, { contextWindow: 1_000 }, 997],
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
      const outcome = await account.reserve(plan(model), WANTED);
      assertEquals(outcome.refused ? "refused" : outcome.maxOutputTokens, expected, name);
    }
  }
});

Deno.test("a call with no cap takes a share, by how it could be made whole", async () => {
  await using books = await openBooks();
  const big = { maxOutputTokens: 64_000 };
  const [live, thinks] = [{ live: true }, { reasoning: true }];
  const writesOn = { live: true, stops: false };
  // The budget, the model, the call; then the cap, what limits it, and the USD reserved for output.
  const cases = [
    ["blocking", 5, big, {}, [4_096, "share", 0.04096]],
    ["blocking, less money", 0.2, big, {}, [2_048, "share", 0.02048]],
    ["too little to ask twice", 0.03005, big, {}, [3_000, "budget", 0.03]],
    ["asked again", 5, big, { cutAtTokens: 4_096 }, [32_768, "share", 0.32768]],
    ["and again", 5, big, { cutAtTokens: 32_768 }, [undefined, "request", 0.64]],
    ["streamed", 2.0002, big, live, [50_000, "share", 0.5]],
    ["streamed, a small key", 0.4, big, live, [16_379, "share", 0.16379]],
    ["streamed, a smaller one", 0.150075, big, live, [15_002, "budget", 0.15002]],
    ["streamed, too little to share", 0.05005, big, live, [5_000, "budget", 0.05]],
    ["it may write on", 2.4006, big, writesOn, [20_000, "share", 0.2]],
    ["it may write on, a small key", 0.1002, big, writesOn, [2_500, "share", 0.025]],
    ["it may write on, a modest key", 1, big, writesOn, [16_379, "share", 0.16379]],
    ["hidden reasoning", 0.8002, { ...big, ...thinks }, live, [20_000, "share", 0.2]],
    ["room for the model's limit", 50, { ...big, ...thinks }, live, [undefined, "request", 0.64]],
    ["hedged", 0.0301, big, { hedged: true }, [1_500, "share", 0.015]],
    ["the caller's cap", 5, { ...big, cap: 30_000 }, live, [30_000, "request", 0.3]],
  ];
  for (const [name, usd, model, call, expected] of cases) {
    const caller = keyed(name, usd);
    const { maxOutputTokens, limitedBy } = await books.reserve(caller, plan({ ...model, call }));
    const forOutput = Math.round(((await budgetOf(books, caller)).reserved - 0.00005) * 1e9) / 1e9;
    assertEquals([maxOutputTokens, limitedBy, forOutput], expected, name);
  }
});

testOnPostgres("two nodes do not both take the largest share", async ({ url }) => {
  const clock = new ManualClock();
  await using one = await openBooks({ databaseUrl: url, clock });
  await using other = await openBooks({ databaseUrl: url, clock });
  const caller = keyed("k", 0.66);
  // Each now has a balance that it takes for fresh, since the clock stands still.
  for (const books of [one, other]) {
    await books.call(caller, plan(), failure("rate-limit"));
    await until(async () => (await budgetOf(one, caller)).reserved === 0);
  }
  const stream = plan({ maxOutputTokens: 64_000, call: { live: true } });
  const caps = [];
  for (let call = 0; call < 20; call++) {
    caps.push((await (call % 2 ? one : other).reserve(caller, stream)).maxOutputTokens);
  }
  assertEquals([caps[0], caps.filter((cap) => cap > 6_000).length], [16_495, 1]);
});

Deno.test("what a crash would charge for a stream keeps ahead of its output", async () => {
  await using books = await openBooks();
  const onRecord = async () =>
    (await books.rows("SELECT output_tokens FROM attempts"))[0].output_tokens;
  const stream = plan({ maxOutputTokens: 64_000, reasoning: true, call: { live: true } });
  const reservation = await books.reserve(keyed("k", 2.4006), stream);
  assertEquals(await onRecord(), 20_000);
  await books.pass(30_000);
  await until(async () => await onRecord() > 30_000);
  assertLess(await onRecord(), 40_000);
  reservation.hear([{ type: "text", text: "word ".repeat(8_000) }]);
  await until(async () => await onRecord() > 40_000);
  await books.pass(HOUR);
  await until(async () => await onRecord() === reservation.maxOutputTokens);
  reservation.settle(answer());
});

Deno.test("a long prompt does not crowd the answer out of its share", async () => {
  await using books = await openBooks();
  const agent = { text: "7".repeat(90_000), contextWindow: 400_000, maxOutputTokens: 64_000 };
  const callPlan = plan({ ...agent, reasoning: true, call: { live: true } });
  assertEquals((await books.reserve(keyed("k", 0.4), callPlan)).maxOutputTokens, 8_192);
});

Deno.test("a task's budget covers its parts, its calls side by side and its failed ones", async () => {
  await using books = await openBooks();
  const account = books.account(MANAGER, 0.0121);
  const first = await account.reserve(plan(), WANTED);
  const part = account.limitedTo(1);
  const waiting = part.reserve(plan({ cap: 1_000 }), WANTED);
  first.settle(failure("broken", { billable: true, usage: { input: 50, output: 900 } }));
  const second = await waiting;
  assertEquals([second.maxOutputTokens, second.limitedBy], [300, "budget"]);
  second.settle(answer({ input: 50, output: 300 }));
  assertEquals([toUsd(part.spent.cost), toUsd(account.spent.cost)], [0.00305, 0.0121]);
  assertMatch(account.refusal(plan()).refused, /\$0\.00037, and the task's budget leaves \$0\.00$/);
});

/** Asks for each cap in turn, and notes the order in which they are granted. */
function lineUp(caller, asks) {
  const granted = [];
  const reservations = asks.map(([books, cap, signal]) =>
    books.reserve(caller, plan({ cap }), signal).then((reservation) => {
      if (!reservation.refused) granted.push(cap);
      return reservation;
    })
  );
  return { granted, reservations };
}

Deno.test("calls wait in order, leave when called off, and give up in the end", async () => {
  await using books = await openBooks({ config: { budgets: { maxWaitMs: 3_000 } } });
  const caller = keyed("k", 0.012);
  const held = await books.reserve(caller, plan({ cap: 600 }));
  const off = new AbortController();
  const asks = [[books, 1_000, off.signal], [books, 900], [books, 50], [books, 800]];
  const { granted, reservations } = lineUp(caller, asks);
  await books.pass(1_000);
  await budgetOf(books, caller);
  assertEquals(granted, [], "a small call does not jump the line");
  off.abort();
  assert((await reservations[0]).refused);
  held.settle(failure("rate-limit"));
  await reservations[2];
  assertEquals(granted, [900, 50]);
  await books.pass(2_000);
  assertEquals(await reservations[3], {
    refused: "it needs $0.00805, and other calls hold the key's budget",
    retryAfterMs: 1_000,
  });
});

testOnPostgres("a call waits its turn behind one on another node", async ({ url }) => {
  const clock = new ManualClock();
  await using one = await openBooks({ databaseUrl: url, clock });
  await using other = await openBooks({ databaseUrl: url, clock });
  const caller = keyed("k", 0.012);
  const held = await other.reserve(caller, plan({ cap: 600 }));
  const heard = new Promise((resolve) => other.cluster.listen("budgets", resolve));
  const large = lineUp(caller, [[one, 1_000]]);
  await heard;
  clock.advance(1);
  const small = lineUp(caller, [[other, 50]]);
  await budgetOf(other, caller);
  await budgetOf(other, caller);
  assertEquals([large.granted, small.granted], [[], []]);
  // The clock stands still, so only notices between the nodes can end the wait.
  held.settle(failure("rate-limit"));
  await Promise.all([...large.reservations, ...small.reservations]);
  assertEquals([large.granted, small.granted], [[1_000], [50]]);
});

Deno.test("a key's passing 80%, and its first refusal, are told once a period", async () => {
  await using books = await openBooks();
  const events = [];
  books.onBudgetEvent(({ type, keyId, period, spentUsd }) =>
    events.push([type, keyId, period, spentUsd])
  );
  const caller = keyed("k", 0.01);
  const spend = async (output) => {
    await books.call(caller, plan(), answer({ input: 50, output }));
    await budgetOf(books, caller);
  };
  const refuse = (account) => {
    assert(account.refusal(plan()));
    account.noteRefusal();
  };
  await spend(794);
  refuse(books.account(caller, 0));
  assertEquals(events, []);
  await spend(1);
  await spend(190);
  refuse(books.account(caller));
  refuse(books.account(caller));
  await books.pass(DAY);
  await spend(900);
  assertEquals(events, [
    ["nearly-spent", "k", "2027-03-10", 0.00805],
    ["refused", "k", "2027-03-10", 0.01],
    ["nearly-spent", "k", "2027-03-11", 0.00905],
  ]);
});

Deno.test("only the first settlement counts", async () => {
  await using books = await openBooks();
  const caller = keyed("k", 1);
  const reservation = await books.reserve(caller);
  assertEquals((await budgetOf(books, caller)).reserved, 0.01005);
  const charge = reservation.settle(answer());
  assertEquals(reservation.settle(answer({ input: 1, output: 1 })), charge);
  const { spent, reserved, remaining } = await budgetOf(books, caller);
  assertEquals([spent, reserved, remaining], [0.00101, 0, 0.99899]);
});

Deno.test("a refusal says when waiting helps, and a new period starts afresh", async () => {
  await using books = await openBooks();
  const caller = keyed("k", 0.01005);
  const reserve = (callPlan = plan()) => books.reserve(caller, callPlan);
  const held = await reserve();
  held.settle(answer({ input: 50, output: 1_000 }));
  assertEquals((await reserve()).retryAfterMs, 12 * HOUR);
  assertEquals((await reserve(plan({ text: "x".repeat(20_000) }))).retryAfterMs, undefined);
  assert((await reserve(plan({ price: FREE }))).settle);
  await books.pass(12 * HOUR);
  assertEquals((await reserve()).maxOutputTokens, 1_000);
});

Deno.test("a call that runs past midnight belongs to the day it began", async () => {
  await using books = await openBooks();
  const reservation = await books.reserve(keyed("k", 1));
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
    const reservation = await books.reserve(keyed("k", usd, period));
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

testOnPostgres("two nodes share a budget and fold each call once", async ({ url }) => {
  await using one = await openBooks({ databaseUrl: url });
  await using other = await openBooks({ databaseUrl: url });
  const caller = keyed("k", 0.00105 * 50);
  const worstCase = answer({ input: 50, output: 100 });
  await Promise.all(Array.from({ length: 20 }, async (_, lane) => {
    const books = lane % 2 ? one : other;
    for (let call = 0; call < 5; call++) {
      (await books.reserve(caller, plan({ cap: 100 }))).settle?.(worstCase);
      await books.call(keyed("no budget"));
      await budgetOf(books, caller);
    }
  }));
  const { spent, reserved } = await budgetOf(one, caller);
  assertEquals([spent, reserved], [0.0525, 0]);
  assertEquals((await other.reports.spend(MANAGER, {})).totals.requests, 150);
  assertEquals((await budgetOf(other, keyed("no budget", 1))).spent, 0.101);
});
