import { assertEquals } from "@std/assert";
import * as fc from "fast-check";
import { textPart } from "../../src/core/mod.ts";
import { InlineReasoning } from "../../src/providers/inline_reasoning.ts";
import { StopSequences } from "../../src/providers/stop_sequences.ts";
import { PROTOCOLS, rig } from "./harness.ts";

const textFrom = (...units) => fc.array(fc.constantFrom(...units)).map((list) => list.join(""));
const sizes = fc.array(fc.integer({ min: 1, max: 9 }), { minLength: 1 });

function* split(text, sizes) {
  for (let at = 0, turn = 0; at < text.length; turn++) {
    yield text.slice(at, at += sizes[turn % sizes.length]);
  }
}

Deno.test("inline reasoning is told from the answer however the text is split", () => {
  const texts = textFrom("<think>", "</think>", "<", "</th", " ", "\n", "a");
  const property = fc.property(texts, sizes, (text, sizes) => {
    const got = { text: "", reasoning: "" };
    const filter = new InlineReasoning((type, piece) => got[type] += piece, () => false);
    for (const piece of split(text, sizes)) filter.push(piece);
    filter.flush();
    const [, reasoning = "", answer = text] =
      /^\s*<think>(.*?)(?:<\/think>\s*|$)(.*)$/s.exec(text) ?? [];
    assertEquals(got, { text: answer, reasoning });
  });
  fc.assert(property, { seed: 3, numRuns: 2000 });
});

Deno.test("a text ends before its stop sequence however it is split", () => {
  const property = fc.property(
    textFrom("a", "b", "c"),
    textFrom("a", "b"),
    sizes,
    (text, stop, sizes) => {
      const filter = new StopSequences([stop]);
      const got = [...split(text, sizes)].map((piece) => filter.push(piece)).join("") +
        filter.flush();
      assertEquals(got, stop === "" ? text : text.split(stop)[0]);
    },
  );
  fc.assert(property, { seed: 3, numRuns: 2000 });
});

Deno.test("inline reasoning is reasoning in every protocol, but tags that were asked for stay", async () => {
  for (const protocol of PROTOCOLS) {
    await using p = await rig(protocol);
    const text = "<thinking>Hm</thinking>Po";
    assertEquals((await p.given({ text })).parts, [
      { kind: "reasoning", text: "Hm" },
      textPart("Po"),
    ]);
    const messages = [{ role: "user", parts: [textPart("Reason in <thinking> tags")] }];
    assertEquals((await p.given({ text }, { messages })).text, text);
  }
});
