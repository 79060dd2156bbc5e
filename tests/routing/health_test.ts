import { assert, assertEquals, assertGreaterOrEqual, assertLessOrEqual } from "@std/assert";
import * as fc from "fast-check";
import { routingSections } from "../../schemas/config/routing.ts";
import { Directory } from "../../src/routing/choosing/mod.ts";
import { Health, shareCooldowns } from "../../src/routing/health/mod.ts";

const settings = routingSections.routing.parse({
  breaker: { failures: 3 },
  cooldown: { maxHintMs: 600_000 },
});
const LONGEST_MS = 3_600_000;
const HARMLESS = [
  "aborted",
  "refused",
  "content-filter",
  "context-overflow",
  "unfit-request",
];
const HELD = ["rate-limit", "daily-quota", "model-unavailable", "bad-key", "credit-gone"];

const provider = (extra = {}) => ({
  id: "p",
  baseUrl: "http://127.0.0.1/v1",
  connections: [{ id: "p#1", apiKey: "one" }, { id: "p#2", apiKey: "two" }],
  models: [{ id: "x", uses: [] }, { id: "y", uses: [] }],
  quota: {},
  ...extra,
});

function end(health, call, outcome, now, retryAfterMs) {
  const failure = outcome === "success" ? undefined : { class: outcome, retryAfterMs };
  const result = { failure, quota: [] };
  health.end(call, { result, latencyMs: 5, durationMs: 5, tokens: 1, overtaken: false }, now);
}

function call(health, model, outcome, now = 1_000) {
  const target = health.hosts.get("p").target(model);
  end(health, health.begin(target, target.modelKeys[0], now), outcome, now);
}

const steps = fc.array(
  fc.oneof(
    { weight: 4, arbitrary: fc.record({ begin: fc.nat(1), key: fc.nat(1) }) },
    {
      weight: 4,
      arbitrary: fc.record({
        end: fc.nat(),
        outcome: fc.oneof(
          fc.constantFrom("success", "broken", "broken"),
          fc.constantFrom(...HARMLESS, ...HELD),
        ),
        hint: fc.option(fc.nat(10_000_000), { nil: undefined, freq: 2 }),
      }),
    },
    { weight: 1, arbitrary: fc.record({ wait: fc.constantFrom(1, 3_000, 30_000, 700_000) }) },
  ),
  { maxLength: 120, size: "max" },
);

Deno.test("health keeps its promises under any order of calls, results and waits", () => {
  fc.assert(
    fc.property(steps, (steps) => {
      const health = new Health([provider()], settings);
      const host = health.hosts.get("p");
      const targets = host.everyTarget();
      const holds = [...host.keys, ...targets.flatMap(({ modelKeys }) => modelKeys)].map((
        { cooldown },
      ) => cooldown);
      const breakers = [host, ...targets].map(({ breaker }) => breaker);
      const ends = (gates) => gates.map(({ until }) => until);
      const flying = [];
      let now = 1_000;
      let brokenInARow = 0;

      for (const step of steps) {
        now += step.wait ?? 0;
        const before = { holds: ends(holds), breakers: ends(breakers) };
        if ("begin" in step) {
          const target = targets[step.begin];
          const modelKey = target.modelKeys[step.key];
          if (target.breakerReadyAt(now) > now || modelKey.readyAt(now) > now) continue;
          flying.push(health.begin(target, modelKey, now));
          if (target.breaker.state(now) === "half-open") {
            assert(target.readyAt(now) > now, "a half-open breaker admits one probe");
          }
        } else if ("end" in step && flying.length > 0) {
          const [call] = flying.splice(step.end % flying.length, 1);
          end(health, call, step.outcome, now, step.hint);
          if (step.outcome === "broken") brokenInARow++;
          else if (step.outcome === "success") brokenInARow = 0;
          else assertEquals(ends(breakers), before.breakers, "only breaking moves a breaker");
          if (HARMLESS.includes(step.outcome)) assertEquals(ends(holds), before.holds);
          if (HELD.includes(step.outcome)) assert(call.modelKey.readyAt(now) > now);
        }
        assertEquals(host.breaker.state(now) !== "closed", brokenInARow >= 3);
        assertEquals(host.record.inFlight, flying.length);
        holds.forEach(({ until }, index) => {
          assertLessOrEqual(until, now + LONGEST_MS);
          if (before.holds[index] > now) assertGreaterOrEqual(until, before.holds[index]);
        });
      }

      for (const call of flying) end(health, call, "aborted", now);
      now += LONGEST_MS;
      for (const target of targets) assertLessOrEqual(target.readyAt(now), now, "nothing sticks");
    }),
    { seed: 3, numRuns: 150 },
  );
});

Deno.test("a reload keeps a lockout, unless the key itself changed", () => {
  const health = new Health([provider()], settings);
  const locked = () =>
    health.hosts.get("p").activeCooldowns(1_000).map((cooldown) => cooldown.connection);
  call(health, "x", "bad-key");
  health.follow([provider({ models: [{ id: "z" }] })], settings);
  assertEquals(locked(), ["p#1"]);
  health.follow([provider({ connections: [{ id: "p#1", apiKey: "new" }] })], settings);
  assertEquals(locked(), []);
});

Deno.test("names made up for a gateway take bounded room, and only configured ones are locked out", () => {
  const health = new Health([provider({ gateway: true })], settings);
  const combos = { ours: { strategy: "priority", targets: ["p/theirs"] } };
  new Directory(health.hosts.values(), combos);
  call(health, "theirs", "model-unavailable");
  for (let index = 0; index < 2_000; index++) call(health, `made-up-${index}`, "model-unavailable");
  assertEquals(health.hosts.get("p").everyTarget().length, 258);
  assertEquals(health.hosts.get("p").activeCooldowns(1_000).map(({ model }) => model), ["theirs"]);
});

Deno.test("holds and resets reach the other nodes, also one that starts later", () => {
  const listeners = [];
  const startNode = () => {
    const health = new Health([provider()], settings);
    const reset = shareCooldowns(health, {
      listen: (channel, receive) => listeners.push({ health, channel, receive }),
      broadcast: (channel, payload) =>
        listeners.filter((other) => other.health !== health && other.channel === channel)
          .forEach(({ receive }) => receive(payload)),
      onReconnect: () => {},
    }, { now: () => 1_000 });
    return { health, reset, holds: () => health.hosts.get("p").activeCooldowns(1_000) };
  };
  const [first, second] = [startNode(), startNode()];
  call(first.health, "x", "rate-limit");
  call(first.health, "y", "credit-gone");
  const late = startNode();
  assertEquals(first.holds().map(({ kind, until }) => [kind, until]), [["lockout", 601_000], [
    "cooldown",
    4_000,
  ]]);
  assertEquals(second.holds(), first.holds());
  assertEquals(late.holds(), first.holds());
  second.reset("p");
  assertEquals([first.holds(), second.holds(), late.holds()], [[], [], []]);
});
