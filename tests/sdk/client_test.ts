import {
  assert,
  assertEquals,
  assertFalse,
  assertGreater,
  assertRejects,
  assertThrows,
} from "@std/assert";
import { ApiError, createClient, StreamError, TaskError } from "../../sdk/mod.ts";
import { until } from "../support/until.ts";
import { brittleFetch, KEY, startWorld, TO_A } from "./world.ts";

const message = { messageId: "m", role: "ROLE_USER", parts: [{ text: "Hello" }] };
const V1_SEND = { message, metadata: TO_A.metadata };
const V03_SEND = { ...V1_SEND, message: { ...message, role: "user" } };

/** Each way to stream, by name. */
const STREAMS = {
  omniroute: (client, options) => client.stream(TO_A, options),
  v1: (client, options) => client.v1.stream("SendStreamingMessage", V1_SEND, options),
  v03: (client, options) => client.v03.stream("message/stream", V03_SEND, options),
  rest: (client, options) => client.api.httpSendStreamingMessage({ body: V1_SEND, ...options }),
};

Deno.test("send gives the text and the metadata, and the task can be read", async () => {
  await using world = await startWorld();
  const { client, a } = world;
  const { text, task, metadata } = await client.send(TO_A);
  assertEquals([text, metadata.cost_envelope.actual], ["Grüße aus 東京", 0.00002]);
  assertEquals((await client.getTask(task.id)).state, "completed");
  assertEquals((await client.v1.call("GetTask", { id: task.id })).id, task.id);
  assertEquals((await client.v03.call("tasks/get", { id: task.id })).kind, "task");

  const messages = [{ role: "system", content: "Be brief." }, { role: "user", content: "Hi" }];
  await client.send({ messages, metadata: TO_A.metadata });
  assertEquals(a.calls.at(-1).body.messages, messages);
  assertEquals((await client.send("Hi")).metadata.dispatched_model, "auto");
  assertEquals(
    (await client.send({ skill: "health-report", prompt: "?" })).metadata.status,
    "healthy",
  );
});

Deno.test("streams", async (t) => {
  await using world = await startWorld();
  for (const [name, open] of Object.entries(STREAMS)) {
    await t.step(`${name}: is whole however its bytes are split`, async () => {
      const events = await Array.fromAsync(open(world.connect(brittleFetch(() => false))));
      const all = JSON.stringify(events);
      const texts = [...all.matchAll(/"(?:text|content)":"([^"]*)"/g)].map(([, text]) => text);
      assertEquals(texts.join("").replaceAll("Hello", ""), "Grüße aus 東京");
      assert(/completed/i.test(JSON.stringify(events.at(-1))));
      assertFalse(all.includes("jsonrpc"));
    });

    for (const how of ["end", "error"]) {
      await t.step(`${name}: throws at an early ${how}, and is not sent again`, async () => {
        const link = brittleFetch((text) => text.endsWith("東京") && how);
        const error = await assertRejects(
          () => Array.fromAsync(open(world.connect(link))),
          StreamError,
        );
        assertEquals((await world.client.getTask(error.taskId)).skill, "smart-routing");
        assertEquals(link.methods.length, 1);
      });
    }
  }

  await t.step("an error before the first event is thrown in every dialect", async () => {
    const { v1, v03, api } = world.client;
    const refusals = [
      [world.client.stream({ skill: "nothing", prompt: "Hi" }), 404, -32601],
      [world.client.stream({ prompt: "Hi", metadata: { budget: -1 } }), 200, -32602],
      [v1.stream("SubscribeToTask", { id: "none" }), 200, -32001],
      [v03.stream("tasks/resubscribe", { id: "none" }), 200, -32001],
      [api.httpSubscribeToTask({ path: { id: "none" } }), 404, undefined],
    ];
    for (const [stream, status, code] of refusals) {
      const error = await assertRejects(() => stream.next(), ApiError);
      assertEquals([error.status, error.code], [status, code]);
    }
  });
});

Deno.test("aborting, leaving the loop and cancelling each stop the provider call", async () => {
  await using world = await startWorld();
  const { client, a } = world;
  a.set({ chunks: ["one", "two"], hold: "mid-stream" });
  const reason = new Error("enough");
  const stopped = async () => {
    const call = await a.nextCall();
    await until(() => call.closed);
  };

  const sending = new AbortController();
  const sent = assertRejects(() => client.send(TO_A, sending));
  await until(() => a.calls.length === 1);
  sending.abort(reason);
  assertEquals(await sent, reason);
  await stopped();

  const streaming = new AbortController();
  const aborted = await assertRejects(async () => {
    for await (const { chunk } of client.stream(TO_A, streaming)) {
      if (chunk.content) setTimeout(() => streaming.abort(reason));
    }
  });
  assertEquals(aborted, reason);
  await stopped();

  for await (const { chunk } of client.stream(TO_A)) if (chunk.content) break;
  await stopped();

  const states = [];
  for await (const { task, chunk } of client.stream(TO_A)) {
    if (chunk?.content) assertEquals((await client.cancelTask(task.id)).state, "cancelled");
    states.push(task.state);
  }
  assertEquals(states, ["working", "working", "cancelled"]);
  await stopped();
});

