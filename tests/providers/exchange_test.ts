import { assert, assertEquals, assertFalse, assertStringIncludes } from "@std/assert";
import { frame, WIRES } from "../../src/demo/wire.ts";
import { describeNetworkError } from "../../src/providers/errors/network.ts";
import { startProvider, turn } from "../support/provider.ts";
import { until } from "../support/until.ts";
import { createClient, KEY, PROTOCOLS, rig } from "./harness.ts";

const stream = true;
const delta = (fields) => frame({ choices: [{ delta: fields }] });

for (const protocol of PROTOCOLS) {
  Deno.test(`${protocol}: text is passed on before the provider has finished`, async () => {
    await using p = await rig(protocol);
    p.fake.queue({ chunks: ["one", " two"], hold: "mid-stream" });
    const { pieces, result } = p.start({ stream });
    await until(() => pieces.length > 0);
    assertEquals(pieces, ["one"]);
    p.fake.release();
    assertEquals((await result).text, "one two");
    assertEquals(pieces, ["one", " two"]);
  });

  Deno.test(`${protocol}: a cut answer is a failure with no output count`, async () => {
    await using p = await rig(protocol);
    for (const how of [{ cut: true }, { drop: true }, { streamError: 529 }]) {
      const { failure, text, usage, billable } = await p.given({ text: "ha", ...how }, { stream });
      assertEquals([failure.class, text, usage.output, billable], [
        "broken",
        "ha",
        undefined,
        true,
      ]);
    }
    for (const how of [{ cut: true }, { drop: true }, { drop: "headers" }]) {
      assertEquals((await p.given(how)).failure.class, "broken");
    }
  });

  Deno.test(`${protocol}: an abort closes the socket at any stage`, async () => {
    await using p = await rig(protocol);
    for (const hold of ["headers", "first-token", "mid-stream"]) {
      p.fake.queue({ hold });
      const { abort, result, pieces } = p.start({ stream });
      const call = await p.fake.nextCall();
      if (hold === "mid-stream") await until(() => pieces.length > 0);
      abort();
      const { failure, billable } = await result;
      assertEquals([failure.class, billable], ["aborted", true]);
      await until(() => call.closed);
    }
  });

  Deno.test(`${protocol}: what is no answer is a failure`, async () => {
    await using p = await rig(protocol);
    const replies = [{ text: "" }, { body: "<html>Hi</html>" }, { body: {} }, { body: "null" }];
    for (const reply of [...replies, { body: { candidates: [{ content: { parts: 7 } }] } }]) {
      for (const stream of [false, true]) {
        assertEquals((await p.given(reply, { stream })).failure?.class, "broken");
      }
    }
  });
}

Deno.test("a call aborted before it is sent costs nothing and never arrives", async () => {
  await using p = await rig("openai");
  const { abort, result } = p.start();
  abort();
  assertFalse((await result).billable);
  await p.ask();
  assertEquals(p.fake.calls.length, 1);
});

Deno.test("a provider that cannot be reached has failed, unbilled", async () => {
  const gone = await startProvider();
  await gone.close();
  await using p = createClient(gone.entry());
  const { failure, billable } = await p.ask();
  assertEquals([failure.class, billable], ["broken", false]);
  assertStringIncludes(failure.message, "Could not connect: connection refused");
});

Deno.test("a failed TLS handshake is named", async () => {
  await using plain = await startProvider();
  await using p = createClient({ baseUrl: plain.url.replace("http:", "https:") });
  assertStringIncludes((await p.ask()).failure.message, "TLS failed");
});

Deno.test("a failed DNS lookup is named, also inside another error", () => {
  const cause = Object.assign(new Error("getaddrinfo ENOTFOUND x.test"), { code: "ENOTFOUND" });
  assertStringIncludes(describeNetworkError(new AggregateError([cause])), "not found in DNS");
});

