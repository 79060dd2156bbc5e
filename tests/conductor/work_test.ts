// A hub whose runners push nothing keeps the work in the job's manifest, and out of its events.
import { assertEquals, assertStringIncludes } from "@std/assert";
import { until } from "../support/until.ts";
import { job, taskIn, withHub } from "./support.ts";

const PATCH = "diff --git a/a.txt b/a.txt\n--- a/a.txt\n+++ b/a.txt\n@@ -1 +1 @@\n-old\r\n+new\n";
const TESTS = { status: "passed", command: ["npm", "test"], exit_code: 0, output: "ok" };

async function finish({ hub, delegate }, event, result, options) {
  const { task_id: id, conductor_task_id: hubId } = (await delegate()).body;
  const manifest = { summary: "Done", branch: null, error: null, tests: TESTS };
  hub.jobs.get(hubId).manifest = { ...manifest, result };
  hub.emit(event, { task_id: hubId, manifest }, options);
  return id;
}

async function readArtifacts(server, id) {
  const { artifacts } = (await server.rpc("GetTask", { id })).body.result;
  return Object.fromEntries(
    artifacts.map(({ name, parts: [part] }) => [name, part.text ?? part.data]),
  );
}

Deno.test("the patch and the test results are artifacts, also of a job that failed", async () => {
  await using setup = await withHub();
  for (const state of ["completed", "failed"]) {
    const id = await finish(setup, `task.${state}`, { patch: PATCH, patch_truncated: false });
    const { artifacts } = await taskIn(setup.server, id, state);
    assertEquals(artifacts.filter(({ content }) => content === PATCH).length, 1);
    assertEquals(await readArtifacts(setup.server, id), {
      result: "Done",
      patch: PATCH,
      tests: TESTS,
    });
  }
});

Deno.test("a patch that the hub did not keep is said to be missing", async () => {
  await using setup = await withHub();
  const id = await finish(setup, "task.completed", { patch: null, patch_truncated: true });
  assertEquals(
    (await taskIn(setup.server, id, "completed")).metadata.conductor.patch_truncated,
    true,
  );
  assertStringIncludes((await readArtifacts(setup.server, id)).result, "too large");
});

Deno.test("a task waits for a patch that cannot be fetched, but not for ever", async () => {
  await using setup = await withHub();
  const { hub, server, clock } = setup;
  const refuse = () => new Response(null, { status: 502 });
  hub.overrides = { "GET /v1/tasks/job-1": refuse, "GET /v1/tasks/job-2": refuse };
  const ids = [];
  for (const _ of [1, 2]) {
    ids.push(await finish(setup, "task.completed", { patch: PATCH }));
    await taskIn(server, ids.at(-1), "working");
  }
  delete hub.overrides["GET /v1/tasks/job-1"];
  const artifacts = [];
  for (const id of ids) {
    await until(async () => {
      clock.advance(10_000);
      return (await server.get(`/api/a2a/tasks/${id}`)).body.task.state === "completed";
    });
    artifacts.push(Object.keys(await readArtifacts(server, id)));
  }
  assertEquals(artifacts, [["result", "patch", "tests"], ["result", "tests"]]);
});

Deno.test("the hub's 413 and 429 reach the caller as such, in every dialect", async () => {
  await using setup = await withHub();
  const { hub, server, delegate } = setup;
  const metadata = { ...job().metadata, skill: "conductor" };
  for (const [status, words] of [[413, "too large"], [429, "HTTP 429"]]) {
    hub.overrides["POST /v1/tasks"] = () => new Response("no", { status });
    const replies = [
      await delegate(),
      await server.rpc("message/send", job({ skill: "conductor" })),
      await server.rpc("message/send", {
        message: {
          kind: "message",
          messageId: "a",
          role: "user",
          parts: [{ kind: "text", text: "x" }],
        },
        metadata,
      }),
      await server.rpc("SendMessage", {
        message: { messageId: "b", role: "ROLE_USER", parts: [{ text: "x" }] },
        metadata,
      }),
    ];
    for (const reply of replies) {
      assertEquals(reply.status, status);
      assertStringIncludes(JSON.stringify(reply.body), words);
    }
  }
});
