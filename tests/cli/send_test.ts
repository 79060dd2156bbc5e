import { assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { command } from "../support/process.ts";
import { startProvider } from "../support/provider.ts";
import { PRICE, startRouted } from "../support/routed.ts";
import { startServer } from "../support/server.ts";
import { until } from "../support/until.ts";
import { cliFor, launch } from "./run.ts";

const cancelled = (server) =>
  until(async () => (await server.get("/api/a2a/tasks?state=cancelled")).body.total === 1);

Deno.test("send joins words and a pipe, and keeps the answer apart from its cost", async () => {
  await using server = await startRouted({ chunks: ["Red ", "\u001b[31m\u009b", "alert"] });
  const args = ["send", "--model", "a/m", "--max-tokens=50", "--system", "Be brief", "Read", "it"];
  const { code, out, err } = await cliFor(server)(args, { input: "\ufeff  café\n" });
  assertEquals({ code, out, err }, {
    code: 0,
    out: "Red \\u001b[31m\\u009balert\n",
    err: "[a/m, 15 tokens, cost $0.00002]\n",
  });
  const { messages, max_tokens } = server.provider.calls[0].body;
  assertEquals(messages.map(({ content }) => content), ["Be brief", "Read it\n\n  café\n"]);
  assertEquals(max_tokens, 50);
});

Deno.test("a cut answer fails when streamed, and fails over with --json", async () => {
  await using a = await startProvider({ chunks: ["Half"], cut: true });
  await using b = await startProvider({ text: "Whole\u009b" });
  await using server = await startServer({
    config: {
      providers: { a: a.entry({ price: PRICE }), b: b.entry({ price: PRICE }) },
      combos: { both: { targets: ["a/m", "b/m"] } },
    },
  });
  a.queue({ chunks: ["Half"], hold: "mid-stream", cut: true });
  const { seen, done } = launch(["send", "--url", server.url, "--combo", "both", "Hi"]);
  await until(() => seen.out === "Half");
  a.release();
  const streamed = await done;
  assertEquals([streamed.code, streamed.out], [1, "Half\n"]);
  assertStringIncludes(streamed.err, "is not whole");
  const whole = await cliFor(server)("send --combo both --json Hi");
  assertEquals([whole.code, JSON.parse(whole.out).text, whole.err], [0, "Whole\u009b", ""]);
});

Deno.test("a budget of 0 is sent, and its refusal is a failure", async () => {
  await using server = await startRouted();
  const { code, out } = await cliFor(server)("send --budget 0 --json Hi");
  assertEquals([code, JSON.parse(out).metadata.policy_verdict.allowed], [1, false]);
  assertEquals(server.provider.calls, []);
});

Deno.test("a reporting skill needs no prompt, and prints only its text", async () => {
  await using server = await startRouted();
  const { code, out, err } = await cliFor(server)("send --skill health-report");
  assertEquals([code, err], [0, ""]);
  assertMatch(out, /^# Health report\n[^{]+$/);
});

Deno.test("text shows as it comes, and Ctrl-C cancels the task", async () => {
  await using server = await startRouted({ chunks: ["So far", "more"], hold: "mid-stream" });
  const { child, seen, done } = launch(["send", "--url", `${server.url}/`, "Hi"]);
  await until(() => seen.out === "So far");
  child.kill("SIGINT");
  assertEquals(await done, { code: 130, out: "So far\n", err: "Cancelled.\n" });
  await until(() => server.provider.calls[0].closed);
  await cancelled(server);
});

Deno.test("a closed pipe is no error, and cancels the task", async () => {
  await using server = await startRouted({ chunks: ["So far", "more"], hold: "mid-stream" });
  const child = command(["send", "--url", server.url, "Hi"], { stdin: "null" }).spawn();
  await child.stdout.cancel();
  assertEquals([await new Response(child.stderr).text(), (await child.status).code], ["", 0]);
  await cancelled(server);
});
