// Seeded traffic through real servers, with callers that hang up, held to the providers' own bills.
import { assertEquals, assertGreater, assertLessOrEqual } from "@std/assert";
import * as fc from "fast-check";
import { testOnPostgres } from "../support/postgres.ts";
import { startServer } from "../support/server.ts";
import { until } from "../support/until.ts";
import { daily, ENV, newKey, usageOf } from "./agent.ts";
import { NEVER, startBilling } from "./billing_provider.ts";
import { ALL, send } from "./ways.ts";

const USD = 12;
const ENDLESS = 64_000;
const AT_ONCE = 8;

/** By prompt: what a provider that stops does, and what one that writes on does. */
const BEHAVIOURS = {
  short: [{ tokens: 200 }, { tokens: 200 }],
  long: [{ tokens: 4_500 }, { tokens: 4_500 }],
  broken: [{ tokens: 1_000, breakAfter: 300 }, { tokens: ENDLESS, breakAfter: 300 }],
  failing: [{ tokens: 1_000, failAfter: 300 }, { tokens: ENDLESS, failAfter: 300 }],
  stalled: [{ tokens: 300, stallAfter: 100 }, { tokens: ENDLESS, stallAfter: 100 }],
  down: [{ refuse: () => ({ status: 503 }) }, { refuse: () => ({ status: 503 }) }],
  hung: [{ gate: NEVER }, { tokens: ENDLESS, gate: NEVER }],
};

const COMBOS = {
  plain: { targets: ["writer/m", "stopper/m", "sound/m"] },
  reversed: { targets: ["stopper/m", "writer/m", "sound/m"] },
  hedged: { targets: ["writer/m", "stopper/m", "sound/m"], hedgeAfterMs: 20 },
  fusion: { strategy: "fusion", targets: ["stopper/m", "sound/m"], judge: "writer/m" },
  pipeline: { strategy: "pipeline", targets: ["stopper/m", "sound/m", "writer/m"] },
};

const requests = fc.record({
  prompt: fc.constantFrom(...Object.keys(BEHAVIOURS)),
  model: fc.constantFrom(...Object.keys(COMBOS)),
  way: fc.constantFrom(...ALL),
  cap: fc.constantFrom(1_000, 20_000),
  hangUpMs: fc.option(fc.integer({ min: 20, max: 200 }), { nil: undefined, freq: 2 }),
});

async function checkBills(nodeCount, env) {
  // A pipeline's later stages are not shown the prompt.
  const behave = (kind) => ({ body }) =>
    BEHAVIOURS[/case:(\w+)/.exec(JSON.stringify(body.messages))?.[1] ?? "stalled"][kind];
  await using stopper = await startBilling({ reasoning: true }, behave(0));
  await using writer = await startBilling({ writesOn: true }, behave(1));
  await using sound = await startBilling({}, { tokens: 200 });
  const config = {
    providers: { stopper: stopper.entry(), writer: writer.entry(), sound: sound.entry() },
    combos: COMBOS,
    timeouts: { firstTokenMs: 300, idleMs: 300, totalMs: 600 },
  };
  await using stack = new AsyncDisposableStack();
  const nodes = [];
  while (nodes.length < nodeCount) nodes.push(stack.use(await startServer({ env, config })));
  const [first] = nodes;
  const { key } = await newKey(first, daily(USD));
  const clients = nodes.map((node) => node.as(key));
  await until(async () => (await clients.at(-1).get("/api/usage")).status === 200);

  const queue = await fc.sample(requests, { seed: 5, numRuns: 64 });
  await Promise.all(Array.from({ length: AT_ONCE }, async (_, lane) => {
    for (
      const { prompt, way, hangUpMs, ...how } of queue.filter((_, at) => at % AT_ONCE === lane)
    ) {
      const signal = hangUpMs && AbortSignal.timeout(hangUpMs);
      await send(clients[lane % nodeCount], { ...way, ...how, signal }, `case:${prompt}`)
        .catch((error) => {
          if (!signal?.aborted) throw error;
        });
      // Else cooldowns would keep the faulty providers out of the rest.
      await first.post("/api/providers/writer/reset");
      await first.post("/api/providers/stopper/reset");
    }
  }));
  await Promise.all(nodes.map((node) => node.shutDown()));

  await using later = await startServer({ env, config, dataDir: first.dataDir });
  const { budget: { spent, reserved }, byProvider } = await usageOf(later.as(key));
  assertEquals(reserved, 0);
  assertGreater(writer.bill(), 1);
  for (const [name, provider] of Object.entries({ stopper, writer, sound })) {
    assertLessOrEqual(provider.bill(), byProvider.find(({ id }) => id === name).cost + 1e-9, name);
  }
  assertLessOrEqual(spent, USD);
}

Deno.test("a server keeps the providers' bills within a key's budget", () => checkBills(1, ENV));

testOnPostgres("and so do two", ({ url }) => checkBills(2, { ...ENV, DATABASE_URL: url }));
