import { assert, assertEquals, assertRejects, assertStringIncludes } from "@std/assert";
import { SetupError } from "../../src/mod.ts";
import { ManualClock } from "../support/clock.ts";
import { startHub } from "../support/hub.ts";
import { startServer } from "../support/server.ts";
import { until } from "../support/until.ts";
import { HUB_TOKEN, job, REPO, taskIn, withHub } from "./support.ts";

const fleetSkills = async (server) =>
  (await server.get("/.well-known/agent.json")).body.skills.filter(({ tags }) =>
    tags.includes("fleet")
  );

Deno.test("a job reaches the hub with its defaults, and its task exists at once", async () => {
  await using setup = await withHub();
  const { hub, server, delegate } = setup;
  const messages = [{ content: "old" }, { content: "new" }, { role: "assistant", content: "ok" }];
  const { status, body } = await delegate(job({ messages }));
  assertEquals([status, body.conductor_task_id, body.state], [201, "job-1", "submitted"]);
  const [call] = hub.callsTo("POST /v1/tasks");
  assertEquals(call.body, {
    repo: { ...REPO, base_ref: "main" },
    spec: { prompt: "new" },
    mode: "solo",
  });
  assertEquals(call.authorization, `Bearer ${HUB_TOKEN}`);
  for (const id of [body.task_id, "job-1"]) {
    const { task } = (await server.get(`/api/a2a/tasks/${id}`)).body;
    assertEquals([task.id, task.skill, task.state], [body.task_id, "conductor", "submitted"]);
  }
});

Deno.test("a job that is sent again with its Idempotency-Key reaches the hub once", async () => {
  await using setup = await withHub();
  const headers = { "idempotency-key": "job-7" };
  const send = (body) => setup.server.post("/api/a2a/tasks", body, { headers });
  const [first, again] = await Promise.all([send(job()), send(job())]);
  assertEquals([first.status, again.status, again.body], [201, 201, first.body]);
  assertEquals((await send(job({}, { mode: "duel" }))).status, 400);
  assertEquals(setup.hub.callsTo("POST /v1/tasks").length, 1);
});

Deno.test("a budget, or a slip in a job's keys, is refused and not dropped", async () => {
  await using setup = await withHub();
  const { metadata } = job();
  const cases = [
    [job({ metadata: { ...metadata, budget: 0 } }), "metadata.budget would be ignored"],
    [job({ metadata: { ...metadata, buget: 1 } }), "no budget can bind"],
    [job({}, { budget: 1 }), "metadata.conductor.budget"],
    [job({ budget: 1 }), "budget would be ignored"],
    [job({}, { modle: "m" }), "model"],
    [job({}, { repo: { ...REPO, baseRef: "dev" } }), "base_ref"],
  ];
  for (const [body, words] of cases) {
    const rest = await setup.delegate(body);
    const rpc = await setup.server.rpc("message/send", { ...body, skill: "conductor" });
    assertEquals([rest.status, rpc.body.error.code], [400, -32602]);
    for (const reply of [rest, rpc]) assertStringIncludes(JSON.stringify(reply.body), words);
  }
  assertEquals(setup.hub.callsTo("POST /v1/tasks"), []);
  const welcome = job({ metadata: { ...metadata, budget: null, adk_user: "u" } });
  assertEquals((await setup.delegate(welcome)).status, 201);
});

Deno.test("null and blank mean the default", async () => {
  await using setup = await withHub();
  await setup.delegate(job({ skill: null }, { repo: { ...REPO, base_ref: null }, mode: " " }));
  const { repo, mode } = setup.hub.callsTo("POST /v1/tasks")[0].body;
  assertEquals([repo.base_ref, mode], ["main", "solo"]);
});

Deno.test("a hub that answers late may have started the job, and the error says so", async () => {
  await using setup = await withHub();
  setup.hub.overrides["POST /v1/tasks"] = setup.hub.hang;
  const reply = setup.delegate();
  await until(() => setup.hub.callsTo("POST /v1/tasks").length > 0);
  setup.clock.advance(10_000);
  assertStringIncludes((await reply).body.error, "may have acted");
});

Deno.test("the orchestrator's token creates jobs and does nothing else", async () => {
  await using setup = await withHub({ CONDUCTOR_ORCHESTRATOR_TOKEN: "orchestrator-123" });
  const { body } = await setup.delegate();
  await setup.server.post(`/api/a2a/tasks/${body.task_id}/cancel`);
  for (const { route, authorization } of setup.hub.calls) {
    assertEquals(
      authorization,
      `Bearer ${route === "POST /v1/tasks" ? "orchestrator-123" : HUB_TOKEN}`,
    );
  }
});

Deno.test("the card lists online profiles, and a profile's skill overrides cli", async () => {
  await using setup = await withHub();
  const skills = await until(async () => {
    const listed = await fleetSkills(setup.server);
    return listed.length > 0 && listed;
  });
  assertEquals(skills.map(({ id }) => id), ["conductor", "conductor-cli-claude"]);
  assertEquals(skills[1].tags, ["conductor", "fleet", "cli", "claude"]);
  await setup.delegate(job({ skill: "conductor-cli-claude" }, { cli: "other", model: "m1" }));
  assertEquals(setup.hub.callsTo("POST /v1/tasks")[0].body.requirements, {
    cli: "claude",
    model: "m1",
  });
  assertEquals(setup.hub.callsTo("GET /v1/runners").length, 1);
});

