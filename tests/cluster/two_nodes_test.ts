import { assert, assertEquals, assertGreater, assertLessOrEqual, assertMatch } from "@std/assert";
import { testOnPostgres } from "../support/postgres.ts";
import { startProvider } from "../support/provider.ts";
import { until } from "../support/until.ts";
import { call, CALL_USD, createKey, echo, startHeld, startPair, userMessage } from "./nodes.ts";

const textOf = (parts) => parts.map(({ text }) => text).join("");
const picodollars = (usd) => Math.round(usd * 1e12);

testOnPostgres("two processes act as one agent", async (database, t) => {
  await using provider = await startProvider();
  provider.set(echo);
  await using nodes = await startPair(database.url, provider);
  const [a, b] = nodes;

  await t.step("a task of one node is read and listed on the other", async () => {
    const { task: { id } } = (await a.send("Hello from A")).body.result;
    const { task } = (await b.rpc("tasks/get", { taskId: id })).body.result;
    assertEquals([task.state, task.artifacts[0].content], ["completed", "Hello from A"]);
    assertEquals((await b.get("/api/a2a/tasks")).body.tasks.map((task) => task.id), [id]);
  });

  await t.step("a subscriber on the other node gets the answer as it grows", async () => {
    const chunks = ["One, ", "two, ", "three."];
    provider.queue({ chunks, hold: "mid-stream" });
    const stream = await a.stream("message/stream", { message: userMessage("Count") });
    const { id } = (await stream.next()).value.result;
    let text = "";
    let last;
    for await (const { result } of await b.stream("tasks/resubscribe", { id })) {
      last = result;
      const artifact = result.artifact ?? result.artifacts?.[0];
      if (artifact) text = (result.append ? text : "") + textOf(artifact.parts);
      if (text !== chunks[0]) continue;
      // Its messages are not read again, however large they are.
      await database.query(`UPDATE tasks SET input = 'unreadable' WHERE id = '${id}'`);
      provider.release();
    }
    assertEquals([text, last.status.state, last.final], [chunks.join(""), "completed", true]);
    await Array.fromAsync(stream);
    await database.query(`DELETE FROM tasks WHERE id = '${id}'`);
  });

  await t.step("a cancel on the other node closes the provider's socket", async () => {
    const { task: { id }, providerCall } = await startHeld(a, provider);
    assertEquals((await call(b, "tasks/cancel", { id })).status.state, "canceled");
    await until(() => providerCall.closed);
    assertEquals((await call(a, "tasks/get", { id })).status.state, "canceled");
  });

  await t.step("a conversation goes on at the other node", async () => {
    const { contextId } = await call(a, "message/send", { message: userMessage("First") });
    await call(b, "message/send", { message: userMessage("Second", { contextId }) });
    const turns = provider.calls.at(-1).body.messages.map(({ role, content }) =>
      `${role}: ${content}`
    );
    assertEquals(turns, ["user: First", "assistant: First", "user: Second"]);
  });

  await t.step("a new key, its revocation and a setting reach the other node", async () => {
    const answers = (client, status) =>
      until(async () => (await client.send("Hi")).status === status);
    const { id, key } = await createKey(a);
    await answers(b.as(key), 200);
    await b.request("DELETE", `/api/keys/${id}`);
    await answers(a.as(key), 401);
    await a.request("PATCH", "/api/settings", { a2aEnabled: false });
    await answers(b, 503);
    await b.request("PATCH", "/api/settings", { a2aEnabled: true });
    await answers(a, 200);
  });

  await t.step("a cooldown, and its reset, reach the other node", async () => {
    const isAvailable = async (node) =>
      (await node.get("/api/providers")).body.providers[0].available;
    provider.queue({ status: 429, headers: { "retry-after": "3600" } });
    await a.send("Hi");
    await until(async () => !await isAvailable(b));
    const callsBefore = provider.calls.length;
    assert((await b.send("Hi")).body.error);
    assertEquals(provider.calls.length, callsBefore);
    await b.post("/api/providers/p/reset");
    await until(() => isAvailable(a));
  });

  await t.step("200 requests at once on both nodes keep to one budget", async () => {
    const usd = 40 * CALL_USD;
    const { key } = await createKey(a, usd);
    await until(async () => (await b.as(key).get("/api/usage")).status === 200);
    const callsBefore = provider.calls.length;
    const replies = await Promise.all(
      Array.from(
        { length: 200 },
        (_, index) => nodes[index % 2].as(key).send("Hi", { max_tokens: 5 }),
      ),
    );
    const answered = replies.filter(({ body }) => body.result).length;
    for (const { body: { error } } of replies) if (error) assertMatch(error.message, /budget/i);
    assertGreater(answered, 10);
    assertLessOrEqual(answered, 40);
    assertEquals(provider.calls.length - callsBefore, answered);
    const { spent, reserved } = (await b.as(key).get("/api/usage")).body.budget;
    assertEquals([picodollars(spent), reserved], [answered * picodollars(CALL_USD), 0]);
  });

  for (const node of nodes) assertEquals(node.output().match(/.*"level":"error".*/g), null);
});
