import { assert, assertEquals, assertNotMatch } from "@std/assert";
import { examplesOf, operationsOf } from "../contract/published.ts";
import { startProvider } from "../support/provider.ts";
import { ask, startServer } from "../support/server.ts";
import { makeKey, startWithKey } from "./support.ts";

const PRICED = { price: { input: 1, output: 1 } };

Deno.test("to another key, a task looks missing in every operation that takes one", async () => {
  await using provider = await startProvider({ hold: "headers" });
  await using server = await startWithKey({ config: { providers: { a: provider.entry() } } });
  await server.access.settings.update({ requireLogin: false });
  const owner = server.as((await makeKey(server)).key);
  const other = server.as((await makeKey(server)).key);
  const frames = await owner.stream("message/stream", ask("Hi"));
  const { id } = (await frames.next()).value.params.task;

  const { body: document } = await server.get("/openapi.json");
  const requests = operationsOf(document).filter(({ path }) => !path.includes("#"))
    .flatMap((operation) => examplesOf(document, operation))
    .map((request) => JSON.stringify(request).replace(/https:\/\/[^"]+/g, provider.url))
    .filter((request) => request.includes("TASK_ID"));
  assert(requests.length >= 4);
  for (const request of requests) {
    const replyFor = async (taskId) => {
      const { verb, target, body } = JSON.parse(request.replaceAll("TASK_ID", taskId));
      const reply = await other.request(verb, target, body);
      return [reply.status, JSON.stringify(reply.body).replaceAll(taskId, "ID")];
    };
    assertEquals(await replyFor(id), await replyFor(crypto.randomUUID()), request);
  }
  provider.set({});
  await provider.nextCall();
  provider.release();
  assertEquals((await Array.fromAsync(frames)).at(-1).params.task.state, "completed");
});

Deno.test("lists, totals, spend and decisions hold only the caller's own", async () => {
  await using provider = await startProvider();
  await using server = await startServer({ config: { providers: { a: provider.entry(PRICED) } } });
  await server.access.settings.update({ requireLogin: false });
  const taskOf = async (client) => (await client.send("Hi")).body.result.task.id;
  const ownerless = await taskOf(server);
  const setup = server.as(server.access.setupToken);
  const manager = server.as((await makeKey(setup, { scopes: ["manage"] })).key);
  const [owner, stranger] = [await makeKey(manager), await makeKey(manager)];
  const owned = await taskOf(server.as(owner.key));

  const listed = async (client) => {
    const { tasks, total } = (await client.get("/api/a2a/tasks")).body;
    assertEquals(total, tasks.length);
    return tasks.map(({ id }) => id);
  };
  assertEquals(await listed(server), [ownerless]);
  assertEquals(await listed(server.as(owner.key)), [owned]);
  assertEquals(await listed(server.as(stranger.key)), []);
  assertEquals(await listed(manager), [owned, ownerless]);

  const traces = new RegExp([owner.id, owned, ownerless].join("|"));
  for (const path of ["/api/usage", "/api/usage/attempts", "/api/routing/decisions"]) {
    assert(traces.test(JSON.stringify((await manager.get(path)).body)), path);
    for (const query of ["", `?taskId=${owned}`]) {
      assertNotMatch(
        JSON.stringify((await server.as(stranger.key).get(path + query)).body),
        traces,
      );
    }
  }
  const requestsSeenBy = async ({ key }) =>
    (await server.as(key).send("Spend?", {}, "cost-analysis")).body.result.metadata.totalRequests;
  assertEquals([await requestsSeenBy(owner), await requestsSeenBy(stranger)], [1, 0]);
});

Deno.test("another key that names the same context sees none of its turns", async () => {
  await using provider = await startProvider();
  await using server = await startWithKey({ config: { providers: { a: provider.entry() } } });
  const [owner, stranger] = [await makeKey(server), await makeKey(server)];
  for (const [{ key }, text] of [[owner, "private"], [stranger, "prying"], [owner, "again"]]) {
    const message = { messageId: text, contextId: "c", role: "ROLE_USER", parts: [{ text }] };
    await server.as(key).rpc("SendMessage", { message });
  }
  const prompts = provider.calls.map(({ body }) =>
    body.messages.filter(({ role }) => role === "user").map(({ content }) => content)
  );
  assertEquals(prompts, [["private"], ["prying"], ["private", "again"]]);
});
