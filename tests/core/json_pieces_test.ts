import { assert, assertEquals } from "@std/assert";
import * as fc from "fast-check";
import { inTurns, splitJson, yieldAfterWork } from "../../src/core/mod.ts";

const MIB = 2 ** 20;

function holdProcessor(ms) {
  for (const end = performance.now() + ms; performance.now() < end;);
}

Deno.test("the pieces are short, and together read as the value does", () => {
  const long = fc.string({ unit: "binary", minLength: 1 })
    .map((text) => text.repeat(Math.ceil(70_000 / text.length)));
  const leaf = fc.oneof(fc.jsonValue(), fc.date(), fc.constant(undefined), long);
  const value = fc.array(fc.oneof(leaf, fc.dictionary(fc.string(), leaf, { maxKeys: 4 })));
  const property = fc.property(value, (given) => {
    const pieces = [...splitJson(given)];
    assert(pieces.every(({ length }) => length > 0 && length < 256 * 1024));
    assert(JSON.stringify(JSON.parse(pieces.join(""))) === JSON.stringify(given));
  });
  fc.assert(property, { seed: 17, numRuns: 100 });
});

Deno.test("many short values are split too", () => {
  const value = Array(5_000).fill({ role: "user", content: "word ".repeat(100) });
  const pieces = [...splitJson(value)];
  assert(pieces.length > 50 && pieces.join("") === JSON.stringify(value));
});

Deno.test("work in turns lets other work in between its items", async () => {
  const order = [];
  setTimeout(() => order.push("other"));
  for await (const item of inTurns(["first", "second"])) {
    holdProcessor(10);
    order.push(item);
  }
  assertEquals(order, ["first", "other", "second"]);
});

Deno.test("two long passes whose pauses end together do not run back to back", async () => {
  const order = [];
  const pass = async () => {
    await yieldAfterWork(MIB);
    holdProcessor(40);
    order.push("pass");
    await new Promise((resolve) => setTimeout(resolve, 5));
    order.push("other");
  };
  await Promise.all([pass(), pass()]);
  assertEquals(order, ["pass", "other", "pass", "other"]);
});
