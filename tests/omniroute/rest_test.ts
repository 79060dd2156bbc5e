import { assertEquals } from "@std/assert";
import { startRouted } from "../support/routed.ts";

Deno.test("tasks are listed newest first, filtered and paged", async () => {
  await using server = await startRouted();
  for (const prompt of ["1", "2", "3"]) await server.send(prompt);
  await server.send("4", { budget: 0 });
  await server.send("5", {}, "health-report");
  const list = async (query) => {
    const { tasks, ...page } = (await server.get(`/api/a2a/tasks?${query}`)).body;
    return { prompts: tasks.map(({ input }) => input.messages[0].content).join(""), ...page };
  };
  assertEquals(await list("state=&limit="), { prompts: "54321", total: 5, limit: 50, offset: 0 });
  assertEquals(await list("limit=2&offset=1"), { prompts: "43", total: 5, limit: 2, offset: 1 });
  assertEquals(await list("limit=0&offset=-1"), { prompts: "5", total: 5, limit: 1, offset: 0 });
  assertEquals((await list("limit=999")).limit, 200);
  assertEquals((await list("state=Failed")).prompts, "4");
  assertEquals((await list("state=completed&skill=smart-routing")).prompts, "321");
  for (const query of ["state=asleep", "limit=many"]) {
    const { status, body } = await server.get(`/api/a2a/tasks?${query}`);
    assertEquals([status, body.error.split(":")[0]], [400, query.split("=")[0]]);
  }
});

Deno.test("the task routes answer 404 for an unknown task and 400 for a finished one", async () => {
  await using server = await startRouted();
  const { id } = (await server.send("hi")).body.result.task;
  assertEquals((await server.get("/api/a2a/tasks/missing")).body, { error: "Task not found" });
  assertEquals((await server.post("/api/a2a/tasks/missing/cancel")).status, 404);
  assertEquals((await server.post(`/api/a2a/tasks/${id}/cancel`)).status, 400);
});
