// How requests fare through the real server when providers fail, and how long choosing takes.
import { createAccounting } from "../../src/accounting/mod.ts";
import { resolveConfig } from "../../src/config/mod.ts";
import { Live, systemClock, textPart } from "../../src/core/mod.ts";
import {
  Affinities,
  Chooser,
  Conversation,
  Directory,
  openScope,
} from "../../src/routing/choosing/mod.ts";
import { Health } from "../../src/routing/health/mod.ts";
import { openStore } from "../../src/store/mod.ts";
import { startWorld } from "../routing/world.ts";
import { testRuntime } from "../support/runtime.ts";
import { atLeast, atMost, median, percentile } from "./harness/report.ts";

const REQUESTS = 5_000;
const LANES = 16;
const STALL_MS = 3_000;
const HEDGE_AFTER_MS = 150;
/** A hundredth of the defaults, so that a hang takes a second to show and not two minutes. */
const TIMEOUTS = { firstTokenMs: 1_200, totalMs: 6_000 };
const MODELS = 1_000;

const priced = (usd) => ({ price: { input: usd, output: 4 * usd } });
const PROVIDERS = { a: priced(1), b: priced(1.5), c: priced(3) };
const percent = (share) => `${(100 * share).toFixed(2)}%`;

/** True for `share` of the calls, in the same scattered order on every run. */
function chance(share) {
  let state = 1;
  return () => (state = state * 48_271 % 2_147_483_647) / 2_147_483_647 < share;
}

/** Sends every request with provider A behaving as told, and sums up what came of them. */
async function run({ a, metadata, combo, timeouts, streamed = false, lanes = LANES }) {
  await using world = await startWorld({
    providers: PROVIDERS,
    combo,
    timeouts,
    clock: systemClock(),
  });
  if (a) world.a.set(a);
  const latencies = [];
  let sent = 0;
  let answered = 0;
  let spent = 0;
  await Promise.all(Array.from({ length: lanes }, async () => {
    while (sent++ < REQUESTS) {
      const began = performance.now();
      const reply = streamed ? await world.stream(metadata) : await world.route(metadata);
      latencies.push(performance.now() - began);
      if (reply.text && !reply.metadata.error) answered++;
      spent += reply.metadata.cost_envelope.actual;
    }
  }));
  return {
    answered: answered / REQUESTS,
    spent,
    p99: percentile(latencies, 0.99),
    calls: world.a.calls.length + world.b.calls.length + world.c.calls.length,
  };
}

export async function benchFaults() {
  const fails = chance(0.3);
  const faults = {
    "is down": { drop: "headers" },
    "fails 30% of calls": () => fails() ? { status: 500 } : {},
    "is rate-limited": { status: 429, headers: { "retry-after": "1" } },
    "answers an unknown 400": { status: 400, message: "E4711: the frobnicator is misaligned" },
    "hangs": { hold: "headers" },
  };
  const rows = [];
  for (const [fault, a] of Object.entries(faults)) {
    for (const model of ["all", "auto/cheap"]) {
      const { answered } = await run({ a, metadata: { model }, timeouts: TIMEOUTS });
      const which = model === "all" ? "a combo's first provider" : "auto/cheap's cheapest provider";
      rows.push(atLeast(`answered when ${which} ${fault}`, 100 * answered, 99.9, "%"));
    }
  }
  return rows;
}

export async function benchHedging() {
  const rows = [];
  for (const streamed of [false, true]) {
    const stalling = (combo, lanes) => {
      const stalls = chance(0.05);
      const a = (call) => {
        if (!stalls()) return {};
        const timer = setTimeout(call.release, STALL_MS);
        call.ended.then(() => clearTimeout(timer));
        return { hold: "first-token" };
      };
      return run({ a, combo, streamed, lanes });
    };
    // Without hedging most lanes sit in a stall, so more of them keep about as many at work.
    const plain = await stalling({}, 8 * LANES);
    const hedged = await stalling({ hedgeAfterMs: HEDGE_AFTER_MS }, LANES);
    const [gain, extra] = [plain.p99 / hedged.p99, hedged.calls / plain.calls - 1];
    rows.push({
      measure: `hedging when 5% of ${streamed ? "streams" : "calls"} stall for ${STALL_MS} ms`,
      value: `p99 ${plain.p99.toFixed(0)} to ${hedged.p99.toFixed(0)} ms, ${
        percent(extra)
      } more calls`,
      goal: "p99 cut 5x, < 10% more calls",
      met: gain >= 5 && extra < 0.1 && hedged.answered === 1,
    });
  }
  return rows;
}

