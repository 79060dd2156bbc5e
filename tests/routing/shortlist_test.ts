import { assertEquals } from "@std/assert";
import * as fc from "fast-check";
import { shortlist } from "../../src/routing/choosing/shortlist.ts";

Deno.test("the shortlist is the first five of a stable sort of those that pass", () => {
  const score = fc.constantFrom(-Infinity, -1, 0, 0.5, 1, 2);
  fc.assert(
    fc.property(fc.array(fc.record({ score, passes: fc.boolean() }), { maxLength: 20 }), (all) => {
      const sorted = all.filter(({ passes }) => passes).sort((a, b) => b.score - a.score || 0);
      const ranked = shortlist(all, ({ score }) => score, ({ passes }) => passes);
      assertEquals(
        ranked.map(({ index }) => index),
        sorted.slice(0, 5).map((member) => all.indexOf(member)),
      );
    }),
    { seed: 1, numRuns: 300 },
  );
});