Deno.test("blank text keeps no stream alive, and endless text meets the overall limit", async () => {
  await using p = await rig("openai");
  const { idleMs, streamMs } = p.timeouts;
  for (const [content, stepMs, limit] of [[" ", 20_000, "idleMs"], ["x", idleMs - 1, "streamMs"]]) {
    let sent = 0;
    p.fake.queue((call) => ({
      raw: (async function* () {
        for (; !call.closed; p.clock.advance(stepMs)) {
          yield delta({ content: sent++ === 0 ? "Well" : content });
          await until(() => pending.pieces.length === sent || call.closed);
        }
      })(),
    }));
    const startedAt = p.clock.now();
    const pending = p.start({ stream });
    assertStringIncludes((await pending.result).failure.message, `timeouts.${limit}`);
    await until(() => p.fake.calls.at(-1).closed);
    assert(p.clock.now() - startedAt >= (limit === "idleMs" ? idleMs : streamMs));
  }
});

Deno.test("each timeout names its setting and closes the socket", async () => {
  await using p = await rig("openai");
  const cases = { totalMs: "headers", firstTokenMs: "first-token", idleMs: "mid-stream" };
  for (const [limit, hold] of Object.entries(cases)) {
    p.fake.queue({ hold });
    const { result } = p.start({ stream: limit !== "totalMs" });
    const call = await p.fake.nextCall();
    await until(() => p.clock.hasTimer(p.timeouts[limit]));
    p.clock.advance(p.timeouts[limit]);
    assertStringIncludes((await result).failure.message, `timeouts.${limit}`);
    await until(() => call.closed);
  }
});

Deno.test("a stream that keeps talking outlives the limit on a whole reply", async () => {
  await using p = await rig("openai");
  p.fake.queue({
    raw: (async function* () {
      for (let sent = 1; sent <= 12; sent++) {
        yield delta({ content: "x" });
        await until(() => pending.pieces.length === sent);
        p.clock.advance(p.timeouts.idleMs - 1);
      }
      yield frame({ choices: [{ delta: {}, finish_reason: "stop" }] });
    })(),
  });
  const pending = p.start({ stream });
  const { failure, text } = await pending.result;
  assertEquals([failure, text.length], [undefined, 12]);
});

Deno.test("reasoning is a sign of life, but no part of the answer", async () => {
  await using p = await rig("openai");
  p.fake.queue({
    raw: (async function* () {
      yield delta({ reasoning_content: "hmm" });
      await until(() => p.clock.hasTimer(p.timeouts.idleMs));
      yield frame({ choices: [{ delta: { content: "4" }, finish_reason: "stop" }] });
    })(),
  });
  assertEquals((await p.ask({ stream })).pieces, ["4"]);
});

Deno.test("one read is one piece, and text that came with an error is held back", async () => {
  await using p = await rig("openai");
  const text = delta({ content: "a" }) + delta({ content: "b" });
  const finish = frame({ choices: [{ delta: {}, finish_reason: "stop" }] });
  assertEquals((await p.given({ raw: [text, finish] }, { stream })).pieces, ["ab"]);
  const raw = text + frame(WIRES.openai.error(503, "Overloaded"));
  const { pieces, failure } = await p.given({ raw }, { stream });
  assertEquals([pieces, failure.class], [[], "broken"]);
});

Deno.test("an event that cannot be read leaves a hole, so the answer fails", async () => {
  await using p = await rig("openai");
  const raw = [delta({ content: "a" }), frame('{"choices":[{"del'), frame("[DONE]")];
  raw.splice(2, 0, frame({ choices: [{ delta: {}, finish_reason: "stop" }] }));
  assertEquals((await p.given({ raw }, { stream })).failure.class, "broken");
});

