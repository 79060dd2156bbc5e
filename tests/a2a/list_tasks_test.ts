import { assertEquals } from "@std/assert";
import { ManualClock } from "../support/clock.ts";
import { testOnEachEngine } from "../support/postgres.ts";
import { startServer } from "../support/server.ts";
import { answerOf, interview, newKey, OPERATOR, speak, V1, withSkill } from "./support.ts";

testOnEachEngine("ListTasks", async ({ dataDir, env }, t) => {
  const clock = new ManualClock();
  await using server = await startServer({
    ...withSkill(interview),
    dataDir,
    clock,
    env: { ...env, ...OPERATOR },
  });
  const owner = speak(V1, await newKey(server, "owner"));
  const ids = [];
  for (const contextId of ["a", "a", "b", "b", "b"]) {
    ids.push((await owner.send("Hi", { contextId })).id);
  }
  clock.advance(10);
  const done = await owner.send("Teal", { taskId: ids[1] });
  const list = (params) => owner.call("list", params);
  const idsOf = async (params) => (await list(params)).tasks.map(({ id }) => ids.indexOf(id));

  await t.step("has the newest status first, and artifacts only on request", async () => {
    assertEquals(await idsOf({}), [1, 4, 3, 2, 0]);
    const { tasks, ...paging } = await list({ historyLength: 0 });
    assertEquals(paging, { nextPageToken: "", pageSize: 50, totalSize: 5 });
    assertEquals(Object.keys(tasks[0]), ["id", "contextId", "status", "metadata"]);
    assertEquals(answerOf((await list({ includeArtifacts: true })).tasks[0]), answerOf(done));
  });

  await t.step("filters, and shows another key nothing", async () => {
    assertEquals(await idsOf({ context_id: "a", status: "TASK_STATE_UNSPECIFIED" }), [1, 0]);
    assertEquals(await idsOf({ status: "TASK_STATE_COMPLETED" }), [1]);
    assertEquals(await idsOf({ status: "TASK_STATE_AUTH_REQUIRED" }), []);
    assertEquals(await idsOf({ statusTimestampAfter: done.status.timestamp }), [1]);
    assertEquals((await speak(V1, await newKey(server, "stranger")).call("list", {})).totalSize, 0);
  });

  await t.step("refuses bad values", async () => {
    for (
      const params of [{ pageSize: 0 }, { pageSize: 101 }, { pageToken: "x" }, { status: "done" }, {
        statusTimestampAfter: "today",
      }]
    ) {
      assertEquals((await owner.refusal("list", params)).code, -32602);
    }
  });

  await t.step("keeps its place when the last task of a page changes", async () => {
    const { nextPageToken: pageToken, totalSize } = await list({ pageSize: 2 });
    clock.advance(10);
    await owner.call("cancel", { id: ids[4] });
    assertEquals([totalSize, await idsOf({ pageSize: 3, pageToken })], [5, [3, 2, 0]]);
    assertEquals((await list({ pageSize: 3, pageToken })).nextPageToken, "");
  });
});