Deno.test("refusals come in order: access, switch, body, hub", async () => {
  await using server = await startServer({
    enable: false,
    env: { OMNIROUTE_API_KEY: "operator-key" },
  });
  const statusOf = async (client, body) => (await client.post("/api/a2a/tasks", body)).status;
  assertEquals(await statusOf(server.as(undefined), "{"), 401);
  assertEquals(await statusOf(server, "{"), 503);
  await server.request("PATCH", "/api/settings", { a2aEnabled: true });
  const faulty = [
    "{",
    job({ skill: "smart-routing" }),
    job({ metadata: {} }),
    job({}, { repo: {} }),
    job({ messages: [] }),
  ];
  for (const body of faulty) assertEquals(await statusOf(server, body), 400);
  const { status, body } = await server.post("/api/a2a/tasks", job());
  assertEquals(status, 503);
  assertStringIncludes(body.error, "CONDUCTOR_HUB_URL");
});

Deno.test("the hub's refusals are passed on, without its token", async () => {
  await using setup = await withHub();
  assertEquals((await setup.delegate(job({ skill: "conductor-cli-asleep" }))).status, 400);
  const cases = [[422, 422], [429, 429], [500, 500], [401, 502], [403, 502], [200, 503], [
    307,
    503,
  ]];
  for (const [status, expected] of cases) {
    const headers = { location: `${setup.hub.url}/elsewhere` };
    setup.hub.overrides["POST /v1/tasks"] = () =>
      new Response(`no: ${HUB_TOKEN}`, { status, headers });
    const reply = await setup.delegate();
    assertEquals(reply.status, expected);
    assert(!reply.body.error.includes(HUB_TOKEN));
  }
  assertEquals(setup.hub.callsTo("POST /elsewhere"), []);
  assertEquals((await setup.server.get("/api/a2a/tasks")).body.total, 0);
});

Deno.test("a task is cancelled only if the hub agrees", async () => {
  await using setup = await withHub();
  const { hub, server, delegate } = setup;
  const cancel = `/api/a2a/tasks/${(await delegate()).body.task_id}/cancel`;
  for (const [status, expected] of [[409, 400], [500, 503]]) {
    hub.overrides["POST /v1/tasks/job-1/cancel"] = () => new Response(null, { status });
    assertEquals((await server.post(cancel)).status, expected);
    await taskIn(server, "job-1", "submitted");
  }
  hub.overrides = {};
  assertEquals((await server.post(cancel)).body.task.state, "cancelled");
  assertEquals(hub.jobs.get("job-1").status, "canceled");
});

Deno.test("the fleet works through /a2a in every dialect", async () => {
  await using setup = await withHub();
  const { hub, server } = setup;
  const metadata = { ...job().metadata, skill: "conductor" };
  const finish = async (task_id) => {
    await taskIn(server, task_id, "submitted");
    hub.emit("task.scheduled", { task_id, runner_id: "r1" });
    hub.emit("task.completed", { task_id, manifest: { summary: "done", branch: "fix" } });
  };
  const text = "done\n\nBranch: fix";

  const [sent] = await Promise.all([server.send("fix it", metadata, "conductor"), finish("job-1")]);
  assertEquals(sent.body.result.artifacts[0], { type: "text", content: text });

  const old = { messageId: "m", role: "user", parts: [{ kind: "text", text: "fix it" }] };
  const frames = await server.stream("message/stream", { message: old, metadata });
  await finish("job-2");
  const events = (await Array.fromAsync(frames)).map(({ result }) => result);
  assertEquals(
    events.map((event) => event.status?.state ?? event.artifact.parts[0].text),
    ["submitted", "working", text, "completed"],
  );

  const message = { messageId: "m", role: "ROLE_USER", parts: [{ text: "fix it" }] };
  const [current] = await Promise.all([
    server.rpc("SendMessage", { message, metadata }),
    finish("job-3"),
  ]);
  assertEquals(current.body.result.task.artifacts[0].parts[1].data, {
    summary: "done",
    branch: "fix",
  });
});

Deno.test("a key that may not delegate over REST may not through /a2a either", async () => {
  await using setup = await withHub({ OMNIROUTE_API_KEY: "operator-key" });
  const teammate = setup.server.as((await setup.server.post("/api/keys", { name: "t" })).body.key);
  assert((await setup.delegate(job(), teammate)).status >= 401);
  assertEquals((await teammate.send("fix it", job().metadata, "conductor")).status, 403);
  assertEquals(setup.hub.callsTo("POST /v1/tasks"), []);
});

Deno.test("a hub that hangs delays nothing else, times out and shows in the health report", async () => {
  await using hub = startHub();
  hub.overrides["*"] = hub.hang;
  const clock = new ManualClock();
  await using server = await startServer({ clock, env: { CONDUCTOR_HUB_URL: hub.url } });
  assertEquals(await fleetSkills(server), []);
  const delegated = server.post("/api/a2a/tasks", job());
  await until(() => hub.callsTo("POST /v1/tasks").length === 1);
  clock.advance(10_000);
  assertEquals((await delegated).status, 503);
  const { result } = (await server.send("health", {}, "health-report")).body;
  assertEquals(result.metadata.status, "degraded");
  assertStringIncludes(result.artifacts[0].content, "no answer within 10000 ms");
});

Deno.test("a hub token is not sent over plain HTTP to a public host", async () => {
  const env = { CONDUCTOR_HUB_URL: "http://hub.example.com", CONDUCTOR_HUB_TOKEN: HUB_TOKEN };
  await assertRejects(() => startServer({ env }), SetupError, "CONDUCTOR_HUB_URL");
});
