import { assertEquals } from "@std/assert";
import * as fc from "fast-check";
import { estimateCost, toUsd } from "../../src/accounting/mod.ts";
import { formatUsd } from "../../src/core/mod.ts";
import { answer, failure, keyed, MANAGER, openBooks, plan } from "./support.ts";

Deno.test("a cost equals usage times price exactly", async () => {
  await using books = await openBooks();
  const millionths = fc.tuple(...Array(4).fill(fc.integer({ min: 0, max: 600_000_000 })));
  const counts = fc.tuple(...Array(4).fill(fc.integer({ min: 0, max: 2_000_000 })));
  const named = ([input, cacheRead, cacheWrite, output]) => (
    { input, cacheRead, cacheWrite, output }
  );
  await fc.assert(
    fc.asyncProperty(millionths, counts, async (rates, tokens) => {
      const price = named(rates.map((rate) => Number(`${rate}e-6`)));
      const { cost } = await books.call(MANAGER, plan({ price }), answer(named(tokens)));
      const exact = rates.reduce((sum, rate, at) => sum + BigInt(rate) * BigInt(tokens[at]), 0n);
      assertEquals(BigInt(cost), exact);
      assertEquals(toUsd(cost), toUsd(exact));
    }),
    { seed: 1, numRuns: 200 },
  );
});

Deno.test("a long prompt reprices the whole call, and cached tokens count toward it", async () => {
  await using books = await openBooks();
  const tiers = [{ aboveInputTokens: 100, input: 2, output: 20, cacheRead: 1 }];
  const tiered = plan({ price: { input: 1, output: 10, tiers } });
  const cost = async (usage) => toUsd((await books.call(MANAGER, tiered, answer(usage))).cost);
  assertEquals(await cost({ input: 60, cacheRead: 40, output: 10 }), 0.0002);
  assertEquals(await cost({ input: 60, cacheRead: 41, output: 10 }), 0.000361);
  assertEquals(toUsd(estimateCost(tiered.model, 101, 10)), 0.000402);
  assertEquals(estimateCost(plan({ price: null }).model, 1, 1), null);
});

Deno.test("each kind of result has its charge", async () => {
  await using books = await openBooks();
  const unpriced = plan({ price: null });
  const reported = (reportedCostUsd) => answer(undefined, { reportedCostUsd });
  const unlimited = plan({ maxOutputTokens: null, contextWindow: null });
  const endless = { billable: true, text: "word ".repeat(300_000) };
  const thinking = { text: "", parts: [{ kind: "reasoning", text: "word ".repeat(100) }] };
  const cases = [
    ["a reported cost wins", plan(), reported(0.00002), 0.00002, false],
    ["even when it is zero", plan(), reported(0), 0, false],
    ["and needs no price", unpriced, reported(0.5), 0.5, false],
    ["a negative one is ignored", plan(), reported(-1), 0.00101, false],
    ["so is an absurd one", plan(), reported(1e30), 0.00101, false],
    ["an unknown price", unpriced, answer(), null, false],
    ["a refused call", unpriced, failure("rate-limit"), 0, false],
    ["no usage", plan(), answer({}), 0.000039, true],
    ["no output count", plan(), answer({ input: 1_000 }), 0.00103, true],
    ["an absurd count", plan(), answer({ input: 1_000, output: 1e300 }), 0.00103, true],
    ["no usage at the cap", plan({ cap: 50 }), answer({}, { finish: "length" }), 0.000509, true],
    ["an endless reply", plan(), failure("oversized-reply", endless), 0.010009, true],
    [
      "from a model with no known limit",
      unlimited,
      failure("oversized-reply", endless),
      1.310729,
      true,
    ],
    [
      "thinking that the count leaves out",
      plan(),
      answer({ input: 7, output: 0 }, thinking),
      0.001287,
      true,
    ],
  ];
  for (const [name, callPlan, result, usd, estimated] of cases) {
    const charge = await books.call(MANAGER, callPlan, result);
    assertEquals([charge.cost && toUsd(charge.cost), charge.estimated], [usd, estimated], name);
  }
});

Deno.test("an estimate stays within its reservation, and a real figure need not", async () => {
  await using books = await openBooks();
  const cost = async (usage) =>
    toUsd((await books.call(keyed("k", 1), plan(), answer(usage))).cost);
  assertEquals(await cost({ input: 50_000 }), 0.01005);
  assertEquals(await cost({ input: 50_000, output: 0 }), 0.05);
});

Deno.test("money prints with every digit and no exponent", () => {
  assertEquals(
    [0, 1.5, 0.00002, 0.054399, 1e-12, 2.5e-7].map(formatUsd),
    ["$0.00", "$1.50", "$0.00002", "$0.054399", "$0.000000000001", "$0.00000025"],
  );
});
