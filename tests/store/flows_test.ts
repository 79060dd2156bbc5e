// The SQL of every part, through the real server, must give the same answers on each engine.
import { assertEquals } from "@std/assert";
import { DAY, MINUTE, SECOND } from "../../src/core/mod.ts";
import {
  call,
  CALL_USD,
  createKey,
  echo,
  OPERATOR_KEY,
  PRICED,
  startHeld,
  userMessage,
} from "../cluster/nodes.ts";
import { ManualClock } from "../support/clock.ts";
import { testOnEachEngine, testOnPostgres } from "../support/postgres.ts";
import { startProvider } from "../support/provider.ts";
import { startServer } from "../support/server.ts";
import { testSkill } from "../support/skill.ts";
import { until } from "../support/until.ts";

const asking = testSkill("asking", ({ messages }) => {
  if (messages.length === 1) return { inputRequired: "Which one?" };
  return { artifacts: [{ parts: messages.flatMap(({ parts }) => parts) }], metadata: {} };
});

function startAgent({ dataDir, env }, provider, clock) {
  return startServer({
    dataDir,
    clock,
    env: { ...env, OMNIROUTE_API_KEY: OPERATOR_KEY },
    skills: [asking],
    config: {
      providers: { p: provider.entry(PRICED, { quota: { requestsPerDay: 100 } }) },
      push: { allowedHosts: ["127.0.0.1"] },
    },
  });
}

/** Gathers the states that a webhook is told. */
function startReceiver() {
  const states = [];
  const server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, async (request) => {
    states.push((await request.json()).status.state);
    return new Response();
  });
  const webhook = { id: "hook", url: `http://127.0.0.1:${server.addr.port}` };
  return { states, webhook, [Symbol.asyncDispose]: () => server.shutdown() };
}

const ask = (client, configuration) =>
  call(client, "message/send", {
    message: userMessage("Pick"),
    metadata: { skill: "asking" },
    configuration,
  });
const reply = (client, taskId) =>
  call(client, "message/send", { message: userMessage("That", { taskId }) });

