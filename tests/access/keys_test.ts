import { assert, assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { openRequest } from "../limits/socket.ts";
import { ManualClock } from "../support/clock.ts";
import { testOnEachEngine, testOnPostgres } from "../support/postgres.ts";
import { startProvider } from "../support/provider.ts";
import { startServer } from "../support/server.ts";
import { until } from "../support/until.ts";
import {
  agentStatus,
  bearer,
  logIn,
  makeKey,
  makeToken,
  manageStatus,
  PASSWORD,
  startWithKey,
} from "./support.ts";

testOnEachEngine("a key is shown once, and can be changed and revoked", async (place) => {
  await using server = await startWithKey(place);
  const terms = {
    allowedTargets: ["auto"],
    budget: { usd: 5, period: "day" },
    requestsPerMinute: 90,
    tokensPerMinute: 9_000,
    defaultModel: "auto",
    expiresAt: "2099-01-01T00:00:00.000Z",
  };
  const { key, ...listed } = await makeKey(server, { name: " <b>bot</b> ", ...terms });
  const { id, createdAt } = listed;
  const hint = key.slice(-4);
  assertEquals(listed, { id, createdAt, hint, name: "<b>bot</b>", scopes: [], ...terms });
  assertEquals((await server.get("/api/keys")).body, { keys: [listed] });
  assertEquals(await manageStatus(server, bearer(key)), 403);

  const path = `/api/keys/${id}`;
  const patches = [{ scopes: ["manage"] }, { budget: null }];
  await Promise.all(patches.map((patch) => server.request("PATCH", path, patch)));
  const changed = Object.assign({ ...listed }, ...patches);
  assertEquals((await server.as(key).get("/api/keys")).body, { keys: [changed] });

  assertEquals((await server.request("DELETE", path)).status, 200);
  assertEquals(await agentStatus(server, bearer(key)), 401);
  assertEquals((await server.request("DELETE", path)).status, 404);
  assertEquals((await server.request("PATCH", path, {})).status, 404);
  assertEquals((await server.get("/api/keys")).body, { keys: [] });
  assertEquals((await server.get("/api/keys?revoked=true")).body, { keys: [changed] });
});

Deno.test("a token can be changed and revoked, and only as a token", async () => {
  await using server = await startWithKey();
  const { id, token } = await makeToken(server, "read");
  assertMatch(token, /^oma_/);
  const write = async () => (await server.as(token).request("PATCH", "/api/settings", {})).status;
  assertEquals(await write(), 403);
  await server.request("PATCH", `/api/tokens/${id}`, { scope: "write" });
  assertEquals(await write(), 200);
  assertEquals((await server.get("/api/tokens")).body.tokens.map(({ scope }) => scope), ["write"]);
  for (const path of [`/api/keys/${id}`, "/api/keys/operator", "/api/tokens/*", "/api/keys/%00"]) {
    assertEquals((await server.request("DELETE", path)).status, 404, path);
  }
  await server.request("DELETE", `/api/tokens/${id}`);
  assertEquals(await write(), 401);
});

Deno.test("a limit that is mistyped or unclear is refused, never dropped", async () => {
  await using server = await startWithKey();
  const faulty = [
    [{ name: " " }, "name"],
    [{ name: "a\nb" }, "name"],
    [{ budgets: { usd: 1, period: "day" } }, "budgets"],
    [{ budget: { usd: -1, period: "day" } }, "budget.usd"],
    [{ budget: { usd: 1, period: "week" } }, "budget.period"],
    [{ allowedTargets: [] }, "allowedTargets"],
    [{ scopes: ["admin"] }, "scopes"],
    [{ requestsPerMinute: 0 }, "requestsPerMinute"],
  ];
  for (const [terms, field] of faulty) {
    const { status, body } = await server.post("/api/keys", { name: "k", ...terms });
    assertEquals(status, 400);
    assertStringIncludes(body.error, field);
  }
});

Deno.test("a key's targets and budget bind its tasks, from the next request", async () => {
  await using provider = await startProvider();
  const entry = provider.entry({ price: { input: 1, output: 1 } });
  await using server = await startWithKey({ config: { providers: { a: entry, b: entry } } });
  const { id, key } = await makeKey(server, { allowedTargets: ["b"] });
  const client = server.as(key);
  assertStringIncludes((await client.send("Hi")).body.result.metadata.routing_explanation, '"b"');
  assert((await client.send("Hi", { model: "a/m" })).body.error);
  await server.request("PATCH", `/api/keys/${id}`, { budget: { usd: 0, period: "day" } });
  assert((await client.send("Hi")).body.error);
  assertEquals(provider.calls.length, 1);
});

Deno.test("a key revoked while its body arrives creates nothing", async () => {
  await using server = await startWithKey();
  const { id, key } = await makeKey(server, { scopes: ["manage"] });
  const body = '{"name":"heir"}';
  using slow = await openRequest(server, "/api/keys", {
    ...bearer(key),
    "content-length": body.length,
    expect: "100-continue",
  });
  await slow.admitted();
  await server.request("DELETE", `/api/keys/${id}`);
  await slow.write(body);
  assertEquals((await slow.reply()).status, 401);
  assertEquals((await server.get("/api/keys")).body, { keys: [] });
});

testOnEachEngine("settings start safe, change at once and outlast a restart", async (place) => {
  await using first = await startServer({ ...place, enable: undefined });
  assertEquals((await first.get("/api/settings")).body, { a2aEnabled: false, requireLogin: true });
  assertEquals(await agentStatus(first), 503);
  const patch = (body) => first.request("PATCH", "/api/settings", body);
  await Promise.all([patch({ a2aEnabled: true }), patch({ requireLogin: false })]);
  assertEquals(await agentStatus(first), 404);
  assertEquals((await patch({ a2aEnabled: "false" })).status, 400);
  assertEquals((await patch({ a2aenabled: false })).status, 400);
  await first.close();
  await using second = await startServer({ ...place, enable: undefined });
  assertEquals((await second.get("/api/settings")).body, { a2aEnabled: true, requireLogin: false });
});

testOnPostgres("keys, logins, settings and the set-up token reach other nodes", async ({ url }) => {
  // With the clock stopped, only a broadcast can carry a change.
  const start = () => startServer({ env: { DATABASE_URL: url }, clock: new ManualClock() });
  await using a = await start();
  await using b = await start();
  const becomes = (status, probe) => until(async () => await probe() === status);

  const [setupA, setupB] = [a.access.setupToken, b.access.setupToken];
  assertEquals((await b.as(setupA).post("/api/auth/password", { password: PASSWORD })).status, 200);
  await becomes(401, () => manageStatus(a, bearer(setupB)));
  await until(() => a.access.setupToken === undefined);

  const headers = await logIn(a);
  await becomes(200, () => manageStatus(b, headers));
  const { id, key } = (await a.post("/api/keys", { name: "k" }, { headers })).body;
  await until(() => b.access.agentNeedsKey);
  assertEquals(await agentStatus(b, bearer(key)), 404);
  await b.request("PATCH", "/api/settings", { a2aEnabled: false }, { headers });
  await becomes(503, () => agentStatus(a, bearer(key)));
  await b.request("DELETE", `/api/keys/${id}`, undefined, { headers });
  await becomes(401, () => agentStatus(a, bearer(key)));
  await b.post("/api/auth/logout", undefined, { headers });
  await becomes(401, () => manageStatus(a, headers));
});
