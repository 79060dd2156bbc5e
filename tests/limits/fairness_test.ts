// Each case of the benchmark `fairness`, at a sixteenth of the limit and with smaller loads.
import { assert, assertEquals, assertLess, assertMatch } from "@std/assert";
import { once } from "node:events";
import { createServer } from "node:net";
import { makeKey, startWithKey } from "../access/support.ts";
import { ManualClock } from "../support/clock.ts";
import { startProvider } from "../support/provider.ts";
import { until } from "../support/until.ts";
import { callUnread, image, postUnread, sendPart, stallUpload, times } from "./greedy.ts";

const KIB = 1024;
const MIB = KIB * KIB;
const model = "theirs/m";

async function startWorld(limit, clock = new ManualClock()) {
  const stack = new AsyncDisposableStack();
  const theirs = stack.use(await startProvider());
  const ours = stack.use(await startProvider());
  const config = {
    providers: { theirs: theirs.entry({ images: true }), ours: ours.entry() },
    limits: { bodyBytesInFlight: limit, providerReplyBytes: limit / 2 },
    timeouts: { firstTokenMs: 1e9, idleMs: 1e9 },
  };
  const server = stack.use(await startWithKey({ config, clock }));
  const [{ id, key }, other] = [await makeKey(server), await makeKey(server)];
  const heldBytes = async () =>
    Number((await server.get("/metrics")).body.match(/^omniroute_memory_held_bytes (\d+)/m)[1]);
  return {
    server,
    theirs,
    stack,
    heldBytes,
    greedy: { ...server.as(key), key },
    async assertOthersServed() {
      assertLess(await heldBytes(), limit * 0.55);
      const { body } = await server.as(other.key).send("word ".repeat(40_000), { model: "ours/m" });
      assertEquals(body.result?.artifacts[0].content, "Hello", JSON.stringify(body.error));
      // Padded, since the smallest bodies are let in whatever their share holds.
      const patch = '{"name": "x"}'.padEnd(100 * KIB);
      assertEquals((await server.request("PATCH", `/api/keys/${id}`, patch)).status, 200);
    },
    [Symbol.asyncDispose]: () => stack.disposeAsync(),
  };
}

Deno.test("follow-ups to a large conversation wait for room, and are all answered", async () => {
  await using world = await startWorld(16 * MIB);
  const { greedy, theirs } = world;
  const { contextId } = (await sendPart(greedy, image(1.5 * MIB), { model })).body.result.task;
  theirs.set({ hold: "headers" });
  let replies;
  times(10, () => sendPart(greedy, { text: "and?" }, { model, contextId }))
    .then((all) => replies = all);
  await until(() => theirs.calls.length >= 4);
  await world.assertOthersServed();
  assertEquals(theirs.calls.length, 1 + 3);
  theirs.set({});
  theirs.release();
  await until(() => replies);
  for (const { body } of replies) {
    assertEquals(body.result.task.status.state, "TASK_STATE_COMPLETED");
  }
  await until(async () => await world.heldBytes() === 0);
});

for (const method of ["SubscribeToTask", "GetTask"]) {
  Deno.test(`unread replies to ${method} count as their caller's, and are cut off`, async () => {
    const clock = new ManualClock();
    await using world = await startWorld(64 * MIB, clock);
    const { greedy, theirs, stack, server } = world;
    const running = method === "SubscribeToTask";
    if (running) theirs.set({ hold: "headers" });
    // More than the sockets between the two can buffer.
    const sent = await sendPart(greedy, image(6 * MIB), { model, returnImmediately: running });
    await until(() => theirs.calls.length === 1);
    const before = await world.heldBytes();
    const readers = await times(
      10,
      () => callUnread(greedy, stack, method, sent.body.result.task.id),
    );
    await until(async () => await world.heldBytes() >= 24 * MIB);
    await world.assertOthersServed();

    // A write fails once the server has closed the socket, which reading would hide.
    const closed = new Set();
    await until(async () => {
      clock.advance(5_000);
      for (const reader of readers) await reader.write(" ").catch(() => closed.add(reader));
      return closed.size >= 2 && await world.heldBytes() === before;
    });
    assertEquals((await server.get("/api/a2a/status")).body.tasks.activeStreams, 0);
  });
}

