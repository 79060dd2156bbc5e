import { assert, assertEquals, assertFalse, assertStringIncludes } from "@std/assert";
import { answerOf, speak, stateOf, V1 } from "../a2a/support.ts";
import { callThenAnswer, listCalls, resultPart, SIGNATURE, TOOLS } from "../a2a/tool_loops.ts";
import { ManualClock } from "../support/clock.ts";
import { testOnEachEngine, testOnPostgres } from "../support/postgres.ts";
import { startProvider } from "../support/provider.ts";
import { PRICE, startRouted } from "../support/routed.ts";
import { startServer } from "../support/server.ts";
import { until } from "../support/until.ts";

const MINUTE = 60_000;
const metadata = { tools: TOOLS };
const answer = (server, task, response) =>
  speak(V1, server).send(
    listCalls(task).map((call) => resultPart(V1, call, response)),
    { taskId: task.id },
  );

async function startLoopProvider() {
  const provider = await startProvider({ protocol: "anthropic" });
  provider.set(callThenAnswer);
  return { provider, config: { providers: { a: provider.entry({ price: PRICE }) } } };
}

function assertFinished(task, provider) {
  assertEquals([answerOf(task), task.metadata.cost_envelope.actual], ["Sunny at noon", 0.00004]);
  assertStringIncludes(JSON.stringify(provider.calls.at(-1).body), SIGNATURE);
}

testOnEachEngine("a loop goes on after a restart", async ({ dataDir, env }) => {
  const { provider, config } = await startLoopProvider();
  await using _ = provider;
  await using before = await startServer({ dataDir, env, config });
  const task = await speak(V1, before).send("Rome?", { metadata });
  await before.close();
  await using after = await startServer({ dataDir, env, config });
  assertFinished(await answer(after, task), provider);
});

testOnPostgres("a loop goes on at another node, and a subscriber follows it", async ({ url }) => {
  const { provider, config } = await startLoopProvider();
  await using _ = provider;
  await using one = await startServer({ env: { DATABASE_URL: url }, config });
  await using other = await startServer({ env: { DATABASE_URL: url }, config });
  const task = await speak(V1, one).send("Rome?", { metadata });
  const stream = await speak(V1, one).subscribe(task.id);
  assertFinished(await answer(other, task), provider);
  const events = await Array.fromAsync(stream);
  assertEquals([stateOf(events.at(-1)), answerOf(...events)], ["completed", "Sunny at noon"]);
});

testOnEachEngine("a slow tool loses neither its task nor the conversation", async (store) => {
  const clock = new ManualClock();
  const { dataDir, env } = store;
  const config = { tasks: { toolMinutes: 190, sweepSeconds: 60 } };
  await using server = await startRouted({}, { clock, dataDir, env, config });
  const a2a = speak(V1, server);
  const pass = async (minutes) => {
    clock.advance(minutes * MINUTE);
    // A finished task shows when the sweep has been by.
    const { id } = await a2a.send("Tick");
    await until(async () => {
      clock.advance(MINUTE);
      return (await store.query(`SELECT id FROM tasks WHERE id = '${id}'`)).length === 0;
    });
  };
  const { contextId } = await a2a.send("I am in Italy.");
  server.provider.queue(callThenAnswer, callThenAnswer);
  const slow = await a2a.send("Rome?", { metadata, contextId });
  const abandoned = await a2a.send("Rome?", { metadata });
  await pass(90);
  assertEquals(stateOf(await answer(server, slow)), "completed");
  await a2a.send("Thanks", { contextId });
  for (const { body } of server.provider.calls.slice(-2)) {
    assertEquals(body.messages[0].content, "I am in Italy.");
  }
  await pass(90);
  assertEquals(await store.query(`SELECT id FROM tasks WHERE state = 'input-required'`), []);
  assert(server.logs.some((line) => line.includes(abandoned.id) && line.includes("toolMinutes")));
});

