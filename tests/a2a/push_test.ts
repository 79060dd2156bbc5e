import { assertEquals, assertStringIncludes } from "@std/assert";
import { once } from "node:events";
import { createServer } from "node:net";
import { DatabaseSync } from "node:sqlite";
import { V03Task } from "../../schemas/rpc/v03_objects.ts";
import { V1StreamEvent } from "../../schemas/rpc/v1_objects.ts";
import { DAY, MINUTE, SECOND } from "../../src/core/mod.ts";
import { ManualClock } from "../support/clock.ts";
import { testOnEachEngine, testOnPostgres } from "../support/postgres.ts";
import { startServer } from "../support/server.ts";
import { until } from "../support/until.ts";
import {
  answerOf,
  conforming,
  interview,
  speak,
  startReceiver,
  stateOf,
  testInEachVersion,
  V03,
  V1,
  withSkill,
} from "./support.ts";

const PAYLOADS = { "0.3": V03Task, "1.0": V1StreamEvent };
const failure = () => new Response(null, { status: 500 });
const statesOf = ({ posts }) => posts.map(({ body }) => stateOf(body));

function start({ push, limits, ...options } = {}) {
  const config = {
    push: { allowedHosts: ["127.0.0.1"], ...push },
    limits,
    log: { level: "debug" },
  };
  return startServer({ ...withSkill(interview), config, ...options });
}

/** Starts an interview that reports to `url` in the words of 0.3. */
function hooked(server, url) {
  return speak(V03, server).send("Hi", { configuration: V03.inlineHook({ url }) });
}

testInEachVersion("a webhook gets each status in order, and the answer", async (version) => {
  await using receiver = startReceiver();
  await using server = await start({ clock: new ManualClock() });
  const a2a = speak(version, server);
  const scheme = version === V1 ? { scheme: "Bearer" } : { schemes: ["Bearer"] };
  const hook = {
    url: `${receiver.url}/hook?a=1`,
    token: "t-1",
    authentication: { ...scheme, credentials: "c-1" },
  };
  const { id } = await a2a.send("A ", { configuration: version.inlineHook(hook) });
  await a2a.send(" B", { taskId: id });

  const received = () =>
    receiver.posts.map(({ body }) => version.unwrap(conforming(PAYLOADS[version.name], body)));
  await until(() => received().some((event) => stateOf(event) === "completed"));
  assertEquals(received().flatMap((event) => stateOf(event) ?? []), [
    "working",
    "input-required",
    "working",
    "completed",
  ]);
  assertEquals([answerOf(...received()), received().at(-1).metadata], ["A Which colour? B", {
    turns: 3,
  }]);
  const type = version === V1 ? "application/a2a+json" : "application/json";
  for (const { path, headers } of receiver.posts) {
    const sent = ["content-type", "authorization", "x-a2a-notification-token"].map((name) =>
      headers.get(name)
    );
    assertEquals([path, ...sent], ["/hook?a=1", type, "Bearer c-1", "t-1"]);
  }
});

testOnEachEngine(
  "a task's webhooks are kept, replaced, limited and deleted",
  async ({ dataDir, env }) => {
    await using server = await start({ dataDir, env, limits: { webhooksPerTask: 2 } });
    const [v03, v1] = [speak(V03, server), speak(V1, server)];
    const { id: taskId } = await v1.send("Hi");
    const url = (name) => `https://${name}.invalid/`;
    await v03.call("setWebhook", V03.hook(taskId, { url: url("old") }));
    const second = await v1.call("setWebhook", { taskId, url: url("second") });
    const first = await v03.call("setWebhook", V03.hook(taskId, { url: url("new") }));
    assertEquals(first.pushNotificationConfig, { id: "default", url: url("new") });
    assertEquals(await v03.call("getWebhook", { id: taskId }), first);

    const page = await v1.call("listWebhooks", { taskId, pageSize: 1 });
    assertEquals(page.configs, [{ taskId, ...first.pushNotificationConfig }]);
    assertEquals(await v1.call("listWebhooks", { taskId, pageToken: page.nextPageToken }), {
      configs: [second],
      nextPageToken: "",
    });

    const third = { url: url("third") };
    const inline = v1.params("Teal", { taskId, configuration: V1.inlineHook(third) });
    for (
      const refusal of [
        await v1.refusal("setWebhook", V1.hook(taskId, third)),
        await v1.refusal("send", inline),
      ]
    ) {
      assertStringIncludes(refusal.message, "limits.webhooksPerTask is 2");
    }
    assertEquals(await v1.call("deleteWebhook", { taskId, id: second.id }), {});
    assertEquals(await v03.call("deleteWebhook", V03.hookRef(taskId, second.id)), null);
    assertEquals((await v1.refusal("getWebhook", { taskId, id: second.id })).code, -32001);
  },
);

Deno.test("a later webhook hears what follows, or the ending that it just missed", async () => {
  await using receiver = startReceiver();
  await using server = await start({ clock: new ManualClock() });
  const a2a = speak(V03, server);
  const { id } = await a2a.send("Hi");
  const set = (name) =>
    a2a.call("setWebhook", V03.hook(id, { id: name, url: `${receiver.url}/${name}` }));
  await set("deleted");
  await set("early");
  await a2a.call("deleteWebhook", V03.hookRef(id, "deleted"));
  await a2a.call("cancel", { id });
  await until(() => receiver.posts.length === 1);
  await set("late");
  await until(() => receiver.posts.length === 2);
  assertEquals(receiver.posts.map(({ path }) => path), ["/early", "/late"]);
  assertEquals(statesOf(receiver), ["canceled", "canceled"]);
});

