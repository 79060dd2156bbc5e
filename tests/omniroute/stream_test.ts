import { assertEquals, assertExists, assertMatch } from "@std/assert";
import { ManualClock } from "../support/clock.ts";
import { startRouted } from "../support/routed.ts";
import { ask } from "../support/server.ts";
import { until } from "../support/until.ts";

const HELD = { chunks: ["first", " second"], hold: "mid-stream" };

const next = async (frames) => (await frames.next()).value.params;
const envelope = (method) => ({ jsonrpc: "2.0", id: 1, method, params: ask("hi") });

Deno.test("the id comes at once, and the first token before the provider has finished", async () => {
  await using server = await startRouted(HELD);
  const frames = await server.stream("message/stream", ask("hi"));
  const { value: opening } = await frames.next();
  const working = { id: opening.params.task.id, state: "working" };
  assertEquals(opening, {
    jsonrpc: "2.0",
    method: "message/stream",
    params: { task: working, chunk: { type: "text", content: "" } },
  });
  assertEquals(await next(frames), { task: working, chunk: { type: "text", content: "first" } });
  server.provider.release();
  const [second, end, ...more] = (await Array.fromAsync(frames)).map(({ params }) => params);
  assertEquals([second.chunk.content, end.task.state, more], [" second", "completed", []]);
  assertEquals(end.metadata.cost_envelope.actual, 0.00002);
});

Deno.test("a cancel closes the provider's socket and ends the stream", async () => {
  await using server = await startRouted(HELD);
  const frames = await server.stream("message/stream", ask("hi"));
  const { id } = (await next(frames)).task;
  await next(frames);
  const { body } = await server.rpc("tasks/cancel", { taskId: id });
  assertEquals(body.result, { task: { id, state: "cancelled" } });
  await until(() => server.provider.calls[0].closed);
  const end = await next(frames);
  assertEquals(end.task.state, "cancelled");
  assertExists(end.metadata.error);
  assertEquals((await frames.next()).done, true);
});

Deno.test("a waiting send is told when its task is cancelled", async () => {
  await using server = await startRouted({ hold: "headers" });
  const sent = server.send("hi");
  await server.provider.nextCall();
  const [{ id }] = (await server.get("/api/a2a/tasks?state=working")).body.tasks;
  await server.post(`/api/a2a/tasks/${id}/cancel`);
  const { status, body: { error } } = await sent;
  assertEquals([status, error.code, error.data.task], [500, -32603, { id, state: "cancelled" }]);
});

for (const method of ["message/send", "message/stream"]) {
  Deno.test(`hanging up on ${method} cancels the task`, async () => {
    await using server = await startRouted({ hold: "headers" });
    const hangUp = new AbortController();
    const reply = server.post("/a2a", envelope(method), { signal: hangUp.signal }).catch(() => {});
    const call = await server.provider.nextCall();
    hangUp.abort();
    await reply;
    await until(() => call.closed);
    await until(async () => (await server.get("/api/a2a/tasks?state=cancelled")).body.total === 1);
  });
}

Deno.test("a quiet stream gets a heartbeat every 15 seconds", async () => {
  const clock = new ManualClock();
  await using server = await startRouted({ hold: "headers" }, { clock });
  const { headers, body } = await server.fetch("POST", "/a2a", envelope("message/stream"));
  assertEquals(
    ["content-type", "cache-control", "x-accel-buffering"].map((name) => headers.get(name)),
    ["text/event-stream", "no-cache, no-transform", "no"],
  );
  const reader = body.pipeThrough(new TextDecoderStream()).getReader();
  await reader.read();
  await server.provider.nextCall();
  for (const second of ["15", "30"]) {
    clock.advance(15_000);
    assertMatch((await reader.read()).value, new RegExp(`^: heartbeat \\S+:${second}.000Z\n\n$`));
  }
  await reader.cancel();
});

Deno.test("a report streams as its text alone", async () => {
  await using server = await startRouted();
  const frames = await Array.fromAsync(
    await server.stream("message/stream", ask("?", {}, "health-report")),
  );
  assertEquals(frames.map(({ params }) => params.chunk?.type), ["text", "text", undefined]);
  assertEquals(frames[2].params.metadata.status, "healthy");
});
