import {
  assert,
  assertEquals,
  assertLessOrEqual,
  assertRejects,
  assertStringIncludes,
} from "@std/assert";
import * as fc from "fast-check";
import { until } from "../support/until.ts";
import { assertTrace } from "./trace.ts";
import { quotaHeaders, startWorld } from "./world.ts";

const FOUR = { a: {}, b: {}, c: {}, j: {} };
const PANEL = { strategy: "fusion", targets: ["a/m", "b/m", "c/m"], judge: "j/m" };
const STEPS = {
  strategy: "pipeline",
  targets: [{ target: "first", prompt: "Draft" }, { target: "j/m", prompt: "Polish" }],
};
const COMBOS = { panel: PANEL, steps: STEPS, first: { targets: ["a/m", "b/m"] } };
const sent = ({ calls }) => calls.at(-1).body.messages.map(({ content }) => content);

Deno.test("a nested combo keeps its own strategy, and its parent fails over past it", async () => {
  await using world = await startWorld({
    providers: FOUR,
    combos: {
      pair: { strategy: "round-robin", targets: ["a/m", "b/m"] },
      outer: { targets: ["PAIR", "auto/cheap"] },
      split: { strategy: "round-robin", targets: ["pair", "c/m"] },
    },
  });
  assertEquals(await world.servers(4, { model: "outer" }), "abab");
  assertEquals(await world.servers(4, { model: "split" }), "acbc");
  const key = await world.withKey({ allowedTargets: ["b"] });
  assertEquals(await key.servers(2, { model: "outer" }), "bb");
  for (const id of "abc") world[id].set({ status: 500 });
  assertEquals(await world.servers(1, { model: "outer" }), "j");
});

Deno.test("cycles and fields of another strategy are refused when the config is read", async () => {
  const cases = [
    [{ x: { targets: ["y"] }, y: { ...PANEL, judge: "x" } }, "x → y → x"],
    [{ x: { targets: ["a/m"], judge: "b/m" } }, "needs `strategy: fusion`"],
    [{ x: { targets: [{ target: "a/m", prompt: "Hi" }] } }, "needs `strategy: pipeline`"],
  ];
  for (const [combos, reason] of cases) {
    await assertRejects(() => startWorld({ providers: FOUR, combos }), Error, reason);
  }
});

Deno.test("fusion aborts stragglers, streams only the judge, and shows every call", async () => {
  await using world = await startWorld({ providers: FOUR, combos: COMBOS });
  world.c.set({ hold: "headers" });
  const answer = world.stream({ combo: "panel" });
  const straggler = await world.c.nextCall();
  await until(() => world.clock.hasTimer(8_000));
  world.clock.advance(8_000);
  const { text, metadata } = await answer;
  assertEquals([text, metadata.provider, metadata.confirmed_combo], ["from j", "j", "panel"]);
  for (const draft of ["from a", "from b"]) assertStringIncludes(sent(world.j).at(-1), draft);
  await until(() => straggler.closed);
  assertEquals(new Set(metadata.resilience_trace.map(({ provider }) => provider)).size, 4);
  const { totals } = await world.get("/api/usage");
  assertEquals([totals.requests, totals.cost], [4, metadata.cost_envelope.actual]);
});

Deno.test("a failed member is left out, and a member stands in for a failed judge", async () => {
  await using world = await startWorld({ providers: FOUR, combos: COMBOS });
  for (const id of "aj") world[id].set({ status: 500 });
  assertEquals((await world.route({ combo: "panel" })).text, "from b");
  assertStringIncludes(sent(world.b).at(-1), "from c");
});

Deno.test("a pipeline hands each answer on, and its steps fail over", async () => {
  await using world = await startWorld({ providers: FOUR, combos: COMBOS });
  world.a.set({ status: 500 });
  const { text, metadata } = await world.stream({ combo: "steps" });
  assertEquals([text, sent(world.b), sent(world.j)], ["from j", ["Draft", "Hi"], [
    "Polish",
    "from b",
  ]]);
  assertTrace(metadata, [
    "primary_selected a",
    "fallback_needed a",
    "fallback_selected b",
    "primary_selected j",
  ]);
  assertEquals(metadata.cost_envelope.actual, 0.00004);
});

Deno.test("a pipeline can be one target of a combo", async () => {
  const combos = { ...COMBOS, outer: { targets: ["steps", "c/m"] } };
  await using world = await startWorld({ providers: FOUR, combos });
  assertEquals(await world.servers(1, { combo: "outer" }), "j");
  world.j.set({ status: 500 });
  const { text, metadata } = await world.route({ combo: "outer" });
  assertEquals([text, metadata.cost_envelope.actual], ["from c", 0.00004]);
});

