import { assert, assertEquals, assertNotEquals, assertStringIncludes } from "@std/assert";
import { z } from "zod";
import { answerOf, newKey, OPERATOR, speak, stateOf, V03, V1 } from "../a2a/support.ts";
import { callThenAnswer, listCalls, resultPart, TOOLS } from "../a2a/tool_loops.ts";
import { startRelay } from "../store/relay.ts";
import { ManualClock } from "../support/clock.ts";
import { testOnEachEngine, testOnPostgres } from "../support/postgres.ts";
import { startProvider } from "../support/provider.ts";
import { startRouted } from "../support/routed.ts";
import { ask, startServer } from "../support/server.ts";
import { testSkill } from "../support/skill.ts";
import { until } from "../support/until.ts";

const keyed = (key, more) => ({ headers: { "Idempotency-Key": key }, ...more });
const sendKeyed = async (client, key, ...message) =>
  (await client.rpc("SendMessage", speak(V1).params(...message), keyed(key))).body;

Deno.test("metadata.budget binds a skill that routes many times and never reads it", async () => {
  const greedy = testSkill("greedy", async ({ messages }, context) => {
    let answered = 0;
    while (answered < 100 && "text" in await context.router.ask({ messages }, context)) answered++;
    return { metadata: { answered } };
  });
  const travel = testSkill("travel", ({ input }) => ({ metadata: input }), {
    input: z.object({ budget: z.string() }),
  });
  const model = { maxOutputTokens: 5 };
  await using server = await startRouted({}, { skills: [greedy, travel], model });
  const { answered } = (await server.send("Hi", { budget: 0.0002 }, "greedy")).body.result.metadata;
  assert(answered > 2 && answered * 20 <= 200, `${answered} calls of $0.00002`);
  const { error } = (await server.send("Hi", { budget: "0.0002" }, "greedy")).body;
  assertStringIncludes(error.message, "metadata.budget");
  assertEquals((await server.send("Hi", { budget: "cheap" }, "travel")).body.result.metadata, {
    budget: "cheap",
  });
});

Deno.test("a slip in one of our keys, or in its place, is refused with the fix", async () => {
  await using server = await startRouted();
  const dialects = [
    ["message/send", ask("Hi")],
    ["message/stream", ask("Hi")],
    ["message/send", speak(V03).params("Hi")],
    ["SendMessage", speak(V1).params("Hi")],
    ["SendStreamingMessage", speak(V1).params("Hi")],
  ];
  const slips = {
    buget: "budget",
    bugdet: "budget",
    "Budget ": "budget",
    budget_usd: "budget",
    modle: "model",
    models: "model",
    maxTokens: "max_tokens",
    temprature: "temperature",
    allowRestart: "allow_restart",
    system_prompt: "system",
    tool: "tools",
  };
  for (const [method, params] of dialects) {
    const refusal = async (more) => {
      const { error } = (await server.rpc(method, { ...params, ...more })).body;
      assertEquals(error?.code, -32602, JSON.stringify([method, more]));
      return error.message;
    };
    const inMessage = (more) =>
      params.message
        ? { message: { ...params.message, ...more } }
        : { messages: [{ ...params.messages[0], ...more }] };
    for (const [typed, meant] of Object.entries(slips)) {
      assertStringIncludes(await refusal({ metadata: { [typed]: 0 } }), `Did you mean "${meant}"?`);
    }
    assertStringIncludes(await refusal(inMessage({ metadata: { buget: 0 } })), '"budget"');
    for (
      const misplaced of [
        { budget: 0 },
        { buget: 0 },
        { configuration: { budget: 0 } },
        { configuration: { metadata: { budget: 0 } } },
        { metdata: { budget: 0 } },
        { metadata: { metadata: { budget: 0 } } },
        { metadata: { "urn:omniroute-a2a:routing:v1": { budget: 0 } } },
        inMessage({ budget: 0 }),
      ]
    ) assertStringIncludes(await refusal(misplaced), "Send it as params.metadata");
    const outside = { jsonrpc: "2.0", id: 1, method, params, metadata: { budget: 0 } };
    assertStringIncludes(
      (await server.post("/a2a", outside)).body.error.message,
      "params.metadata",
    );
  }
  const rest = await server.post("/a2a/message:send", { ...speak(V1).params("Hi"), budget: 0 });
  assertEquals(rest.status, 400);
  const { error } = (await server.send("Hi", { skill: "health-report" })).body;
  assertStringIncludes(error.message, "params.skill");
  assertEquals(server.provider.calls, []);
});

Deno.test("other programs' metadata is welcome", async () => {
  await using server = await startRouted();
  const keys =
    "adk_app_name adk_user_id adk_session_id traceparent tracestate baggage session_id " +
    "user source mode step rule speed tags topic tool scope state module widget thread_id stream " +
    "langgraph_node ls_model_name agent model_hint";
  const metadata = Object.fromEntries(keys.split(" ").map((key) => [key, "x"]));
  assertEquals((await server.send("Hi", metadata)).body.error, undefined);
  const more = { metadata, sessionId: "s", tenant: "t", budget: null };
  const { body } = await server.rpc("SendMessage", { ...speak(V1).params("Hi"), ...more });
  assertEquals(stateOf(body.result.task), "completed");
});