testOnEachEngine("the server's flows", async (place, t) => {
  const clock = new ManualClock();
  await using provider = await startProvider();
  provider.set(echo);
  await using server = await startAgent(place, provider, clock);
  const { id: keyId, key } = await createKey(server, 1);
  const caller = server.as(key);
  const sent = [];
  for (const text of ["one", "two \0 🙂", "three"]) {
    clock.advance(10);
    sent.push(
      await call(caller, "message/send", { message: userMessage(text, { contextId: "talk" }) }),
    );
  }
  const newestFirst = sent.map(({ id }) => id).reverse();
  await server.send("the operator's own");
  const idsOf = ({ tasks }) => tasks.map(({ id }) => id);

  await t.step("tasks are kept whole, and a conversation remembers them", async () => {
    assertEquals(await call(caller, "tasks/get", { id: sent[1].id }), sent[1]);
    const turns = provider.calls[2].body.messages.map(({ content }) => content);
    assertEquals(turns, ["one", "one", "two \0 🙂", "two \0 🙂", "three"]);
  });

  await t.step("lists take filters, offsets and cursors", async () => {
    const page = await server.get(
      "/api/a2a/tasks?state=completed&skill=smart-routing&offset=1&limit=2",
    );
    assertEquals([idsOf(page.body), page.body.total], [newestFirst.slice(0, 2), 4]);
    const filter = {
      contextId: "talk",
      status: "TASK_STATE_COMPLETED",
      statusTimestampAfter: sent[0].status.timestamp,
      pageSize: 2,
    };
    const first = await call(caller, "ListTasks", filter);
    const second = await call(caller, "ListTasks", { ...filter, pageToken: first.nextPageToken });
    assertEquals([[...idsOf(first), ...idsOf(second)], second.nextPageToken], [newestFirst, ""]);
    assertEquals((await server.get("/api/a2a/status")).body.tasks.counts.completed, 4);
  });

  await t.step("usage, the ledger and decisions add up", async () => {
    const { totals, budget } = (await caller.get("/api/usage?range=1d")).body;
    assertEquals([totals.requests, totals.cost, budget.spent], [3, 0.00006, 0.00006]);
    const first = (await caller.get("/api/usage/attempts?limit=2")).body;
    const second = (await caller.get(`/api/usage/attempts?cursor=${first.nextCursor}`)).body;
    assertEquals(
      [...first.attempts, ...second.attempts].map(({ taskId, cost }) => [taskId, cost]),
      newestFirst.map((id) => [id, CALL_USD]),
    );
    const { decisions } = (await caller.get("/api/routing/decisions")).body;
    assertEquals(decisions.map(({ taskId }) => taskId), newestFirst);
  });

  await t.step("a webhook is replaced, delivered and deleted", async () => {
    await using receiver = startReceiver();
    const { id } = await ask(caller, { pushNotificationConfig: receiver.webhook });
    await until(() => receiver.states.includes("input-required"));
    const pushNotificationConfig = { ...receiver.webhook, token: "new" };
    await call(caller, "tasks/pushNotificationConfig/set", { taskId: id, pushNotificationConfig });
    await reply(caller, id);
    await until(() => receiver.states.includes("completed"));
    const list = () => call(caller, "tasks/pushNotificationConfig/list", { id });
    assertEquals(await list(), [{ taskId: id, pushNotificationConfig }]);
    await call(caller, "tasks/pushNotificationConfig/delete", {
      id,
      pushNotificationConfigId: "hook",
    });
    assertEquals(await list(), []);
    await call(caller, "tasks/pushNotificationConfig/set", { taskId: id, pushNotificationConfig });
  });

  await t.step("a key is changed and revoked, and a password logs in", async () => {
    await server.request("PATCH", `/api/keys/${keyId}`, {
      budget: { usd: 0.00006, period: "day" },
    });
    assertEquals((await caller.get("/api/usage")).body.budget.remaining, 0);
    await server.request("DELETE", `/api/keys/${keyId}`);
    assertEquals((await caller.get("/api/usage")).status, 401);
    const password = { password: "a long phrase" };
    await server.post("/api/auth/password", password);
    assertEquals((await server.as().post("/api/auth/login", password)).status, 200);
  });

  await t.step("old rows are deleted, and their totals kept", async () => {
    const tables = [
      "tasks",
      "turns",
      "webhooks",
      "attempts",
      "ledger",
      "spend",
      "routing_decisions",
    ];
    const anyRow = tables.map((table) => `SELECT '${table}' FROM ${table}`).join(" UNION ");
    clock.advance(400 * DAY);
    await until(async () => {
      clock.advance(MINUTE);
      return (await place.query(anyRow)).length === 0;
    });
    const { totals } = (await server.get("/api/usage?range=all")).body;
    assertEquals([totals.requests, totals.cost], [4, 0.00008]);
  });
});

testOnPostgres(
  "a task that asks on one node is continued on another, with each notice sent once",
  async (database) => {
    await using provider = await startProvider();
    await using receiver = startReceiver();
    const place = { env: { DATABASE_URL: database.url } };
    await using leader = await startAgent(place, provider);
    await using other = await startAgent(place, provider);

    const { id } = await ask(leader, { pushNotificationConfig: receiver.webhook });
    await until(() => receiver.states.includes("input-required"));
    const { artifacts } = await reply(other, id);
    assertEquals(artifacts[0].parts.map(({ text }) => text), ["Pick", "Which one?", "That"]);
    await until(() => receiver.states.includes("completed"));
    assertEquals(receiver.states, ["working", "input-required", "working", "completed"]);

    await leader.close();
    await ask(other, { pushNotificationConfig: receiver.webhook });
    await until(() => receiver.states.findLastIndex((state) => state === "input-required") > 3);
  },
);

testOnPostgres(
  "a node that wakes to find its task failed stops paying for it",
  async (database) => {
    await using provider = await startProvider();
    const place = { env: { DATABASE_URL: database.url } };
    const [frozenClock, otherClock] = [new ManualClock(), new ManualClock()];
    await using frozen = await startAgent(place, provider, frozenClock);
    await using other = await startAgent(place, provider, otherClock);
    const { task: { id }, providerCall } = await startHeld(frozen, provider);
    const hasFailed = async (node) =>
      (await call(node, "tasks/get", { id })).status.state === "failed";

    await until(() => (otherClock.advance(SECOND), hasFailed(other)));
    assertEquals(providerCall.closed, false);
    const hasRejoined = async () => (await database.query("SELECT 1 FROM nodes")).length === 2;
    await until(() => (frozenClock.advance(SECOND), hasRejoined()));
    await until(() => providerCall.closed && hasFailed(frozen));
  },
);