Deno.test("a failed delivery is retried ever later, and given up before the next", async () => {
  const clock = new ManualClock();
  const times = [];
  await using receiver = startReceiver(({ body }) => {
    times.push(clock.now());
    return stateOf(body) === "working" ? failure() : new Response();
  });
  await using server = await start({ clock, push: { attempts: 4 } });
  await hooked(server, receiver.url);
  for (const [failures, pause] of [[1, 1], [2, 2], [3, 4]]) {
    await until(() => server.logs.some((line) => line.includes(`"failures":${failures}`)));
    for (let second = 0; second < pause; second++) {
      assertEquals(receiver.posts.length, failures);
      // A request that writes comes back after all that was queued for the store before it.
      await server.send("Hi");
      clock.advance(SECOND);
    }
  }
  await until(() => receiver.posts.length === 5);
  assertEquals(statesOf(receiver), ["working", "working", "working", "working", "input-required"]);
  assertEquals(times.map((at) => (at - times[0]) / SECOND), [0, 1, 3, 7, 7]);
});

Deno.test("a receiver that hangs holds up no other, and is timed out", async () => {
  const clock = new ManualClock();
  await using stuck = startReceiver(() => new Promise(() => {}));
  await using prompt = startReceiver();
  await using server = await start({ clock, push: { timeoutMs: 500 } });
  await Promise.all(Array.from({ length: 34 }, () => hooked(server, stuck.url)));
  await hooked(server, prompt.url);
  await until(() => prompt.posts.length === 2 && stuck.posts.length >= 32);
  assertEquals(stuck.posts.length, 32);
  clock.advance(500);
  await until(() => stuck.posts.length === 34);
  assertStringIncludes(server.logs.join(), "no answer within push.timeoutMs");
});

Deno.test("a receiver that breaks the protocol is a failed delivery, and no more", async () => {
  const replies = [
    "",
    "not HTTP\r\n\r\n",
    "HTTP/1.1 101 Switching\r\nConnection: upgrade\r\nUpgrade: other\r\n\r\n",
    "HTTP/1.1 500 Oops\r\nContent-Length: 999999\r\n\r\ncut short",
    `HTTP/1.1 500 Oops\r\nConnection: close\r\n\r\n${"long ".repeat(100_000)}`,
  ];
  await using server = await start({ push: { attempts: 1 } });
  for (const reply of replies) {
    await using receiver = createServer((socket) =>
      socket.on("error", () => {}).on("data", () => socket.end(reply))
    );
    await once(receiver.listen(0, "127.0.0.1"), "listening");
    const { id } = await hooked(server, `http://127.0.0.1:${receiver.address().port}`);
    const givenUp = () =>
      server.logs.filter((line) => line.includes(id) && line.includes("given up"));
    await until(() => givenUp().length === 2);
    assertEquals(stateOf(await speak(V03, server).get(id)), "input-required");
  }
});

Deno.test("deliveries outlast a restart and their task's expiry, and then both go", async () => {
  const clock = new ManualClock();
  // However slow the machine, moving the clock must not time a delivery out.
  const options = { clock, push: { attempts: 100, timeoutMs: 100 * DAY } };
  let up = false;
  await using receiver = startReceiver(() => up ? new Response() : failure());
  await using before = await start(options);
  const { id } = await hooked(before, receiver.url);
  await speak(V03, before).send("Teal", { taskId: id });
  await before.close();

  clock.advance(20 * MINUTE);
  const { dataDir } = before;
  await using server = await start({ ...options, dataDir });
  const sweepUntil = (probe) => until(() => probe() || void clock.advance(MINUTE));
  const failed = receiver.posts.length;
  await sweepUntil(() => receiver.posts.length > failed + 3);
  assertEquals((await speak(V03, server).refusal("get", { id })).code, -32001);
  up = true;
  await sweepUntil(() => statesOf(receiver).includes("completed"));
  assertEquals(statesOf(receiver).slice(-4), ["working", "input-required", "working", "completed"]);

  using db = new DatabaseSync(`${dataDir}/omniroute.db`, { readOnly: true });
  const left = db.prepare("SELECT id FROM tasks UNION ALL SELECT id FROM webhooks");
  await sweepUntil(() => left.all().length === 0);
});

testOnPostgres("of two nodes one delivers, and the other takes over from it", async ({ url }) => {
  await using receiver = startReceiver();
  const env = { DATABASE_URL: url };
  await using leader = await start({ env });
  await using other = await start({ env });
  const { id } = await hooked(other, receiver.url);
  await until(() => receiver.posts.length === 2);
  assertEquals(statesOf(receiver), ["working", "input-required"]);
  await leader.close();
  await speak(V03, other).send("Teal", { taskId: id });
  await until(() => statesOf(receiver).includes("completed"));
  assertEquals(statesOf(receiver).slice(-3), ["input-required", "working", "completed"]);
});
