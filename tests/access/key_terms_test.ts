import { assertEquals, assertMatch, assertNotEquals, assertRejects } from "@std/assert";
import { HOUR, SetupError } from "../../src/core/mod.ts";
import { openRequest } from "../limits/socket.ts";
import { ManualClock } from "../support/clock.ts";
import { testOnEachEngine } from "../support/postgres.ts";
import { startProvider } from "../support/provider.ts";
import { ask, startServer } from "../support/server.ts";
import {
  agentStatus,
  bearer,
  cookieFrom,
  logIn,
  makeKey,
  makeToken,
  manageStatus,
  PASSWORD,
  startWithKey,
  tryLogin,
} from "./support.ts";

const statusFor = async (server, headers) =>
  (await server.as().get("/api/auth/status", { headers })).body;

Deno.test("a key stops at expiresAt, says so, and can be given longer", async () => {
  const clock = new ManualClock(Date.parse("2027-03-10T12:00:00Z"));
  await using server = await startWithKey({ clock });
  const { id, key, expiresAt } = await makeKey(server, { expiresAt: "2027-03-10T15:00:00+02:00" });
  assertEquals(expiresAt, "2027-03-10T13:00:00.000Z");
  clock.advance(HOUR - 1);
  assertEquals(await agentStatus(server, bearer(key)), 404);
  clock.advance(1);
  const { status, body } = await server.as(key).send("Hi");
  assertEquals(status, 401);
  assertMatch(body.error.message, /expired/);
  assertEquals((await statusFor(server, bearer(key))).refusal, "expired");
  await server.request("PATCH", `/api/keys/${id}`, { expiresAt: "2027-03-11" });
  assertEquals(await agentStatus(server, bearer(key)), 404);
  for (const expiresAt of ["2027-03-09", "tomorrow", "2027-03-12T10:00:00"]) {
    assertMatch(
      (await server.post("/api/keys", { name: "k", expiresAt })).body.error,
      /^expiresAt/,
    );
  }
});

testOnEachEngine(
  "rotation changes the secret, and keeps budget, spend and tasks",
  async (place) => {
    await using provider = await startProvider();
    const config = { providers: { a: provider.entry({ price: { input: 1, output: 1 } }) } };
    await using server = await startWithKey({ ...place, config });
    const { key: old, ...before } = await makeKey(server, { budget: { usd: 5, period: "day" } });
    const { task } = (await server.as(old).send("Hi")).body.result;
    const usage = async (key) => (await server.as(key).get("/api/usage/attempts")).body.attempts;
    const spent = await usage(old);
    assertEquals(spent.length, 1);

    const { key, ...after } = (await server.post(`/api/keys/${before.id}/rotate`)).body;
    assertNotEquals(key, old);
    assertEquals(after, { ...before, hint: key.slice(-4) });
    assertEquals((await server.get("/api/keys")).body.keys, [after]);
    assertEquals((await server.get("/api/keys?revoked=true")).body.keys, []);
    assertEquals(await agentStatus(server, bearer(old)), 401);
    assertEquals((await server.as(key).rpc("tasks/get", { taskId: task.id })).status, 200);
    assertEquals(await usage(key), spent);
  },
);

testOnEachEngine("nothing that the server issued can become the operator's key", async (place) => {
  await using server = await startWithKey(place);
  const [live, revoked, rotated] = await Promise.all([1, 2, 3].map(() => makeKey(server)));
  const { token } = await makeToken(server, "read");
  await server.request("DELETE", `/api/keys/${revoked.id}`);
  await server.post(`/api/keys/${rotated.id}/rotate`);
  await server.close();
  for (const secret of [live.key, revoked.key, rotated.key, token]) {
    const start = () => startServer({ ...place, env: { ...place.env, OMNIROUTE_API_KEY: secret } });
    await assertRejects(start, SetupError, "OMNIROUTE_CLIENT_KEY");
  }
});

Deno.test("a request whose credential ends while its body arrives does nothing", async () => {
  await using provider = await startProvider();
  await using server = await startWithKey({ config: { providers: { a: provider.entry() } } });
  const bodies = {
    "/a2a": { jsonrpc: "2.0", id: 1, method: "message/send", params: ask("Hi") },
    "/v1/responses": { model: "a/m", input: "Hi" },
    "/api/providers/a/test": {},
  };
  const patch = (terms) => (path) => server.request("PATCH", path, terms);
  const cases = [
    ["/a2a", "key", (path) => server.post(`${path}/rotate`), 401],
    ["/v1/responses", "key", patch({ expiresAt: "2020-01-01" }), 401],
    ["/api/providers/a/test", "key", patch({ scopes: [] }), 403],
    ["/api/providers/a/test", "token", patch({ scope: "read" }), 403],
    ["/a2a", "key", patch({ name: "renamed" }), 200],
  ];
  for (const [path, kind, change, status] of cases) {
    const made = kind === "key"
      ? await makeKey(server, { scopes: ["manage"] })
      : await makeToken(server, "write");
    const text = JSON.stringify(bodies[path]);
    const headers = {
      ...bearer(made[kind]),
      expect: "100-continue",
      "content-length": text.length,
    };
    using request = await openRequest(server, path, headers);
    await request.admitted();
    await change(`/api/${kind}s/${made.id}`);
    await request.write(text);
    assertEquals((await request.reply()).status, status, path);
  }
  assertEquals(provider.calls.length, 1);
});

