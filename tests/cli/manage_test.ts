import { assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { startRouted } from "../support/routed.ts";
import { ask, startServer } from "../support/server.ts";
import { cliFor, run } from "./run.ts";

Deno.test("the reports show what happened, and health exits with 4 when degraded", async () => {
  await using server = await startRouted();
  await server.send("Hi");
  server.provider.set({ status: 429, headers: { "retry-after": "600" } });
  await server.send("Again");
  const [providers, health, quota, usage] = await Promise.all(
    ["providers", "health", "quota --json", "usage --range 1D"].map((line) => cliFor(server)(line)),
  );
  assertMatch(providers.out, /^PROVIDER +HEALTH +AVAILABLE.*\na +\w+ +no +1 +2 /);
  assertMatch(health.out, /^Status: degraded\. 0 of 1 provider [^]*\na +(cooldown|lockout) /);
  assertEquals(JSON.parse(quota.out).quotas.map(({ usable }) => usable), [false]);
  assertMatch(usage.out, /\na\/m +2 +1 +15 +\$0\.00002\n/);
  const csv = await cliFor(server)("usage export --from 2020-01-01");
  assertEquals(csv.err, "");
  assertMatch(csv.out, /^day,key_id,.*\r\n.*,a,m,2,1,1,.*,0\.000020000000,/);
  assertEquals((await cliFor(server)("usage export --to 2020-01-01")).out.split("\n").length, 2);
  assertEquals([providers, health, quota, usage].map(({ code }) => code), [0, 4, 0, 0]);
});

Deno.test("tasks are listed, cancelled and read, with their text defused", async () => {
  await using server = await startRouted({ hold: "headers" });
  const cli = cliFor(server);
  const frames = await server.stream("message/stream", ask("One\ntwo\u001b]0;title\u0007"));
  const { id } = (await frames.next()).value.params.task;
  const listed = await cli("tasks --state working");
  assertMatch(listed.out, new RegExp(`\n${id} +working +smart-routing `));
  assertStringIncludes(listed.out, "One two\\u001b]0;title\\u0007\n");
  assertEquals((await cli(`tasks cancel ${id}`)).out, `Task ${id} is cancelled.\n`);
  await Array.fromAsync(frames);
  assertMatch((await cli(`tasks get ${id}`)).out, /\nState +cancelled\n/);
});

Deno.test("the set-up token makes the first keys, and then a key is needed", async () => {
  await using server = await startServer();
  const cli = cliFor(server);
  const plain = await cli(
    "keys create bot --budget $5 --period Day --allow auto,auto/cheap --json",
  );
  const { id, key, budget, allowedTargets } = JSON.parse(plain.out);
  assertEquals([budget, allowedTargets], [{ usd: 5, period: "day" }, ["auto", "auto/cheap"]]);
  const admin = (await cli("keys create admin --manage")).out;
  const asAdmin = cliFor(server, { OMNIROUTE_API_KEY: admin });
  const [keyless, listed] = await Promise.all([cli("keys list"), asAdmin("keys")]);
  assertEquals([keyless.code, keyless.out], [1, ""]);
  assertMatch(keyless.err, /^Unauthorized.*\n.*OMNIROUTE_CLIENT_KEY/);
  assertMatch(listed.out, new RegExp(`${id} +bot +…${key.slice(-4)} +no +\\$5\\.00 a day`));
  assertEquals((await asAdmin(`keys revoke ${id}`)).code, 0);
  assertEquals((await server.as(key).send("Hi")).status, 401);
});

Deno.test("keys update changes only what it is given, and keys rotate prints the secret", async () => {
  await using server = await startServer({ env: { OMNIROUTE_API_KEY: "the-operator-key" } });
  const cli = cliFor(server, {
    OMNIROUTE_CLIENT_KEY: "the-operator-key",
    OMNIROUTE_API_KEY: "old",
  });
  const terms = { name: "bot", budget: { usd: 5, period: "day" }, requestsPerMinute: 9 };
  const { key, ...made } = (await server.post("/api/keys", terms)).body;
  const update = `keys update ${made.id}`;
  const changes = "--budget 7 --tpm 500 --default-model auto --expires 2099-01-01 --clear rpm";
  assertEquals(JSON.parse((await cli(`${update} ${changes} --json`)).out), {
    ...made,
    budget: { usd: 7, period: "day" },
    requestsPerMinute: null,
    tokensPerMinute: 500,
    defaultModel: "auto",
    expiresAt: "2099-01-01T00:00:00.000Z",
  });
  const [nothing, both, rotated] = await Promise.all(
    [update, `${update} --rpm 1 --clear rpm`, "keys rotate bot"].map((line) => cli(line)),
  );
  assertEquals([nothing.code, both.code], [2, 2]);
  const status = async (secret) => (await server.as(secret).get("/api/usage")).status;
  assertEquals([await status(key), await status(rotated.out.trim())], [401, 200]);

  await server.post("/api/keys", { name: "bot" });
  assertStringIncludes((await cli("keys revoke bot")).err, "Several keys have the name");
  assertEquals(await status(rotated.out.trim()), 200);
});

Deno.test("a proxy sees no call to loopback, and no set-up token for another host", async () => {
  await using server = await startServer();
  const seen = [];
  await using proxy = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, (request) => {
    seen.push([new URL(request.url).host, request.headers.get("authorization")]);
    return Response.json({ error: "Unauthorized" }, { status: 401 });
  });
  const cli = cliFor(server, { HTTP_PROXY: `http://127.0.0.1:${proxy.addr.port}` });
  const runs = await Promise.all([cli("keys create k"), cli("keys --url http://agent.invalid")]);
  assertEquals(runs.map(({ code }) => code), [0, 1]);
  assertEquals(seen, [["agent.invalid", null]]);
});

Deno.test("a server that is off, or down, is named as such", async () => {
  await using server = await startServer();
  const cli = (...args) => run(args, { env: { PORT: new URL(server.url).port } });
  assertEquals((await cli("disable")).out, "A2A is off.\n");
  const off = await cli("send", "Hi");
  assertEquals([off.code, off.out], [1, ""]);
  assertStringIncludes(off.err, "`omniroute-a2a enable`");
  assertEquals(JSON.parse((await cli("enable", "--json")).out).a2aEnabled, true);

  // It holds its port, so that nothing else can answer there, and hangs up on every caller.
  using dead = Deno.listen({ hostname: "127.0.0.1", port: 0 });
  const down = cli("health", "--url", `http://127.0.0.1:${dead.addr.port}`);
  (await dead.accept()).close();
  assertEquals((await down).code, 3);
  assertMatch((await down).err, /^Cannot reach the server at http:\/\/127\.0\.0\.1:\d+: /);
});

Deno.test("another program's page is not taken for the server's reply", async () => {
  const listening = { hostname: "127.0.0.1", port: 0, onListen() {} };
  await using other = Deno.serve(listening, () => new Response("Welcome"));
  const { code, out, err } = await run(["enable"], { env: { PORT: String(other.addr.port) } });
  assertEquals([code, out], [3, ""]);
  assertStringIncludes(err, "some other program answers there");
});
