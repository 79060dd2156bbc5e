import { assertEquals, assertGreater } from "@std/assert";
import { frame } from "../../src/demo/wire.ts";
import { startWorld } from "../routing/world.ts";

const THINKING = "think hard ".repeat(1_000);
const gemini = (part, usageMetadata, finishReason) => ({
  candidates: [{ content: { parts: [part] }, finishReason }],
  usageMetadata,
});
const openai = (delta, usage, finish_reason) => ({ choices: [{ delta, finish_reason }], usage });

/** The cost of one streamed call at $1 an output token, and whether that is an estimate. */
async function billed(protocol, ...events) {
  const a = { price: { input: 0, output: 1e6 }, entry: { protocol, stopsOnDisconnect: true } };
  await using world = await startWorld({ providers: { a }, routing: { retries: 0 } });
  world.a.set({ raw: events.map((event) => frame(event)) });
  const { actual, actual_is_estimate } = (await world.stream()).metadata.cost_envelope;
  return [actual, actual_is_estimate];
}

Deno.test("a Gemini reply that is all thought is billed for it", async () => {
  const counts = { promptTokenCount: 10, thoughtsTokenCount: 8000 };
  const reply = gemini({ text: "Hmm", thought: true }, counts, "MAX_TOKENS");
  assertEquals(await billed("gemini", reply), [8000, false]);
});

Deno.test("counts reported before a cut are a floor, with a lead on top", async () => {
  const counts = { promptTokenCount: 10, candidatesTokenCount: 2, thoughtsTokenCount: 8000 };
  assertEquals(await billed("gemini", gemini({ text: "A" }, counts)), [8002 + 256, true]);
  const running = { prompt_tokens: 10, completion_tokens: 4000 };
  assertEquals(await billed("openai", openai({ content: "A" }, running)), [4000 + 256, true]);
});

Deno.test("reasoning before a cut, and text after the last count, are estimated", async () => {
  const running = { prompt_tokens: 10, completion_tokens: 1 };
  const cases = [
    ["openai", openai({ reasoning_content: THINKING })],
    ["anthropic", { type: "content_block_delta", delta: { thinking: THINKING } }],
    ["gemini", gemini({ text: THINKING, thought: true })],
    ["openai", openai({ content: "A" }, running), openai({ content: THINKING }, null, "stop")],
    [
      "gemini",
      gemini({ text: "A" }, { promptTokenCount: 10, candidatesTokenCount: 1 }),
      gemini({ text: THINKING }, undefined, "STOP"),
    ],
  ];
  for (const call of cases) {
    const [cost, estimated] = await billed(...call);
    assertGreater(cost, 1_500);
    assertEquals(estimated, true);
  }
});

Deno.test("a cache write for an hour costs twice the input rate", async () => {
  const price = { input: 3, output: 15, cacheWrite: 3.75 };
  await using world = await startWorld({
    providers: { a: { price, entry: { protocol: "anthropic" } } },
  });
  const usage = {
    input_tokens: 0,
    output_tokens: 0,
    cache_creation_input_tokens: 3000,
    cache_creation: { ephemeral_5m_input_tokens: 2000, ephemeral_1h_input_tokens: 1000 },
  };
  world.a.set({ body: { content: [{ text: "A" }], stop_reason: "end_turn", usage } });
  assertEquals((await world.route()).metadata.cost_envelope.actual, 0.0135);
});
