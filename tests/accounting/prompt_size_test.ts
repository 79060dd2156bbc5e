import { assert, assertEquals, assertGreater, assertGreaterOrEqual, assertLess } from "@std/assert";
import { Buffer } from "node:buffer";
import * as fc from "fast-check";
import { estimateTokenCount } from "tokenx";
import { measurePrompt } from "../../src/accounting/mod.ts";
import { textPart } from "../../src/core/mod.ts";
import { failure, keyed, openBooks, plan } from "./support.ts";

const measure = (...parts) => measurePrompt({ messages: [{ role: "user", parts }] });
const boundPerByte = (text) => measure(textPart(text)).maxTokens() / Buffer.byteLength(text);
const PROSE = "The router picks a model, and reports what that cost. ".repeat(2_000);

async function draw(alphabet, numRuns = 20_000) {
  return (await fc.sample(fc.noBias(fc.constantFrom(...alphabet)), { seed: 1, numRuns })).join("");
}
const range = (first, last) =>
  Array.from({ length: last - first + 1 }, (_, index) => String.fromCodePoint(first + index));

Deno.test("prose is bounded at under half a token a byte, and dense text above its count", async () => {
  assertLess(boundPerByte(PROSE), 0.5);
  const lower = range(0x61, 0x7a);
  // The most tokens a byte that o200k, cl100k, Claude 2's or Llama 2's tokenizer made of such text.
  const cases = [
    ["base64", [...lower, ...range(0x41, 0x5a), ..."0123456789+/"], 0.82],
    ["hex", "0123456789abcdef", 0.91],
    ["digits", "0123456789 ", 1],
    ["letters", lower, 0.6],
    ["vowels", "aeiouy", 0.58],
    ["Cyrillic", range(0x410, 0x44f), 0.555],
    ["Greek", range(0x391, 0x3c8), 0.86],
    ["kana", range(0x3041, 0x30ef), 0.52],
    ["rare Chinese", range(0x9f00, 0x9fff), 1],
    ["emoji", range(0x1f300, 0x1f5ff), 1],
  ];
  for (const [name, alphabet, counted] of cases) {
    assertGreaterOrEqual(boundPerByte(await draw(alphabet)), counted, name);
  }
});

Deno.test("a dense stretch counts wherever it lies", () => {
  const bound = (text) => measure(textPart(text)).maxTokens();
  assertGreaterOrEqual(bound("7".repeat(900) + PROSE) - bound(PROSE), 900);
});

Deno.test("a bound is never under the estimate", async () => {
  const texts = fc.array(fc.string({ unit: "binary", maxLength: 600, size: "max" }));
  await fc.assert(
    fc.property(texts, (all) => {
      const size = measure(...all.map(textPart));
      assert(size.estimatedTokens <= size.maxTokens());
    }),
    { seed: 2, numRuns: 30 },
  );
});

Deno.test("a sampled estimate is near the full count, and media is not counted as text", () => {
  const text = PROSE.slice(0, 27_000) + "北京是中国的首都。".repeat(1_000);
  const messages = [{ role: "user", parts: [textPart(text)] }];
  const ratio = measurePrompt({ messages }, "close").estimatedTokens / estimateTokenCount(text);
  assertLess(Math.abs(ratio - 1), 0.1);
  assertGreater(measure(textPart(" ".repeat(16_000))).estimatedTokens, 999);
  const photo = measure({ kind: "bytes", mediaType: "IMAGE/png", base64: "A".repeat(4_000_000) });
  assertEquals([photo.estimatedTokens, photo.maxTokens()], [1_004, 8_009]);
});

Deno.test("tool schemas, calls, results and reasoning all count", () => {
  const least = estimateTokenCount(PROSE) * 0.8;
  const sizes = [
    measurePrompt({ messages: [], tools: [{ name: "f", parameters: { description: PROSE } }] }),
    measure({ kind: "tool-call", id: "1", name: "f", arguments: JSON.stringify(PROSE) }),
    measure({ kind: "tool-result", id: "1", content: [textPart(PROSE)] }),
    measure({ kind: "reasoning", text: PROSE }),
  ];
  for (const size of sizes) assertGreater(size.estimatedTokens, least);
});

Deno.test("what a signature carries back counts, on any part and at any depth", () => {
  const text = "7".repeat(9_000);
  const call = { kind: "tool-call", id: "1", name: "f", arguments: "{}" };
  const bound = (part, data) => measure({ ...part, signature: { data } }).maxTokens();
  assertGreater(bound({ kind: "reasoning", text: "" }, { reasoning_details: [{ text }] }), 9_000);
  assertGreater(bound(call, { thoughtSignature: text }), 3_000);
  assertLess(bound(call, { thoughtSignature: text }), 3_100);
});

Deno.test("a mark for an hour is reserved at twice the input rate", async () => {
  await using books = await openBooks();
  const price = { input: 1, output: 10, cacheWrite: 1.25 };
  const costs = [];
  for (const ttl of ["5m", "1h"]) {
    const prompt = measure({ ...textPart("123456789"), cache: { ttl } });
    const lost = failure("aborted", { billable: true });
    costs.push(
      (await books.call(keyed("k", 1), plan({ price, cap: 1, call: { prompt } }), lost)).cost,
    );
  }
  assertEquals(costs, [72.5e6, 110e6]);
});
