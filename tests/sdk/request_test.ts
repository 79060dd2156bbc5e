import { assertEquals, assertRejects, assertStringIncludes } from "@std/assert";
import { ApiError } from "../../sdk/mod.ts";
import { until } from "../support/until.ts";
import { brittleFetch, startWorld, TO_A } from "./world.ts";

const { metadata } = TO_A;
const HISTORY = [
  { role: "user", content: "One" },
  { role: "assistant", content: "Two" },
  { role: "user", content: "Three" },
];

/** Each gives the answer's text. */
const WAYS = {
  send: async (client, ...call) => (await client.send(...call)).text,
  streamText: async (client, ...call) =>
    (await Array.fromAsync(client.streamText(...call))).at(-1).text,
};

const said = ({ calls }) => calls.at(-1).body.messages.map(({ content }) => content);

for (const [name, ask] of Object.entries(WAYS)) {
  Deno.test(`${name} takes messages, a system prompt and a conversation`, async () => {
    await using world = await startWorld();
    const { client, a } = world;
    const answer = await ask(client, { messages: HISTORY, system: "Be brief", metadata });
    assertEquals([answer, said(a)], ["Grüße aus 東京", ["Be brief", "One", "Two", "Three"]]);

    await ask(client, { prompt: "First", contextId: "chat-1", metadata });
    const messages = [{ role: "system", content: "Be kind" }, { content: "Second" }];
    await ask(client, { messages, contextId: "chat-1", metadata });
    assertEquals(said(a), ["Be kind", "First", answer, "Second"]);

    const both = { messages: HISTORY, contextId: "chat-1" };
    await assertRejects(() => ask(client, both), TypeError, "only the new message");
    await assertRejects(() => ask(client, { metadata }), TypeError, "prompt or messages");
    await assertRejects(() => ask(client, { prompt: "Hi", budget: 0 }), ApiError, "budget");
    assertEquals(a.calls.length, 3);
  });

  Deno.test(`${name} attaches files the same way with and without a conversation`, async () => {
    await using world = await startWorld({ facts: { images: true } });
    const image = Uint8Array.from({ length: 200_000 }, (_, at) => at % 251);
    const files = [
      new File(["Grüße"], "note.txt"),
      new Blob([image], { type: "image/png" }),
      { data: "R0lG", mediaType: "image/gif" },
      new URL("https://images.invalid/7?size=2"),
    ];
    const shapes = [{ prompt: "Three" }, { prompt: "Three", contextId: "c" }, {
      messages: HISTORY,
    }];
    for (const shape of shapes) {
      await ask(world.client, { ...shape, files, metadata });
      assertEquals(said(world.a).at(-1).map(({ text, image_url }) => text ?? image_url.url), [
        "Three",
        "Grüße",
        `data:image/png;base64,${image.toBase64()}`,
        "data:image/gif;base64,R0lG",
        "https://images.invalid/7?size=2",
      ]);
    }
  });

  Deno.test(`${name} with an idempotency key outlives an abort, and pays once`, async () => {
    await using world = await startWorld();
    const shapes = [TO_A, { ...TO_A, contextId: "c" }, { messages: HISTORY, metadata }];
    for (const [at, request] of shapes.entries()) {
      world.a.set({ text: "Paid for", hold: "headers" });
      const idempotencyKey = `order-${at}`;
      const abort = new AbortController();
      const first = ask(world.client, request, { idempotencyKey, signal: abort.signal });
      const call = await world.a.nextCall();
      abort.abort();
      await assertRejects(() => first, DOMException);
      const second = ask(world.client, request, { idempotencyKey });
      call.release();
      assertEquals([await second, world.a.calls.length], ["Paid for", at + 1]);
    }
    const other = () => ask(world.client, "Other", { idempotencyKey: "order-0" });
    assertStringIncludes((await assertRejects(other, ApiError)).message, "Idempotency-Key");
  });
}

Deno.test("a send in a conversation gives the usual result, and an abort cancels it", async () => {
  await using world = await startWorld();
  const { task, artifacts, contextId, metadata: result } = await world.client
    .send({ ...TO_A, contextId: "c" });
  assertEquals([task.state, contextId, result.cost_envelope.actual], ["completed", "c", 0.00002]);
  assertEquals(artifacts, [{ type: "text", content: "Grüße aus 東京" }]);

  const abort = new AbortController();
  const { fetch } = brittleFetch((text) => void (text.includes("begun") && abort.abort()));
  world.a.set({ chunks: ["begun", "rest"], hold: "mid-stream" });
  const held = world.connect({ fetch }).send({ ...TO_A, contextId }, { signal: abort.signal });
  await assertRejects(() => held, DOMException);
  await until(() => world.a.calls[1].closed);
});

Deno.test("a stream with earlier turns reconnects, and is cancelled when left", async () => {
  await using world = await startWorld();
  world.a.set({ chunks: ["one ", "two"], hold: "mid-stream" });
  const request = { messages: HISTORY, metadata };
  const { fetch } = brittleFetch((text, n) => {
    if (n === 2) world.a.release();
    return n === 1 && text.includes("one ") && "error";
  });
  assertEquals(await WAYS.streamText(world.connect({ fetch }), request), "one two");
  assertEquals(world.a.calls.length, 1);
  for await (const { type } of world.client.streamText(request)) if (type === "text") break;
  await until(() => world.a.calls[1].closed);
});
