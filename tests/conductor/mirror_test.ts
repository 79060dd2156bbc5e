import { assertEquals, assertLess } from "@std/assert";
import { startHub } from "../support/hub.ts";
import { startProcess } from "../support/process.ts";
import { until } from "../support/until.ts";
import { HUB_TOKEN, job, taskIn, withHub } from "./support.ts";

const manifest = { summary: "done", branch: "fix" };
const statesOf = (task) => task.events.map(({ state }) => state);

Deno.test("events take a task to completed, failed or cancelled", async () => {
  await using setup = await withHub();
  const { hub, server, delegate } = setup;
  for (let count = 0; count < 3; count++) await delegate();
  hub.emit("task.created", { task_id: "job-1", mode: "solo", from: "a2a" });
  hub.emit("task.scheduled", { task_id: "job-1", runner_id: "r1" });
  hub.emit("task.input_required", { task_id: "job-1" });
  hub.emit("task.completed", { task_id: "job-1", manifest });
  hub.emit("task.failed", { task_id: "job-2", manifest: { error: "tests fail" } });
  hub.emit("task.canceled", { task_id: "job-3" });
  const done = await taskIn(server, "job-1", "completed");
  assertEquals(statesOf(done), ["submitted", "working", "completed"]);
  assertEquals(done.metadata.conductor, {
    task_id: "job-1",
    mode: "solo",
    from: "a2a",
    runner: "r1",
    input_required: true,
    ...manifest,
  });
  assertEquals((await taskIn(server, "job-2", "failed")).artifacts, [{
    type: "error",
    content: "tests fail",
  }]);
  await taskIn(server, "job-3", "cancelled");
});

Deno.test("events that beat the hub's reply still give one task, the caller's", async () => {
  await using setup = await withHub({ OMNIROUTE_API_KEY: "operator-key", REQUIRE_API_KEY: "true" });
  const { hub, server, delegate } = setup;
  await server.request("PATCH", "/api/settings", { requireLogin: false });
  const keyed = async () => server.as((await server.post("/api/keys", { name: "k" })).body.key);
  const [mine, other] = [await keyed(), await keyed()];
  hub.overrides["POST /v1/tasks"] = async (usual) => {
    const reply = usual();
    hub.emit("task.completed", { task_id: "job-1", manifest });
    await taskIn(server, "job-1", "completed");
    return reply;
  };
  const { body } = await delegate(job(), mine);
  const { tasks } = (await server.get("/api/a2a/tasks?skill=conductor")).body;
  assertEquals(tasks.map(({ id }) => id), [body.task_id]);
  assertEquals((await taskIn(mine, "job-1", "completed")).input.messages[0].content, "fix it");
  assertEquals((await other.get("/api/a2a/tasks/job-1")).status, 404);
});

Deno.test("repeated, unknown and malformed events change nothing", async () => {
  await using setup = await withHub();
  const { hub, server, delegate } = setup;
  await delegate();
  const first = hub.emit("task.scheduled", { task_id: "job-1", runner_id: "r1" });
  hub.emit("task.scheduled", { task_id: "job-1", runner_id: "r2" });
  hub.send(first);
  hub.emit("runner.joined", { runner_id: "r9" });
  hub.send("event: task.failed\ndata: {not json\n\nnonsense\n\nevent: task.failed\ndata: {}\n\n");
  hub.emit("task.completed", { task_id: "job-1", manifest });
  hub.emit("task.failed", { task_id: "job-1" });
  hub.emit("task.created", { task_id: "theirs" });
  await taskIn(server, "theirs", "submitted");
  const task = await taskIn(server, "job-1", "completed");
  assertEquals([statesOf(task), task.metadata.conductor.runner], [[
    "submitted",
    "working",
    "completed",
  ], "r2"]);
});

Deno.test("a dropped stream resumes from the cursor", async () => {
  await using setup = await withHub();
  const { hub, server, delegate, tickUntil } = setup;
  await delegate();
  hub.emit("task.scheduled", { task_id: "job-1", runner_id: "r1" });
  await taskIn(server, "job-1", "working");
  hub.dropStreams();
  hub.emit("task.completed", { task_id: "job-1", manifest });
  await tickUntil(() => hub.callsTo("GET /v1/events").length === 2);
  assertEquals(hub.callsTo("GET /v1/events").map(({ query }) => query), [
    "?last_event_id=0",
    "?last_event_id=1",
  ]);
  await taskIn(server, "job-1", "completed");
});

Deno.test("after a gap, open tasks are checked against the hub", async () => {
  await using setup = await withHub();
  const { hub, server, delegate, tickUntil } = setup;
  await delegate();
  await tickUntil(() => hub.callsTo("GET /v1/tasks/job-1").length === 1);
  const checkedAt = setup.clock.now();
  hub.emit("task.completed", { task_id: "job-1", manifest }, { lost: true });
  hub.emit("task.created", { task_id: "theirs" });
  await taskIn(server, "theirs", "submitted");
  await tickUntil(() => hub.callsTo("GET /v1/tasks/job-1").length === 2);
  assertLess(setup.clock.now() - checkedAt, 60_000, "sooner than the routine check");
  assertEquals((await taskIn(server, "job-1", "completed")).metadata.conductor.branch, "fix");
});

