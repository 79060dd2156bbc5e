import { assert, assertEquals, assertRejects } from "@std/assert";
import * as fc from "fast-check";
import { AgentError, ConcurrencyLimiter, MemoryPool } from "../../src/core/mod.ts";
import { ManualClock } from "../support/clock.ts";
import { turn } from "../support/provider.ts";

const KIB = 1024;
const LIMIT = 16 * 1024 * KIB;

function tries(take) {
  try {
    take();
    return true;
  } catch (error) {
    assertEquals(error.kind, "rate-limited");
    return false;
  }
}

Deno.test("whatever others take, the pool stays bounded and a newcomer has room", () => {
  const step = fc.record({
    owner: fc.constantFrom("a", "b", "c", "d", "e"),
    kib: fc.oneof(fc.integer({ min: 5, max: 64 }), fc.integer({ min: 5, max: 4_096 })),
    release: fc.option(fc.nat(), { freq: 2 }),
  });
  const property = fc.property(fc.array(step, { minLength: 200, maxLength: 400 }), (steps) => {
    const pool = new MemoryPool(() => LIMIT, new ManualClock());
    const held = [];
    for (const { owner, kib, release } of steps) {
      if (release !== null && release % 4 === 0) held.splice(release % 7, 1)[0]?.lease.release();
      const lease = pool.lease(owner);
      if (tries(() => lease.grow(kib * KIB))) held.push({ owner, lease });
      const sum = (leases) => leases.reduce((bytes, { lease }) => bytes + lease.bytes, 0);
      assertEquals(pool.usedBytes, sum(held));
      assert(pool.usedBytes <= LIMIT);
      assert(sum(held.filter((one) => one.owner === owner)) <= LIMIT / 2);
      using newcomer = pool.lease("new");
      newcomer.grow(LIMIT / 256);
    }
    for (const { lease } of [...held, ...held]) lease.release();
    assertEquals(pool.usedBytes, 0);
  });
  fc.assert(property, { seed: 17, numRuns: 30 });
});

Deno.test("a lease waits for room, until it is called off or 30 seconds have passed", async () => {
  const clock = new ManualClock();
  const pool = new MemoryPool(() => LIMIT, clock);
  const full = pool.lease("a");
  full.resize(LIMIT / 2);
  const wait = (signal) => pool.lease("a").growWhenFree(100 * KIB, signal);
  const late = wait();
  await turn();
  clock.advance(30_000);
  await assertRejects(() => late, AgentError, "limits.bodyBytesInFlight");
  await assertRejects(() => wait(AbortSignal.abort(new Error("called off"))), Error, "called off");
  const served = wait();
  await turn();
  assertEquals(pool.usedBytes, LIMIT / 2);
  full.release();
  await served;
  assertEquals(pool.usedBytes, 100 * KIB);
});

Deno.test("two busy callers cannot take the last places from a third", () => {
  const places = new ConcurrencyLimiter("x", () => ({ perCaller: 5_000, overall: 10_000 }));
  for (const owner of ["a", "b"]) while (tries(() => places.take(owner)));
  assertEquals(places.inUse, 9_900);
  assert(tries(() => places.take("c")));
});

Deno.test("an owner's large work takes turns, which hold up nobody else and end at closing", async () => {
  const pool = new MemoryPool(() => 64 * LIMIT, new ManualClock());
  // Its turn lasts over a second.
  await pool.lease("a").overdraw(6 * LIMIT);
  const next = pool.lease("a").overdraw(LIMIT);
  await Promise.all([pool.lease("a").overdraw(100 * KIB), pool.lease("b").overdraw(LIMIT)]);
  await turn();
  pool.close(new Error("shutting down"));
  await assertRejects(() => next, Error, "shutting down");
});

Deno.test("only a heavy owner's longer requests give way, and only to someone", async () => {
  const pool = new MemoryPool(() => LIMIT, new ManualClock());
  const send = (owner, kib) => {
    const lease = pool.lease(owner);
    lease.grow(kib * KIB);
    return lease.giveWay();
  };
  for (let n = 0; n < 30; n++) assertEquals(send("heavy", 60), undefined);
  assertEquals([send("light", 60), send("heavy", 1)], [undefined, undefined]);

  const order = [];
  const goOn = (name) => {
    order.push(name);
    setTimeout(() => order.push("other"));
  };
  await Promise.all(["first", "second"].map((name) => send("heavy", 60).then(() => goOn(name))));
  assertEquals(order, ["first", "other", "second"]);
});
