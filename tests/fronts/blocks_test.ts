// Whatever a model says, and however it is cut up, a client's own reading of our stream gives back
// every word and every signature that the next turn needs.
import { MessageStream } from "@anthropic-ai/sdk/lib/MessageStream";
import { assertEquals } from "@std/assert";
import * as fc from "fast-check";
import { ResponseStream } from "openai/lib/responses/ResponseStream";
import { messagesFront } from "../../src/fronts/messages/front.ts";
import { createResponsesFront } from "../../src/fronts/responses/front.ts";

const source = { provider: "p", protocol: "gemini", model: "m" };
const usage = { input: 1, cacheRead: 0, cacheWrite: 0, output: 1, reasoning: 0 };
const context = { requestId: "1", createdAt: 1, headers: new Headers() };
const store = { resolveReferences: (input) => input };

const text = fc.string({ unit: "grapheme", minLength: 1 });
const signature = text.map((token) => ({ ...source, data: { token } }));
const answers = fc.record({
  thoughts: fc.array(fc.record({ pieces: fc.array(text, { maxLength: 2 }), signature }), {
    maxLength: 2,
  }),
  words: fc.array(text, { maxLength: 3 }),
  calls: fc.array(fc.record({ word: text, signature: fc.option(signature, { nil: undefined }) }), {
    minLength: 1,
    maxLength: 3,
  }),
});

function toLines(frames) {
  const lines = frames.split("\n").filter((line) => line.startsWith("data: "));
  return new Response(lines.map((line) => `${line.slice(6)}\n`).join("")).body;
}

const FRONTS = {
  messages: {
    front: messagesFront,
    ask: (shows, content) => ({
      messages: [{ role: "assistant", content }],
      thinking: { type: shows ? "adaptive" : "disabled" },
    }),
    read: async (lines) => (await MessageStream.fromReadableStream(lines).finalMessage()).content,
  },
  responses: {
    front: createResponsesFront(store),
    ask: (shows, input) => ({ input, store: false, reasoning: { summary: shows ? "auto" : null } }),
    read: async (lines) => (await ResponseStream.fromReadableStream(lines).finalResponse()).output,
  },
};

for (const [name, { front, ask, read }] of Object.entries(FRONTS)) {
  Deno.test(`${name}: a streamed answer that is sent back is the answer that was given`, () =>
    fc.assert(
      fc.asyncProperty(answers, fc.boolean(), async ({ thoughts, words, calls }, shows) => {
        const callParts = calls.map(({ word, signature }, at) => ({
          kind: "tool-call",
          id: `call_${at}`,
          name: "tool",
          arguments: JSON.stringify({ word }),
          signature,
        }));
        const events = [
          ...thoughts.flatMap(({ pieces, signature }) => [
            ...pieces.map((text) => ({ type: "reasoning", text })),
            { type: "signature", signature },
          ]),
          ...words.map((text) => ({ type: "text", text })),
          ...callParts.map((call) => ({ type: "tool-call", call })),
        ];
        const stream = (await front.decode(ask(shows, "Go"), context)).openStream();
        const frames = events.map((event) => stream.translate([event], source)).join("") +
          await stream.finish({ ...source, finish: "tool-calls", charge: { usage } }, 0);
        const { request } = await front.decode(ask(shows, await read(toLines(frames))), context);
        assertEquals(request.messages[0].parts, [
          ...thoughts.map(({ pieces, signature }) => ({
            kind: "reasoning",
            text: pieces.join(""),
            signature,
          })),
          ...words.length > 0 ? [{ kind: "text", text: words.join("") }] : [],
          ...callParts,
        ]);
      }),
      { seed: 19, numRuns: 100 },
    ));
}