Deno.test("a login made from a token or key ends with it", async () => {
  await using server = await startWithKey();
  const setPassword = async (headers, currentPassword) =>
    cookieFrom(
      await server.as().post("/api/auth/password", { password: PASSWORD, currentPassword }, {
        headers,
      }),
    );
  const endings = [
    ["token", (id) => server.request("DELETE", `/api/tokens/${id}`)],
    ["token", (id) => server.request("PATCH", `/api/tokens/${id}`, { scope: "read" })],
    ["key", (id) => server.post(`/api/keys/${id}/rotate`)],
    ["key", (id) => server.request("PATCH", `/api/keys/${id}`, { scopes: [] })],
    ["key", (id) => server.request("PATCH", `/api/keys/${id}`, { expiresAt: "2020-01-01" })],
  ];
  for (const [kind, end] of endings) {
    const made = kind === "key"
      ? await makeKey(server, { scopes: ["manage"] })
      : await makeToken(server, "write");
    // Changing the password again must not shake off where the login came from.
    const cookie = await setPassword(await setPassword(bearer(made[kind])), PASSWORD);
    assertEquals(await manageStatus(server, cookie), 200);
    await end(made.id);
    assertEquals(await manageStatus(server, cookie), 401);
    assertEquals((await statusFor(server, cookie)).refusal, "revoked");
  }
});

Deno.test("the status gives the scope, and why a credential is refused", async () => {
  const clock = new ManualClock();
  await using server = await startServer({ clock, config: { access: { sessionHours: 1 } } });
  const proxied = { "x-forwarded-for": "203.0.113.7" };
  assertEquals((await statusFor(server)).agentNeedsKey, false);
  assertEquals((await statusFor(server, proxied)).agentNeedsKey, true);

  const setup = server.access.setupToken;
  const admin = server.as((await makeKey(server.as(setup), { scopes: ["manage"] })).key);
  const { token } = await makeToken(admin, "read");
  await admin.post("/api/auth/password", { password: PASSWORD });
  const cookie = await logIn(server);
  const standing = async (headers) => {
    const { scope, refusal, needsCurrentPassword } = await statusFor(server, headers);
    return [scope, refusal, needsCurrentPassword];
  };
  assertEquals(await standing(bearer(token)), ["read", null, false]);
  assertEquals(await standing(cookie), ["write", null, true]);
  assertEquals(await standing(bearer(setup)), [null, "setup-used", false]);
  assertEquals(await standing(bearer("typo")), [null, "unknown", false]);
  assertEquals(await standing({}), [null, null, false]);
  clock.advance(HOUR);
  assertEquals(await standing(cookie), [null, "expired", false]);

  const wrong = { password: "another phrase", currentPassword: "wrong" };
  assertMatch((await admin.post("/api/auth/password", wrong)).body.error, /^currentPassword/);
  for (let n = 0; n < 4; n++) await tryLogin(server, "guess");
  assertMatch((await tryLogin(server, PASSWORD)).body.error, /Try again in 60 s/);
});

Deno.test("two servers on one host each keep their login", async () => {
  const start = () => startServer({ env: { INITIAL_PASSWORD: PASSWORD } });
  await using a = await start();
  await using b = await start();
  const jar = new Map();
  for (const server of [a, b]) jar.set(...(await logIn(server)).cookie.split("="));
  const cookie = [...jar].map((pair) => pair.join("=")).join("; ");
  for (const server of [a, b]) assertEquals(await manageStatus(server, { cookie }), 200);
});

Deno.test("changes to keys and settings are logged with who made them", async () => {
  await using server = await startWithKey();
  const admin = await makeKey(server, { name: "admin", scopes: ["manage"] });
  const client = server.as(admin.key);
  const { id } = await makeKey(client);
  await client.request("PATCH", `/api/keys/${id}`, { requestsPerMinute: 5 });
  await client.post(`/api/keys/${id}/rotate`);
  await client.request("DELETE", `/api/keys/${id}`);
  await client.request("PATCH", "/api/settings", { a2aEnabled: false });
  const lines = server.logs.map((line) => JSON.parse(line)).filter(({ by }) => by === admin.id);
  assertEquals(lines.map(({ message, byName, changes }) => [message, byName, changes]), [
    ["credential created", "admin", undefined],
    ["credential changed", "admin", '{"requestsPerMinute":5}'],
    ["credential rotated", "admin", undefined],
    ["credential revoked", "admin", undefined],
    ["settings changed", "admin", '{"a2aEnabled":false}'],
  ]);
});

Deno.test("a key's names must exist, and its default serves a request that names none", async () => {
  await using a = await startProvider();
  await using b = await startProvider();
  const config = {
    providers: { a: a.entry(), b: b.entry() },
    combos: { team: { targets: ["b/m"] } },
  };
  await using server = await startWithKey({ config });
  const faulty = [
    [{ allowedTargets: ["a", "b/smal"] }, /^allowedTargets: "b\/smal"/],
    [{ defaultModel: "nope" }, /^defaultModel: "nope"/],
    [{ defaultModel: "a/m", allowedTargets: ["team"] }, /^defaultModel: .*allowedTargets/],
  ];
  const { id } = await makeKey(server);
  for (const [terms, message] of faulty) {
    assertMatch((await server.post("/api/keys", { name: "k", ...terms })).body.error, message);
    assertMatch((await server.request("PATCH", `/api/keys/${id}`, terms)).body.error, message);
  }
  const calls = async (terms, metadata) => {
    await server.as((await makeKey(server, terms)).key).send("Hi", metadata);
    return [a.calls.splice(0).length, b.calls.splice(0).length];
  };
  assertEquals(await calls({ defaultModel: "b/m" }), [0, 1]);
  assertEquals(await calls({ defaultModel: "b/m" }, { model: "a/m" }), [1, 0]);
  assertEquals(await calls({ allowedTargets: ["Team"] }), [0, 1]);
});
