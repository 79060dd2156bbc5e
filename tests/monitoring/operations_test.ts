import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import { startProcess } from "../support/process.ts";
import { startProvider } from "../support/provider.ts";
import { PRICE, startRouted } from "../support/routed.ts";
import { until } from "../support/until.ts";

Deno.test("metrics count tasks, attempts, spend and errors, under bounded labels", async () => {
  await using server = await startRouted();
  await server.send("hi");
  await server.send("hi", {}, "made-up-skill");
  const { body } = await server.get("/metrics");
  for (
    const line of [
      'omniroute_task_duration_seconds_count{skill="smart-routing",state="completed"} 1',
      'omniroute_attempt_duration_seconds_bucket{le="+Inf",provider="a",model="m",outcome="success"} 1',
      'omniroute_cost_usd_total{provider="a",model="m"} 0.00002',
      'omniroute_tokens_total{provider="a",kind="output"} 5',
      'omniroute_errors_total{kind="unknown-skill"} 1',
      "omniroute_running_tasks 0",
    ]
  ) assertStringIncludes(body, `${line}\n`);
  assert(!body.includes("made-up-skill"));
});

Deno.test("logs name the task and never hold the prompt, even when a provider quotes it", async () => {
  const config = { log: { level: "debug" } };
  await using server = await startRouted({ text: "private answer" }, { config });
  server.provider.queue({ status: 400, message: "cannot read: private prompt" });
  const failed = (await server.send("private prompt")).body.error.data.task.id;
  const completed = (await server.send("private prompt")).body.result.task.id;
  const entries = server.logs.map((line) => JSON.parse(line)).filter(({ message }) =>
    message.startsWith("task ")
  );
  assertEquals(
    entries.map(({ message, taskId }) => [message, taskId]),
    [["task failed", failed], ["task completed", completed]],
  );
  const { taskId, target, status } = JSON.parse(
    server.logs.find((line) => line.includes("call failed")),
  );
  assertEquals([taskId, target, status], [failed, "a/m", 400]);
  assert(!server.logs.join().includes("private"));
});

Deno.test("the config reloads by route and by SIGHUP, and a faulty one changes nothing", async () => {
  await using provider = await startProvider();
  const configOf = (name) =>
    JSON.stringify({ providers: { [name]: provider.entry({ price: PRICE }) } });
  await using server = await startProcess();
  const answeredBy = async () =>
    (await server.send("hi")).body.result?.metadata.resilience_trace[0].provider;

  await Deno.writeTextFile(server.configFile, configOf("first"));
  assertEquals((await server.post("/api/config/reload")).body.providers, ["first"]);
  await Deno.writeTextFile(server.configFile, "provders: {}");
  const { status, body } = await server.post("/api/config/reload");
  assertEquals([status, await answeredBy()], [400, "first"]);
  assertStringIncludes(body.error, "provders");
  await Deno.writeTextFile(server.configFile, configOf("second"));
  server.signal("SIGHUP");
  await until(async () => await answeredBy() === "second");
});

Deno.test("SIGTERM stops new work, lets a running task finish, and fails the rest", async () => {
  await using provider = await startProvider({ hold: "headers" });
  const config = { providers: { a: provider.entry({ price: PRICE }) } };
  await using server = await startProcess({ config });
  assertEquals((await server.get("/readyz")).status, 200);
  const quick = server.send("quick");
  const call = await provider.nextCall();
  const slow = server.send("slow");
  await provider.nextCall();

  server.signal("SIGTERM");
  await until(async () => (await server.get("/readyz")).status === 503);
  assertEquals((await server.get("/healthz")).status, 200);
  const refused = await server.send("late");
  assertEquals([refused.status, refused.headers.get("retry-after")], [503, "1"]);
  call.release();
  assertEquals((await quick).body.result.task.state, "completed");
  assertEquals((await server.kill("SIGTERM")).code, 0);
  const { message, data } = (await slow).body.error;
  assertStringIncludes(message, "shut down");

  await using restarted = await startProcess({ config, dataDir: server.dataDir });
  const { task } = (await restarted.get(`/api/a2a/tasks/${data.task.id}`)).body;
  assertEquals([task.state, task.events.at(-1).message], ["failed", message]);
});

Deno.test("a task that outlasts the grace period is failed", async () => {
  await using server = await startRouted({ hold: "headers" }, {
    config: { tasks: { shutdownGraceSeconds: 0.01 } },
  });
  const sent = server.send("hi");
  await server.provider.nextCall();
  await server.shutDown();
  assertStringIncludes((await sent).body.error.message, "shut down");
});