Deno.test("the result does not wait for a provider that lingers after its last event", async () => {
  await using p = await rig("openai");
  const { text, closing } = WIRES.openai.frames({ chunks: ["Hi"], usage: null, finish: "stop" });
  p.fake.queue(({ ended }) => ({
    raw: (async function* () {
      yield [...text, ...closing].join("");
      await ended;
    })(),
  }));
  assertEquals((await p.ask({ stream })).failure, undefined);
  p.clock.advance(p.timeouts.firstTokenMs);
  await until(() => p.fake.calls[0].closed);
});

Deno.test("a reply that never ends is cut off at the size limit", async () => {
  await using p = await rig("openai", {}, { maxReplyBytes: 200_000 });
  function* endless(piece) {
    for (;;) yield piece;
  }
  for (const piece of [delta({ content: "x".repeat(9000) }), "x".repeat(9000)]) {
    const { failure } = await p.given({ raw: endless(piece) }, { stream });
    assertStringIncludes(failure.message, "limits.providerReplyBytes");
  }
  const { failure } = await p.given({ status: 429, raw: endless("x".repeat(9000)) });
  assertEquals(failure.class, "rate-limit");
  assert(failure.message.length < 400);
  await until(() => p.fake.calls.every((call) => call.closed));
});

Deno.test("an error whose body never comes is judged by its status", async () => {
  await using p = await rig("openai");
  const result = p.given({ status: 429, hold: "first-token" });
  await until(() => p.clock.hasTimer(2_000));
  p.clock.advance(2_000);
  assertEquals((await result).failure.class, "rate-limit");
});

Deno.test("a whole reply in thousands of pieces is put together in order", async () => {
  await using p = await rig("openai");
  const chunks = Array.from({ length: 400 }, (_, index) => `${index} `);
  const raw = [...JSON.stringify(WIRES.openai.whole({ chunks, usage: null, finish: "stop" }))];
  assertEquals((await p.given({ raw })).text, chunks.join(""));
});

Deno.test("a redirect is not followed", async () => {
  await using p = await rig("openai");
  await using other = await startProvider();
  const headers = { location: `${other.url}/chat/completions` };
  const { failure, billable } = await p.given({ status: 307, headers });
  assertEquals([failure.class, billable, other.calls], ["broken", false, []]);
});

Deno.test("a key is scrubbed from errors, even at the cut, and never from answers", async () => {
  await using p = await rig("openai");
  const masked = "sk-plant*********6789";
  for (const message of [`Bad key ${KEY}`, "x".repeat(280) + KEY, `Incorrect key: ${masked}.`]) {
    const { failure } = await p.given({ status: 401, message });
    assertFalse(failure.message.includes("sk-pl"), failure.message);
  }
  assertEquals((await p.given({ text: KEY })).text, KEY);
});

Deno.test("a resting socket that closes as it is reused is told from a broken provider", async () => {
  await using p = await rig("openai");
  await p.ask();
  await turn();
  p.clock.advance(3_000);
  assertEquals((await p.given({ drop: "headers" })).failure.class, "stale-socket");
  await p.ask();
  await turn();
  // On a socket in steady use, the same thing is the provider's own fault.
  assertEquals((await p.given({ drop: "headers" })).failure.class, "broken");
});

Deno.test("Anthropic's pings keep a call alive while it writes a tool's arguments", async () => {
  await using p = await rig("anthropic");
  const toolCalls = [{ id: "t", name: "write", arguments: "{}" }];
  const { opening, closing: [start, ...rest] } = WIRES.anthropic
    .frames({ chunks: [], toolCalls, usage: null, finish: "stop" });
  const native = { protocol: "anthropic", body: { messages: [] }, headers: {} };
  p.fake.queue({
    raw: (async function* () {
      yield opening.join("") + start;
      for (let pings = 1; pings <= 5; pings++) {
        yield frame({ type: "ping" }, "ping");
        await until(() => pending.events.filter(({ name }) => name === "ping").length === pings);
        p.clock.advance(p.timeouts.idleMs - 1);
      }
      yield* rest;
    })(),
  });
  const pending = p.start({ stream, native });
  assertEquals((await pending.result).finish, "tool-calls");
});
