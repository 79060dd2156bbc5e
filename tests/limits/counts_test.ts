import { assertEquals, assertStringIncludes } from "@std/assert";
import { makeKey, startWithKey } from "../access/support.ts";
import { ManualClock } from "../support/clock.ts";
import { startProvider } from "../support/provider.ts";
import { ask, startServer } from "../support/server.ts";
import { until } from "../support/until.ts";
import { openRequest } from "./socket.ts";

const startWith = (provider, limits, options) =>
  startServer({ config: { providers: { a: provider.entry() }, limits }, ...options });

function assertRefused({ status, headers, body }, expected, limit) {
  assertEquals([status, headers.has("retry-after")], [expected, expected === 429]);
  assertStringIncludes(body.error.message, `limits.${limit}`);
}

Deno.test("messages and parts are counted, up to the limit and no further", async () => {
  await using provider = await startProvider();
  await using server = await startWith(provider, { messages: 3, parts: 2 });
  const messages = (count) =>
    server.rpc("message/send", { messages: Array(count).fill({ content: "Hi" }) });
  const parts = (count) =>
    server.rpc("message/send", {
      skill: "smart-routing",
      message: { parts: Array(count).fill({ text: "Hi" }) },
    });
  assertEquals([(await messages(3)).status, (await parts(2)).status], [200, 200]);
  assertRefused(await messages(4), 413, "messages");
  assertRefused(await parts(3), 413, "parts");
  assertEquals(provider.calls.length, 2);
});

for (const limit of ["runningTasks", "openStreams"]) {
  Deno.test(`${limit} holds for each caller and overall, and frees up`, async () => {
    await using provider = await startProvider({ hold: "headers" });
    await using server = await startWithKey({
      config: {
        providers: { a: provider.entry() },
        limits: { [limit]: { perCaller: 2, overall: 3 } },
      },
    });
    const other = server.as((await makeKey(server)).key);
    const open = (client) => client.stream("message/stream", ask("Hi"));
    const attempt = (client) => client.rpc("message/stream", ask("Hi"));
    const streams = [await open(server), await open(server)];
    assertRefused(await attempt(server), 429, `${limit}.perCaller`);
    streams.push(await open(other));
    assertRefused(await attempt(other), 429, `${limit}.overall`);

    await until(() => provider.calls.length === 3);
    provider.set({});
    provider.release();
    await Promise.all(streams.map((frames) => Array.fromAsync(frames)));
    assertEquals((await attempt(server)).status, 200);
    assertEquals((await server.get("/api/a2a/tasks")).body.total, 4, "a refusal makes no task");
  });
}

Deno.test("a page of tasks ends at its byte limit, and holds at least one", async () => {
  await using provider = await startProvider();
  await using server = await startWith(provider, { listPageBytes: 25_000 });
  for (const size of [10_000, 10_000, 10_000, 40_000]) await server.send("x".repeat(size));
  const page = async (offset) => {
    const { tasks, total } = (await server.get(`/api/a2a/tasks?offset=${offset}`)).body;
    return [tasks.length, total];
  };
  assertEquals([await page(0), await page(1), await page(3)], [[1, 4], [2, 4], [1, 4]]);
});

Deno.test("a reader that stops is cut off, and its provider call with it", async () => {
  const clock = new ManualClock();
  // More than the sockets between the two can buffer.
  const chunks = Array(16).fill("x".repeat(1024 * 1024));
  await using provider = await startProvider();
  const frames = chunks.map((content) =>
    `data: ${JSON.stringify({ choices: [{ delta: { content } }] })}\n\n`
  );
  let sent = false;
  provider.queue((call) => ({
    headers: { "content-type": "text/event-stream" },
    raw: async function* () {
      yield* frames;
      sent = true;
      await call.ended;
    }(),
  }));
  await using server = await startServer({
    clock,
    config: {
      providers: { a: provider.entry() },
      timeouts: { idleMs: 1e9, firstTokenMs: 1e9 },
      limits: { stalledStreamSeconds: 10, openStreams: { perCaller: 1 } },
    },
  });
  const text = JSON.stringify({
    jsonrpc: "2.0",
    id: 1,
    method: "message/stream",
    params: ask("Hi"),
  });
  using deaf = await openRequest(server, "/a2a", { "content-length": text.length });
  await deaf.write(text);
  await until(() => sent);
  await until(() => {
    clock.advance(1_000);
    return provider.calls[0].closed;
  });
  await until(async () => (await server.get("/api/a2a/tasks?state=cancelled")).body.total === 1);
  assertStringIncludes((await server.rpc("message/stream", ask("Hi"))).body, "completed");
});