export async function benchCheapest() {
  const cheapest = await run({ metadata: { model: "a/m" } });
  const { spent, answered } = await run({ metadata: { model: "auto/cheap" } });
  const excess = spent / cheapest.spent - 1;
  return [{
    measure: "auto/cheap's spend above the cheapest possible",
    value: percent(excess),
    goal: "< 10%",
    met: excess < 0.1 && answered === 1,
  }];
}

function manyProviders(priceOf) {
  return Object.fromEntries(Array.from({ length: 20 }, (_, provider) => {
    const models = Array.from({ length: MODELS / 20 }, (_, model) => {
      const index = provider * MODELS / 20 + model;
      return [`m${index}`, { contextWindow: 128_000, ...priced(priceOf(index)) }];
    });
    return [`p${provider}`, {
      baseUrl: "http://127.0.0.1:1/v1",
      models: Object.fromEntries(models),
    }];
  }));
}

/** The median time for one pick, among models that all have a record, some of it bad. */
async function msToChoose({ priceOf, budgetUsd }) {
  const dataDir = await Deno.makeTempDir();
  const runtime = testRuntime();
  const config = resolveConfig({ providers: manyProviders(priceOf) }, {}, runtime.secrets);
  const { db, cluster, close } = await openStore({ dataDir, runtime });
  const accounting = await createAccounting({ runtime, config: new Live(config), db, cluster });
  const health = new Health(config.providers, config.routing);
  const pool = new Directory(health.hosts.values(), {}).resolve({});
  pool.members.forEach(({ target }, index) => {
    const quota = [{ unit: "requests", limit: 100, remaining: 90, resetAt: null }];
    const failure = index % 10 === 0 ? { class: "broken" } : undefined;
    const call = health.begin(target, target.modelKeys[0], Date.now());
    health.end(
      call,
      { result: { failure, quota }, latencyMs: 300, durationMs: 300, tokens: 0 },
      Date.now(),
    );
  });
  const messages = [{ role: "user", parts: [textPart("Say hello")] }];
  const affinities = new Affinities(cluster);
  const times = Array.from({ length: 6_000 }, () => {
    const began = performance.now();
    const account = accounting.account({ taskId: "t", caller: { owner: "" }, budgetUsd });
    const conversation = new Conversation({ messages });
    const request = { messages };
    const affinity = affinities.find(request, "", pool.name, conversation.tokens, Date.now());
    const options = {
      request,
      pool,
      scope: openScope(pool),
      conversation,
      affinity,
      account,
      config,
    };
    if (!new Chooser(options).next(Date.now())) throw new Error("Nothing was chosen");
    return performance.now() - began;
  });
  await runtime.jobs.stop();
  await accounting.close();
  await close();
  await Deno.remove(dataDir, { recursive: true });
  return median(times.slice(times.length / 2));
}

export async function benchChoosing() {
  const cases = {
    "": { priceOf: (index) => 1 + index * 37 % 101 },
    ", each better than the last, under a budget": {
      priceOf: (index) => MODELS - index,
      budgetUsd: 1,
    },
    ", one of them free, with a budget of 0": {
      priceOf: (index) => index === 777 ? 0 : 1,
      budgetUsd: 0,
    },
  };
  const rows = [];
  for (const [name, options] of Object.entries(cases)) {
    const ms = await msToChoose(options);
    rows.push(atMost(`choosing among 1,000 models${name}`, ms, 0.2, " ms"));
  }
  return rows;
}
