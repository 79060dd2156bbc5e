import { assertEquals, assertMatch } from "@std/assert";
import { interview, speak, startReceiver, V1 } from "../a2a/support.ts";
import { testOnPostgres } from "../support/postgres.ts";
import { startProvider } from "../support/provider.ts";
import { ask } from "../support/server.ts";
import { testSkill } from "../support/skill.ts";
import { until } from "../support/until.ts";
import { agentStatus, bearer, makeKey, startWithKey } from "./support.ts";

/** A key does every kind of work on `worker`, and is revoked on `manager`. */
async function checkRevocation(startNodes) {
  await using provider = await startProvider({ chunks: ["Begun", " secret"], hold: "mid-stream" });
  await using receiver = startReceiver();
  await using nodes = new AsyncDisposableStack();
  const config = { providers: { a: provider.entry() }, push: { allowedHosts: ["127.0.0.1"] } };
  const [manager, worker = manager] = await startNodes((env) =>
    startWithKey({ env, config, skills: [testSkill("interview", interview)] })
      .then((server) => nodes.use(server))
  );
  const { id, key } = await makeKey(manager, { scopes: ["manage"] });
  await until(async () => await agentStatus(worker, bearer(key)) === 404);
  const client = worker.as(key);
  const [own, operator] = [speak(V1, client), speak(V1, worker)];
  const hook = (path) => ({ url: `${receiver.url}/${path}` });

  const waiting = await own.send("Hi", { metadata: { skill: "interview" } });
  const running = await own.start("Hi", { configuration: V1.inlineHook(hook("own")) });
  const others = await operator.start("Hi", { configuration: V1.inlineHook(hook("operator")) });
  await own.call("setWebhook", V1.hook(others.id, hook("onlooker")));
  const chat = { model: "auto", messages: [{ role: "user", content: "Hi" }] };
  const subscribe = { jsonrpc: "2.0", id: 1, method: "SubscribeToTask", params: { id: others.id } };
  const replies = [
    client.rpc("message/stream", ask("Hi")),
    client.rpc("message/send", ask("Hi")),
    client.post("/v1/chat/completions", chat),
    client.post("/v1/chat/completions", { ...chat, stream: true }),
    client.post("/a2a", subscribe),
  ];
  await until(() => provider.calls.length === 6);
  await until(async () => (await worker.get("/api/a2a/status")).body.tasks.activeStreams === 3);

  await manager.request("DELETE", `/api/keys/${id}`);
  await until(() => provider.calls.filter(({ closed }) => closed).length === 5);
  for (const { body } of await Promise.all(replies)) assertMatch(JSON.stringify(body), /revoked/);
  for (const task of [waiting, running]) {
    await until(async () => (await operator.get(task.id)).status.state === "TASK_STATE_CANCELED");
  }

  provider.release();
  const heard = (word) =>
    receiver.posts.filter(({ body }) => JSON.stringify(body).includes(word)).map(({ path }) =>
      path
    );
  await until(() => heard("COMPLETED").length > 0);
  assertEquals([...new Set([...heard("secret"), ...heard("CANCELED")])], ["/operator"]);
}

Deno.test("revoking a key ends its tasks, streams, /v1 requests and webhooks", async () => {
  await checkRevocation((start) => Promise.all([start()]));
});

testOnPostgres("revoking a key ends its work on another node", async ({ url }) => {
  const env = { DATABASE_URL: url };
  await checkRevocation(async (start) => [await start(env), await start(env)]);
});