testOnEachEngine("a caller's abandoned loops give way to its newer ones", async (store) => {
  const clock = new ManualClock();
  const config = { limits: { waitingTasks: { perCaller: 2, bytesPerCaller: 100_000 } } };
  const env = { ...store.env, OMNIROUTE_API_KEY: "operator-key-for-loops" };
  await using server = await startRouted({}, { clock, dataDir: store.dataDir, env, config });
  server.provider.set(callThenAnswer);
  const large = "word ".repeat(12_000);
  const tasks = [];
  for (const prompts of [["Old?"], ["A?", "B?", "C?"], [large, large]]) {
    const { key } = (await server.post("/api/keys", { name: "k" })).body;
    for (const prompt of prompts) {
      tasks.push(await speak(V1, server.as(key)).send(prompt, { metadata }));
      clock.advance(1);
    }
  }
  const failed = () => server.logs.filter((line) => line.includes("limits.waitingTasks"));
  clock.advance(5 * MINUTE);
  await until(() => {
    clock.advance(1_000);
    return failed().length >= 2;
  });
  const waiting = await store.query("SELECT id FROM tasks WHERE state = 'input-required'");
  assertEquals(waiting.map(({ id }) => id).sort(), [0, 2, 3, 5].map((at) => tasks[at].id).sort());
});

testOnEachEngine("later turns have a loop's calls, results and signatures", async (store) => {
  const { provider, config } = await startLoopProvider();
  await using _ = provider;
  await using server = await startServer({ dataDir: store.dataDir, env: store.env, config });
  const a2a = speak(V1, server);
  provider.queue({ text: "Ciao", reasoning: "Greet.", signature: "Zmlyc3Q=" });
  const { contextId } = await a2a.send("Hi");
  await answer(server, await a2a.send("Rome?", { metadata, contextId }));
  provider.queue({ text: "Prego" });
  await a2a.send("Thanks", { metadata, contextId });
  const { body, refusal } = provider.calls.at(-1);
  const kinds = ({ content }) =>
    typeof content === "string" ? "text" : content.map(({ type }) => type).join();
  assertEquals([refusal, body.messages.map(kinds)], [undefined, [
    "text",
    "thinking,text",
    "text",
    "thinking,text,tool_use,tool_use",
    "tool_result,tool_result",
    "text",
    "text",
  ]]);
});

testOnEachEngine("a round of a long loop writes and returns only what is new", async (store) => {
  const { dataDir, env } = store;
  const toolCalls = [{ name: "weather", args: { city: "x".repeat(5_000) } }];
  const config = { limits: { bodyBytes: 320_000 } };
  await using server = await startRouted({ toolCalls }, { dataDir, env, config });
  const a2a = speak(V1, server);
  let task = await a2a.send("Rome?", { metadata });
  for (let round = 0; round < 30; round++) task = await answer(server, task, "y".repeat(5_000));
  assertEquals([task.history.length, (await a2a.get(task.id)).history.length], [10, 61]);
  assertEquals(server.provider.calls.at(-1).body.messages.length, 61);
  const [{ rewritten }] = await store.query(
    "SELECT LENGTH(input || progress || artifacts) AS rewritten FROM tasks",
  );
  const rounds = await store.query("SELECT LENGTH(body) AS bytes FROM task_rounds");
  assert(rewritten < 12_000 && rounds.every(({ bytes }) => bytes < 11_000), `${rewritten}`);

  const tooMuch = [resultPart(V1, listCalls(task)[0], "y".repeat(50_000))];
  const refusal = await a2a.refusal("send", a2a.params(tooMuch, { taskId: task.id }));
  assertStringIncludes(refusal.message, "limits.bodyBytes");
});

testOnEachEngine(
  "an active conversation keeps only what one request could carry",
  async (store) => {
    const { dataDir, env } = store;
    const config = { limits: { bodyBytes: 50_000 } };
    await using server = await startRouted({}, { dataDir, env, config });
    for (let turn = 0; turn < 12; turn++) {
      await speak(V1, server).send(`${turn} ${"z".repeat(10_000)}`, {
        contextId: "mine",
        metadata,
      });
    }
    const rows = await store.query("SELECT input FROM turns");
    assertEquals(rows.length, 4);
    assertFalse(rows.some(({ input }) => input.includes("weather")));
    const asked = server.provider.calls.at(-1).body.messages.filter(({ role }) => role === "user");
    assertEquals(asked.map(({ content }) => parseInt(content)), [7, 8, 9, 10, 11]);
  },
);