Deno.test("endless provider replies end at their caller's share, and are not retried", async () => {
  await using world = await startWorld(16 * MIB);
  const { greedy, theirs } = world;
  const words = "word ".repeat(20_000);
  const event = `data: ${JSON.stringify({ choices: [{ delta: { content: words } }] })}\n\n`;
  const endless = (piece, type) => ({
    headers: { "content-type": type },
    raw: async function* () {
      for (;;) yield piece;
    }(),
  });
  for (const [piece, type] of [[words, "application/json"], [event, "text/event-stream"]]) {
    theirs.set(() => endless(piece, type));
    const replies = await times(5, () => greedy.send("Hi", { model }));
    const limits = replies.map(({ body }) => body.error.message.match(/limits\.(\w+)/)[1]).sort();
    // The last may have the pool to itself, and so reach the limit on one reply.
    assertEquals(limits.slice(0, 4), Array(4).fill("bodyBytesInFlight"));
    assertEquals(theirs.calls.splice(0).length, 5);
  }
  await world.assertOthersServed();
  theirs.set({});
  assertEquals((await greedy.send("Hi", { model })).status, 200, "the provider is not blamed");
  await until(async () => await world.heldBytes() === 0);
});

Deno.test("what a /v1 stream's reader leaves unread counts, and ends its call", async () => {
  await using world = await startWorld(16 * MIB);
  // The events are passed on with their padding, which is no part of the answer.
  const event = { padding: "x".repeat(3_000), choices: [{ index: 0, delta: { content: "a" } }] };
  world.theirs.set(() => ({
    headers: { "content-type": "text/event-stream" },
    raw: function* () {
      for (;;) yield `data: ${JSON.stringify(event)}\n\n`.repeat(100);
    }(),
  }));
  const chat = { model, stream: true, messages: [{ role: "user", content: "Hi" }] };
  await times(2, () => postUnread(world.greedy, world.stack, "/v1/chat/completions", chat));
  await until(() => world.theirs.calls.filter(({ closed }) => closed).length === 2);
  assert(await world.heldBytes() > 4 * MIB);
  await world.assertOthersServed();
});

Deno.test("many slow tasks fill only their caller's share, even the operator's", async () => {
  await using world = await startWorld(8 * MIB);
  world.theirs.set({ hold: "headers" });
  const part = { text: "word ".repeat(12_000) };
  const replies = await times(
    100,
    () => sendPart(world.server, part, { model, returnImmediately: true }),
  );
  const refused = replies.filter(({ status }) => status === 429);
  assert(refused.length > 20 && refused.length < 50, `${refused.length} were refused`);
  await world.assertOthersServed();
});

Deno.test("stalled uploads fill only their caller's share", async () => {
  await using world = await startWorld(16 * MIB);
  await times(12, () => stallUpload(world.greedy, world.stack, 2 * MIB));
  await until(async () => await world.heldBytes() >= 2 * MIB);
  await world.assertOthersServed();
});

Deno.test("a long reply that is read in turns arrives whole, however it is framed", async () => {
  const content = "word ".repeat(300_000);
  const json = JSON.stringify({ choices: [{ message: { content }, finish_reason: "stop" }] });
  const framings = [
    `content-length: ${json.length}\r\n\r\n${json}`,
    `transfer-encoding: chunked\r\n\r\n${json.length.toString(16)}\r\n${json}\r\n0\r\n\r\n`,
    `connection: close\r\n\r\n${json}`,
  ];
  for (const framed of framings) {
    // It hangs up as soon as it has written, while the server is still pausing.
    await using provider = createServer((socket) =>
      socket.once("data", () => socket.end(`HTTP/1.1 200 OK\r\n${framed}`))
    );
    await once(provider.listen(0, "127.0.0.1"), "listening");
    const baseUrl = `http://127.0.0.1:${provider.address().port}`;
    const config = { providers: { a: { baseUrl, models: { m: {} } } } };
    await using server = await startWithKey({ config });
    for (const { body } of await times(4, () => server.send("Hi"))) {
      assertEquals(body.result?.artifacts[0].content.length, content.length, body.error?.message);
    }
  }
});