Deno.test("fusion and pipeline never pass a budget, and keep enough for the last step", async () => {
  await using world = await startWorld({
    providers: FOUR,
    combos: COMBOS,
    routing: { breaker: { failures: 1e6 } },
  });
  const behaviour = fc.constantFrom("brief", "wordy", "wordy", "fails", "hangs");
  const run = fc.record({
    combo: fc.constantFrom("panel", "steps"),
    budget: fc.integer({ min: 1, max: 400 }).map((units) => units / 10_000),
    onKey: fc.boolean(),
    ways: fc.record({ a: behaviour, b: behaviour, c: behaviour }),
  });
  await fc.assert(
    fc.asyncProperty(run, async ({ combo, budget, onKey, ways }) => {
      // The providers' own bill, in millionths of a dollar. A hung call writes all that it may.
      let bill = 0;
      const hung = Promise.withResolvers();
      for (const [id, way] of Object.entries({ ...ways, j: "wordy" })) {
        world[id].set(({ body }) => {
          if (way === "fails") return { status: 500 };
          const input = Math.ceil(JSON.stringify(body.messages).length / 4);
          const wanted = way === "brief" ? 5 : 3_000;
          const output = Math.min(wanted, body.max_tokens ?? wanted);
          bill += input + 2 * output;
          if (way === "hangs") hung.resolve();
          return {
            text: "word".repeat(output),
            usage: { input, output },
            finish: output < wanted ? "length" : "stop",
            hold: way === "hangs" ? "headers" : undefined,
          };
        });
      }
      const caller = onKey
        ? await world.withKey({ budget: { usd: budget, period: "day" } })
        : world;
      const frames = await caller.open({ combo, budget: onKey ? undefined : budget });
      const { value: { params: { task } } } = await frames.next();
      hung.promise.then(() => caller.client.rpc("tasks/cancel", { taskId: task.id }));
      const { params: end } = (await Array.fromAsync(frames)).at(-1);
      assertLessOrEqual(bill / 1e6, budget);
      assertLessOrEqual(end.metadata.cost_envelope.actual, budget);
      if (budget >= 0.005 && ways.a === "wordy" && !Object.values(ways).includes("hangs")) {
        assertEquals([end.task.state, end.metadata.provider], ["completed", "j"]);
      }
    }),
    { seed: 20, numRuns: 40 },
  );
});

Deno.test("strict-random lets every target lead once in each round", async () => {
  await using world = await startWorld({ providers: FOUR, combo: { strategy: "strict-random" } });
  const rounds = (await world.servers(32)).match(/.{4}/g);
  for (const round of rounds) assertEquals([...round].sort().join(""), "abcj");
  assert(new Set(rounds).size > 1);
});

Deno.test("reset-window, expiry-first and quota-weighted learn each quota, then go by it", async () => {
  const orders = { "reset-window": "abcbcbc", "expiry-first": "abccccc" };
  const start = async (strategy, left = 90) => {
    const world = await startWorld({ providers: { a: {}, b: {}, c: {} }, combo: { strategy } });
    world.a.set({ headers: quotaHeaders(left, "5h0m0s") });
    world.b.set({ headers: quotaHeaders(1, "40m0s") });
    world.c.set({ headers: quotaHeaders(left === 90 ? 30 : 1, "40m30s") });
    return world;
  };
  for (const [strategy, order] of Object.entries(orders)) {
    await using world = await start(strategy);
    assertEquals(await world.servers(7), order, strategy);
  }
  await using world = await start("quota-weighted", 100);
  assert((await world.servers(40)).replaceAll("a", "").length < 12);
});

Deno.test("a nested combo hedges by its own setting", async () => {
  await using world = await startWorld({
    combo: { hedgeAfterMs: 500 },
    combos: { outer: { targets: ["all"] } },
  });
  world.a.set({ hold: "headers" });
  const answer = world.route({ model: "outer" });
  await world.a.nextCall();
  assertEquals(world.clock.hasTimer(500), true);
  world.clock.advance(500);
  assertEquals((await answer).text, "from b");
});

Deno.test("a pipeline's last step has the caller's system prompt, and never an empty input", async () => {
  await using world = await startWorld({ combo: { strategy: "pipeline" } });
  const sent = async () => {
    await world.route({ model: "all", system: "Answer in French." }, "Why?");
    return world.b.calls.at(-1).body.messages.map(({ content }) => content);
  };
  assertEquals(await sent(), ["Answer in French.", "from a"]);
  world.a.set({ chunks: [], reasoning: "Hmm", finish: "length" });
  assertEquals(await sent(), ["Answer in French.", "Why?"]);
});