testOnEachEngine(
  "a repeated Idempotency-Key gives the same task while it is kept",
  async (store) => {
    const clock = new ManualClock();
    const env = { ...store.env, ...OPERATOR };
    const config = { tasks: { sweepSeconds: 3_600 } };
    await using server = await startRouted({}, { dataDir: store.dataDir, env, clock, config });
    const [first, ...repeats] = await Promise.all([
      sendKeyed(server, "k", "Hi", { metadata: { model: "a/m", seed: 1 } }),
      sendKeyed(server, "k", "Hi", { metadata: { seed: 1, model: "a/m" } }),
    ]);
    const same = ["Hi", { metadata: { model: "a/m", seed: 1 } }];
    assertEquals([...repeats, await sendKeyed(server, " k", ...same)], [first, first]);
    const stream = await speak(V03, server).stream(...same, keyed("k"));
    const events = await Array.fromAsync(stream);
    assertEquals([events[0].id, answerOf(...events), events.at(-1).final], [
      first.result.task.id,
      "Hello",
      true,
    ]);
    assertEquals(server.provider.calls.length, 1);

    const { error } = await sendKeyed(server, "k", "Bye");
    assertEquals(error.code, -32602);
    assertStringIncludes(error.message, "Idempotency-Key was used with another body");
    assertStringIncludes(
      (await sendKeyed(server, "k".repeat(300), "Hi")).error.message,
      "Idempotency-Key",
    );
    const theirs = await sendKeyed(await newKey(server, "other"), "k", ...same);
    assertNotEquals(theirs.result.task.id, first.result.task.id);

    clock.advance(10 * 60_000);
    assertEquals(stateOf((await sendKeyed(server, "k", "Bye")).result.task), "completed");
  },
);

Deno.test("repeated tool results are not taken for the next round's", async () => {
  await using server = await startRouted({ toolCalls: [{ name: "clock", id: "same" }] });
  const question = ["Time?", { metadata: { tools: TOOLS } }];
  const { task } = (await sendKeyed(server, "1", ...question)).result;
  assertEquals((await sendKeyed(server, "1", ...question)).result.task, task);
  const results = [listCalls(task).map((call) => resultPart(V1, call)), { taskId: task.id }];
  const second = await sendKeyed(server, "2", ...results);
  assertEquals(await sendKeyed(server, "2", ...results), second);
  server.provider.set(callThenAnswer);
  const last = await sendKeyed(server, "3", ...results);
  assertEquals(await sendKeyed(server, "3", ...results), last);
  assertEquals([stateOf(last.result.task), server.provider.calls.length], ["completed", 3]);
});

Deno.test("with a key, an OmniRoute caller who hangs up can come back for the answer", async () => {
  await using server = await startRouted({ chunks: ["Hel", "lo"], hold: "mid-stream" });
  const hangUp = new AbortController();
  const first = await server.stream("message/stream", ask("Hi"), keyed("k", hangUp));
  while ((await first.next()).value.params.chunk.content === "");
  hangUp.abort();
  const again = await server.stream("message/stream", ask("Hi"), keyed("k"));
  server.provider.release();
  const events = (await Array.fromAsync(again)).map(({ params }) => params);
  assertEquals(events.map(({ chunk }) => chunk?.content ?? "").join(""), "Hello");
  const { result } = (await server.rpc("message/send", ask("Hi"), keyed("k"))).body;
  assertEquals([result.task, server.provider.calls.length], [events.at(-1).task, 1]);
});

testOnPostgres("sends with one key, at once on two nodes, make one task", async ({ url }) => {
  await using provider = await startProvider();
  const options = { env: { DATABASE_URL: url }, config: { providers: { a: provider.entry() } } };
  await using one = await startServer(options);
  await using other = await startServer(options);
  for (const key of ["a", "b", "c"]) {
    const replies = await Promise.all(
      [one, other, one, other].map((to) => sendKeyed(to, key, "Hi")),
    );
    const tasks = replies.map(({ result: { task } }) => `${task.id} ${answerOf(task)}`);
    assertEquals(new Set(tasks).size, 1);
  }
  assertEquals(provider.calls.length, 3);
});

testOnPostgres(
  "with the store away, a 503 names the task and what becomes of it",
  async ({ url }) => {
    await using relay = await startRelay(url);
    await using server = await startRouted({ hold: "headers" }, {
      env: { DATABASE_URL: relay.url },
    });
    const sends = [server.send("Hi"), server.rpc("SendMessage", speak(V1).params("Hi"))];
    await until(async () => (await server.get("/api/a2a/tasks")).body.total === 2);
    await until(() => server.provider.calls.length === 2);
    relay.mode = "refuse";
    server.provider.release();
    const [omniroute, standard] = await Promise.all(sends);
    relay.mode = "pass";
    for (
      const [{ status, headers, body }, id] of [
        [omniroute, omniroute.body.error.data.task.id],
        [standard, standard.body.error.data[0].metadata.taskId],
      ]
    ) {
      assertEquals([status, headers.get("retry-after")], [503, null]);
      assertStringIncludes(body.error.message, `The task ${id} will be stored as completed`);
      await until(async () =>
        (await server.get(`/api/a2a/tasks/${id}`)).body.task?.state === "completed"
      );
    }
  },
);
