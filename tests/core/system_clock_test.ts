import { assertEquals } from "@std/assert";
import { systemClock } from "../../src/core/mod.ts";
import { until } from "../support/until.ts";

Deno.test("timers of one length fire once each, in order and never early, unless stopped", async () => {
  const clock = systemClock();
  const fired = [];
  const set = (name, then) => {
    const setAt = performance.now();
    return clock.after(10, () => {
      fired.push(performance.now() - setAt >= 10 ? name : "early");
      then?.();
    });
  };
  set("stopped first")();
  set("a", () => {
    stopB();
    set("set by a");
  });
  const stopB = set("b");
  set("c");
  clock.after(2 ** 40, () => fired.push("far future"));
  await until(() => fired.length >= 3);
  set("after the queue emptied");
  await until(() => fired.length >= 4);
  assertEquals(fired, ["a", "c", "set by a", "after the queue emptied"]);
});

Deno.test("deadlines that share a tick fire once each and never early, unless stopped", async () => {
  const clock = systemClock();
  const fired = [];
  const setAt = performance.now();
  const note = () => fired.push(performance.now() - setAt >= 1_990);
  clock.after(2_000, note);
  clock.after(2_000, note)();
  clock.after(2_000, note);
  await until(() => fired.length >= 2);
  assertEquals(fired, [true, true]);
});
