import { assertEquals, assertLessOrEqual } from "@std/assert";
import * as fc from "fast-check";
import {
  exactUsd,
  latency,
  percent,
  shortUsd,
  span,
  words,
} from "../../src/dashboard/app/format.ts";

const valueOf = (text) => Number(text.replaceAll(/[$,]/g, ""));

Deno.test("money is short where it can be, and a tiny cost stays visible", () => {
  assertEquals(
    [0, 1e-12, 0.00002, 0.054399, 0.1, 1.5, 1234.567].map(shortUsd),
    ["$0.00", "$0.000000000001", "$0.00002", "$0.0544", "$0.10", "$1.50", "$1,234.57"],
  );
});

Deno.test("any cost is shown exactly, or within half a percent", () => {
  fc.assert(
    fc.property(
      fc.integer({ min: 1, max: 999_999 }),
      fc.integer({ min: -12, max: 0 }),
      (digits, power) => {
        const usd = Number(`${digits}e${power}`);
        assertEquals(valueOf(exactUsd(usd)), usd);
        assertLessOrEqual(Math.abs(valueOf(shortUsd(usd)) - usd), usd * 0.005001);
      },
    ),
    { seed: 8 },
  );
});

Deno.test("a rare error does not read as none", () => {
  assertEquals([0, 0.00001, 0.125, 0.99999, 1].map(percent), [
    "0%",
    "<0.1%",
    "12.5%",
    ">99.9%",
    "100%",
  ]);
});

Deno.test("times use the units that fit", () => {
  assertEquals([0, 12.4, 1_234, 61_000].map(latency), ["0 ms", "12 ms", "1.23 s", "1 min 1 s"]);
  assertEquals([-5, 1, 59_001, 3_605_000, 90_000_000].map(span), [
    "0 s",
    "1 s",
    "1 min",
    "1 h",
    "1 d 1 h",
  ]);
});

Deno.test("names from the API read as words", () => {
  assertEquals(["rate-limit", "hedge_lost", "requestsPerDay"].map(words), [
    "rate limit",
    "hedge lost",
    "requests per day",
  ]);
});