Deno.test("a job that cannot be read holds up no other, and only errors are scrubbed", async () => {
  await using setup = await withHub();
  const { hub, server, delegate, tickUntil } = setup;
  for (let count = 0; count < 3; count++) await delegate();
  hub.overrides["GET /v1/tasks/job-1"] = () => new Response("<html>");
  hub.emit("task.failed", { task_id: "job-2", manifest: { error: HUB_TOKEN } }, { lost: true });
  hub.emit("task.completed", { task_id: "job-3", manifest: { branch: HUB_TOKEN } });
  assertEquals((await taskIn(server, "job-3", "completed")).metadata.conductor.branch, HUB_TOKEN);
  await tickUntil(() => hub.callsTo("GET /v1/tasks/job-2").length > 0);
  assertEquals((await taskIn(server, "job-2", "failed")).metadata.conductor.error, "[secret]");
});

Deno.test("a stream gets the result of a job that ended before the hub replied", async () => {
  await using setup = await withHub();
  const { hub, server } = setup;
  hub.overrides["POST /v1/tasks"] = async (usual) => {
    hub.emit("task.completed", { task_id: "job-1", manifest: { summary: "done" } });
    await taskIn(server, "job-1", "completed");
    return usual();
  };
  const frames = await Array.fromAsync(
    await server.stream("message/stream", job({ skill: "conductor" })),
  );
  assertEquals([frames[1].params.chunk.content, frames.at(-1).params.task.state], [
    "done",
    "completed",
  ]);
});

Deno.test("an id that the hub uses again does not bring another's result with it", async () => {
  await using setup = await withHub();
  const { hub, server, clock } = setup;
  hub.emit("task.completed", { task_id: "job-1", manifest: { summary: "someone else's" } });
  const theirs = await taskIn(server, "job-1", "completed");
  clock.advance(6_000);
  const { task_id: id } = (await setup.delegate()).body;
  assertEquals([id === theirs.id, (await taskIn(server, id, "submitted")).artifacts], [false, []]);
});

Deno.test("a job is a turn of its conversation", async () => {
  await using setup = await withHub();
  const { hub, server } = setup;
  const message = { messageId: "m", role: "ROLE_USER", parts: [{ text: "fix" }], contextId: "c" };
  const metadata = { ...job().metadata, skill: "conductor" };
  const configuration = { returnImmediately: true };
  await server.rpc("SendMessage", { message, metadata, configuration });
  hub.emit("task.completed", { task_id: "job-1", manifest: { summary: "done" } });
  await taskIn(server, "job-1", "completed");
  const { result } =
    (await server.rpc("SendMessage", { message, metadata: { skill: "recall" } })).body;
  assertEquals(result.task.metadata.turns, ["fix", "done"]);
});

Deno.test("a stream is not told that its job failed when only the server stops", async () => {
  await using setup = await withHub();
  const frames = await setup.server.stream("message/stream", job({ skill: "conductor" }));
  await frames.next();
  await setup.server.close();
  assertEquals((await frames.next()).value.params.task.state, "working");
  assertEquals(setup.hub.jobs.get("job-1").status, "created");
});

Deno.test("a task outlives the expiry time while the hub knows it, and no longer", async () => {
  await using setup = await withHub();
  const { hub, clock, server, delegate } = setup;
  await delegate();
  await delegate();
  hub.jobs.delete("job-2");
  clock.advance(3_600_000);
  await setup.tickUntil(() => hub.callsTo("GET /v1/tasks/job-2").length > 0);
  await taskIn(server, "job-2", "failed");
  assertEquals((await server.get("/api/a2a/tasks/job-1")).body.task.state, "submitted");
});

Deno.test("a job that the hub finishes while the server is dead is completed after it", async () => {
  await using hub = startHub();
  const env = { CONDUCTOR_HUB_URL: hub.url };
  await using first = await startProcess({ env });
  const { task_id: id } = (await first.post("/api/a2a/tasks", job())).body;
  hub.emit("task.scheduled", { task_id: "job-1", runner_id: "r1" });
  await taskIn(first, id, "working");
  await first.kill();
  await until(() => hub.readers.size === 0);
  hub.emit("task.completed", { task_id: "job-1", manifest });
  await using second = await startProcess({ env, dataDir: first.dataDir });
  assertEquals(statesOf(await taskIn(second, id, "completed")), [
    "submitted",
    "working",
    "completed",
  ]);
  assertEquals(hub.callsTo("GET /v1/events").at(-1).query, "?last_event_id=1");
});
