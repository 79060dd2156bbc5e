import { assert, assertEquals, assertGreater, assertLessOrEqual } from "@std/assert";
import { setTimeout as delay } from "node:timers/promises";
import * as fc from "fast-check";
import { toUsd } from "../../src/accounting/mod.ts";
import { SECOND } from "../../src/core/mod.ts";
import { ManualClock } from "../support/clock.ts";
import { testOnPostgres } from "../support/postgres.ts";
import { until } from "../support/until.ts";
import { words } from "./billing_provider.ts";
import { answer, failure, keyed, openBooks, plan, WANTED } from "./support.ts";

// Picodollars a token. The provider bills as much as it may: a token a byte, at the dearest rate.
const [INPUT, OUTPUT] = [1.25e6, 10e6];
const MODEL = { price: { input: 1, output: 10, cacheWrite: 1.25 }, maxOutputTokens: 16_000 };

const optional = (value) => fc.option(value, { nil: undefined, freq: 2 });
const usd = (most) => fc.integer({ min: 0, max: 100 }).map((part) => most * part / 100);
const scenarios = fc.record({
  keyUsd: usd(0.6),
  period: fc.constantFrom("day", "month"),
  taskUsd: fc.array(optional(usd(0.2)), { minLength: 6, maxLength: 6 }),
  calls: fc.array(
    fc.record({
      task: fc.nat(5),
      bytes: fc.nat(3_000),
      cap: optional(fc.integer({ min: 1, max: 9_000 })),
      wants: fc.constantFrom(5, 500, 1_500, 5_000, 16_000),
      live: fc.boolean(),
      reasoning: fc.boolean(),
      hasFallback: fc.boolean(),
      stops: fc.boolean(),
      ending: fc.constantFrom(
        "success",
        "success",
        "failure",
        "cancel",
        "hedge",
        "timeout",
        "crash",
      ),
    }),
    { minLength: 6, maxLength: 14 },
  ),
});

/** Plays a provider, and gives the result and the output that it billed. */
function play({ ending, wants, live, reasoning, bytes, stops }, reservation) {
  if (ending === "failure") return { result: failure("rate-limit") };
  const length = Math.min(wants, reservation.maxOutputTokens ?? MODEL.maxOutputTokens);
  const cutOff = ending !== "success";
  const broken = (text) =>
    failure(ending === "timeout" ? "broken" : "aborted", { billable: true, text });
  const whole = answer({ input: 0, cacheWrite: bytes, output: length });
  if (!cutOff) return { result: whole, output: length };
  // Unseen, the provider writes it all.
  if (reasoning || !(live || reservation.mustStream)) return { result: broken(""), output: length };
  const written = Math.floor(length / 2);
  reservation.hear([{ type: "text", text: words(written) }]);
  if (!stops) return { result: broken(words(written)), output: length };
  // A stream that has stalled writes no more. One that we hang up on may go on for a while.
  const ahead = ending === "timeout" ? 0 : 4_000;
  return { result: broken(words(written)), output: Math.min(length, written + ahead) };
}

async function checkBudgets(nodes, numRuns) {
  const seen = { made: 0, refused: 0, waited: 0, crashed: 0 };
  const [{ clock }] = nodes;
  const pass = async () => {
    await Promise.all(nodes.map((node, index) => node.pass(index === 0 ? SECOND : 0)));
    await delay(10);
  };

  async function run(order, { calls, taskUsd, keyUsd, period }) {
    const caller = keyed(crypto.randomUUID(), keyUsd, period);
    const key = { usd: keyUsd, billed: 0, charged: 0 };
    const tasks = taskUsd.map((usd = Infinity, index) => {
      const books = nodes[index % nodes.length];
      const account = books.account(caller, usd === Infinity ? undefined : usd);
      return { usd, billed: 0, charged: 0, books, account };
    });
    const turn = () => order.schedule(Promise.resolve());

    async function make(call) {
      const { bytes, cap, live, reasoning, hasFallback, stops, ending } = call;
      const task = tasks[call.task];
      const crashes = ending === "crash";
      const payers = crashes ? [key] : [key, task];
      const account = crashes ? await task.books.doomedAccount(caller) : task.account;
      await turn();
      const askedAt = clock.now();
      const text = "7".repeat(bytes);
      const how = { live, hasFallback, stops, hedged: ending === "hedge" };
      const reservation = await account.reserve(
        plan({ ...MODEL, text, cap, reasoning, call: how }),
        WANTED,
      );
      if (clock.now() > askedAt + SECOND) seen.waited++;
      const worst = (bytes + 64) * INPUT + (cap ?? MODEL.maxOutputTokens) * OUTPUT;
      if (payers.every(({ usd, charged }) => charged + worst <= usd * 1e12)) {
        assertEquals(reservation.refused, undefined);
        assert(reservation.limitedBy !== "budget", "held money lowered the cap");
      }
      if (reservation.refused) return void seen.refused++;
      seen[crashes ? "crashed" : "made"]++;
      let charged = worst;
      // After a crash, a provider that stops goes on for a while. Any other call may run to its cap.
      let output = reservation.maxOutputTokens ?? MODEL.maxOutputTokens;
      if (stops && (live || reservation.mustStream)) output = Math.min(output, 4_000);
      if (!crashes) {
        await turn();
        const played = play(call, reservation);
        await turn();
        charged = reservation.settle(played.result).cost;
        output = played.output;
      }
      const billed = output === undefined ? 0 : bytes * INPUT + output * OUTPUT;
      assertLessOrEqual(billed, charged);
      for (const payer of payers) {
        payer.billed += billed;
        payer.charged += charged;
      }
    }

    const rivals = calls.filter(({ ending }) => ending === "hedge")
      .map((call) => ({ ...call, ending: "success" }));
    let done = false;
    const all = order.waitFor(Promise.all([...calls, ...rivals].map(make)))
      .finally(() => done = true);
    await Promise.all([
      all,
      (async () => {
        while (!done) await pass();
      })(),
    ]);
    const [first] = nodes;
    const read = () => first.reports.spend(caller, { range: "today" });
    await until(async () => (await read()).budget.reserved === 0 || await pass());

    for (const { usd, billed } of [key, ...tasks]) assertLessOrEqual(toUsd(billed), usd + 1e-12);
    const { budget, totals } = await read();
    assertEquals(budget.spent, totals.cost);
    assertLessOrEqual(toUsd(key.billed), budget.spent);
    assertLessOrEqual(budget.spent, keyUsd + 1e-12);
  }

  await fc.assert(fc.asyncProperty(fc.scheduler(), scenarios, run), {
    seed: 3,
    numRuns,
    endOnFailure: true,
  });
  for (const [what, count] of Object.entries(seen)) assertGreater(count, 5, what);
  assertEquals(await nodes[0].rows("SELECT * FROM attempts"), []);
}

const PATIENT = { budgets: { maxWaitMs: 36_000_000 } };

Deno.test("no interleaving passes a budget, or refuses a call that fits", async () => {
  await using books = await openBooks({ config: PATIENT });
  await checkBudgets([books], 40);
});

testOnPostgres("nor does any on two nodes", async ({ url }) => {
  const options = { config: PATIENT, databaseUrl: url, clock: new ManualClock() };
  await using one = await openBooks(options);
  await using other = await openBooks(options);
  await checkBudgets([one, other], 20);
});