Deno.test("errors carry the status, the code, the data and the wait", async () => {
  await using world = await startWorld();
  const { client, connect, a } = world;
  const facts = ({ status, code }) => [status, code];

  const wrongKey = connect({ apiKey: "wrong" });
  const unauthorized = await assertRejects(() => wrongKey.send("Hi"), ApiError, "Unauthorized");
  assertEquals(facts(unauthorized), [401, -32600]);

  const missing = await assertRejects(() => client.v1.call("GetTask", { id: "none" }), ApiError);
  assertEquals([...facts(missing), missing.data[0].reason], [200, -32001, "TASK_NOT_FOUND"]);

  const rest = await assertRejects(() => client.api.getTask({ path: { id: "a/b?c" } }), ApiError);
  assertEquals([...facts(rest), rest.data], [404, undefined, { error: rest.message }]);
  assertFalse(rest.message.includes("No route"));
  for (const id of ["", "..", undefined]) {
    await assertRejects(() => client.api.getTask({ path: { id } }), TypeError, "path.id");
  }
  const misread = { prompt: "Hi", metadata: { budget: Number(undefined) } };
  await assertRejects(() => client.send(misread), TypeError, "budget is NaN");

  a.set({ status: 429, headers: { "retry-after": "600" } });
  const failed = await assertRejects(() => client.send(TO_A), TaskError);
  assertEquals([...facts(failed), failed.task.state], [500, -32603, "failed"]);
  assertEquals(failed.metadata.resilience_trace[0].provider, "a");
  assertGreater(failed.retryAfterMs, 500_000);

  const { key } = await client.api.createKey({ body: { name: "slow", requestsPerMinute: 1 } });
  const slow = () => connect({ apiKey: key }).send({ skill: "health-report", prompt: "?" });
  await slow();
  const limited = await assertRejects(slow, ApiError);
  assertEquals(facts(limited), [429, -32603]);
  assertGreater(limited.retryAfterMs, 999);
});

Deno.test("a reply that is not the server's is a clear error, and no redirect is followed", async () => {
  const paths = [];
  const later = new Date(Date.now() + 3_600_000).toUTCString();
  const replies = {
    "/moved/a2a": () => new Response(null, { status: 307, headers: { location: "/elsewhere" } }),
    "/down/a2a": () =>
      new Response("<h1>Down</h1>", { status: 502, headers: { "retry-after": later } }),
    "/site/a2a": () => new Response("<h1>Welcome</h1>"),
  };
  await using proxy = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, ({ url }) => {
    paths.push(new URL(url).pathname);
    return replies[paths.at(-1)]();
  });
  const send = (path) => () =>
    createClient({ baseUrl: `http://127.0.0.1:${proxy.addr.port}${path}` }).send("Hi");

  await assertRejects(send("/moved"), ApiError, "redirects to /elsewhere");
  const down = await assertRejects(send("/down"), ApiError, "HTTP 502");
  assertEquals(down.data, "<h1>Down</h1>");
  assertGreater(down.retryAfterMs, 3_000_000);
  await assertRejects(send("/site"), ApiError, "Unexpected reply");
  assertEquals(paths, Object.keys(replies));
});

Deno.test("the URL and the key may be given as people paste them", async () => {
  await using world = await startWorld();
  const { url } = world.server;
  for (const baseUrl of [`${url}/`, ` ${url}/a2a\n`, `${url}/a2a/`, new URL(url)]) {
    const client = createClient({ baseUrl, apiKey: ` ${KEY}\r\n` });
    assertEquals((await client.api.getSettings()).a2aEnabled, true);
  }
  assertThrows(() => createClient({ baseUrl: "localhost:20128" }), TypeError, "http://");
  const error = assertThrows(() => createClient({ apiKey: "secret\nkey" }), TypeError, "apiKey");
  assertFalse(error.message.includes("secret"));

  const seen = [];
  const spy = (request) => (seen.push(request), fetch(request));
  await world.connect({ fetch: spy, headers: { "x-one": "client", "x-two": "client" } })
    .v1.call("ListTasks", {}, { headers: { "x-two": "call" } });
  assertEquals(
    ["x-one", "x-two", "a2a-version"].map((name) => seen[0].headers.get(name)),
    ["client", "call", "1.0"],
  );
});

Deno.test("a host that is itself named a2a is kept", async () => {
  const echo = ({ url }) => Promise.resolve(Response.json(url));
  const client = createClient({ baseUrl: "http://a2a", fetch: echo });
  assertEquals(await client.api.getSettings(), "http://a2a/api/settings");
});

Deno.test("lists go through every page, with no repeat when tasks arrive meanwhile", async () => {
  await using world = await startWorld();
  const { client } = world;
  const ids = [];
  while (ids.length < 5) ids.push((await client.send(TO_A)).task.id);
  const idsIn = async (items, key) => (await Array.fromAsync(items, (item) => item[key])).sort();
  ids.sort();

  assertEquals(await idsIn(client.list.v1Tasks({ pageSize: 2 }), "id"), ids);
  assertEquals(await idsIn(client.list.decisions({ limit: 2 }), "taskId"), ids);
  assertEquals(await idsIn(client.list.attempts({ limit: 2 }), "taskId"), ids);
  assertEquals(await idsIn(client.list.tasks({ state: "failed" }), "id"), []);

  const listed = [];
  for await (const { id } of client.list.tasks({ limit: 2 })) {
    if (listed.push(id) === 1) await client.send(TO_A);
  }
  assertEquals(listed.sort(), ids);
});

Deno.test("a /v1 route gives its whole reply, and a stream is refused before it is paid for", async () => {
  await using world = await startWorld();
  const body = { model: "a/m", messages: [{ role: "user", content: "Hello" }] };
  const { createChatCompletion } = world.client.api;
  const { choices } = await createChatCompletion({ body });
  assertEquals(choices[0].message.content, "Grüße aus 東京");
  assertThrows(
    () => createChatCompletion({ body: { ...body, stream: true } }),
    TypeError,
    "stream",
  );
  assertEquals(world.a.calls.length, 1);
});
