import { assertEquals } from "@std/assert";
import * as fc from "fast-check";
import { isoTime } from "../../src/core/mod.ts";

Deno.test("a time is written as Date writes it, whatever was written before", () => {
  const steps = fc.array(fc.integer({ min: -1_500, max: 1_500 }));
  fc.assert(
    fc.property(fc.integer({ min: -1e12, max: 1e15 }), steps, (time, moves) => {
      for (const move of moves) assertEquals(isoTime(time += move), new Date(time).toISOString());
    }),
    { seed: 1 },
  );
});