Deno.test("a long reply that is written in pieces is the same JSON", async () => {
  await using provider = await startProvider();
  await using server = await startWithKey({ config: { providers: { a: provider.entry() } } });
  // An odd length, so that the pieces end at each of its characters in turn.
  const text = '😀"\\\n é'.repeat(200_000);
  provider.set({ text });
  const { task, artifacts } = (await server.send(text)).body.result;
  const stored = (await server.rpc("tasks/get", { taskId: task.id })).body.result.task;
  assert([artifacts[0].content, stored.input.messages[0].content].every((got) => got === text));
});

Deno.test("a long prompt reaches its provider, and a subscriber, whole", async () => {
  await using provider = await startProvider({ hold: "headers" });
  await using server = await startWithKey({ config: { providers: { a: provider.entry() } } });
  const text = '😀"\\\n é'.repeat(200_000);
  const { id } = (await sendPart(server, { text }, { returnImmediately: true })).body.result.task;
  await until(() => provider.calls.length === 1);
  const [{ headers, body }] = provider.calls;
  assert(body.messages[0].content === text);
  assertEquals([headers["transfer-encoding"], headers["content-length"] > MIB], [undefined, true]);

  const stream = server.rpc("SubscribeToTask", { id });
  await until(async () => (await server.get("/api/a2a/status")).body.tasks.activeStreams === 1);
  provider.release();
  const events = (await stream).body.split("\n\n").filter(Boolean)
    .map((frame) => JSON.parse(frame.replace(/^data: /, "")).result);
  assert(events[0].task.history[0].parts[0].text === text);
  assertEquals(events.at(-1).statusUpdate.status.state, "TASK_STATE_COMPLETED");
});

Deno.test("a provider that refuses a long prompt before its end is heard", async () => {
  const json = JSON.stringify({ error: { message: "Too big for us" } });
  await using stack = new AsyncDisposableStack();
  const provider = stack.use(createServer((socket) => {
    stack.defer(() => socket.destroy());
    socket.on("error", () => {}).once("data", () => {
      socket.pause().write(`HTTP/1.1 413 No\r\ncontent-length: ${json.length}\r\n\r\n${json}`);
    });
  }));
  await once(provider.listen(0, "127.0.0.1"), "listening");
  const baseUrl = `http://127.0.0.1:${provider.address().port}`;
  const config = { providers: { a: { baseUrl, models: { m: { images: true } } } } };
  await using server = await startWithKey({ config });
  const { body } = await sendPart(server, image(8 * MIB), {});
  assertMatch(JSON.stringify(body), /Too big for us/);
});

Deno.test("each call of a fusion panel counts its copy of the prompt", async () => {
  await using provider = await startProvider({ hold: "headers" });
  const ids = [..."abcdef"];
  const panel = { strategy: "fusion", targets: ids.map((id) => `${id}/m`), judge: "a/m" };
  const config = {
    providers: Object.fromEntries(ids.map((id) => [id, provider.entry({ images: true })])),
    combos: { panel },
    limits: { bodyBytesInFlight: 3 * MIB },
  };
  await using server = await startWithKey({ config });
  const held = async () =>
    Number((await server.get("/metrics")).body.match(/^omniroute_memory_held_bytes (\d+)/m)[1]);
  const reply = sendPart(server, image(375 * KIB), { model: "panel" });
  await until(async () => provider.calls.length >= 3 && await held() >= 1_500 * KIB);
  assertEquals(provider.calls.length, 3);
  provider.set({});
  provider.release();
  assertEquals((await reply).body.result.task.status.state, "TASK_STATE_COMPLETED");
  assertEquals([provider.calls.length, await held()], [7, 0]);
});

Deno.test("earlier rounds count by their values, which can be twenty times their text", async () => {
  await using provider = await startProvider();
  const config = { providers: { a: provider.entry() }, limits: { bodyBytes: MIB } };
  await using server = await startWithKey({ config });
  const values = Array(20_000).fill({});
  const respond = (previous_response_id) =>
    server.post("/v1/responses", {
      model: "a/m",
      input: [{ role: "user", content: "Hi", values }],
      previous_response_id,
    });
  const second = await respond((await respond()).body.id);
  assertEquals([second.status, (await respond(second.body.id)).status], [200, 413]);

  for (let turn = 0; turn < 4; turn++) {
    await sendPart(server, { data: { values } }, { model: "a/m", contextId: "talk" });
  }
  assertEquals(provider.calls.at(-1).body.messages.length, 3);
});
