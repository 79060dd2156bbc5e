import { existsSync } from "node:fs";
import { assert, assertEquals, assertNotEquals, assertStringIncludes } from "@std/assert";
import { readSetupToken } from "../../src/access/mod.ts";
import { testOnEachEngine } from "../support/postgres.ts";
import { startServer } from "../support/server.ts";
import {
  agentStatus,
  bearer,
  cookieFrom,
  makeKey,
  makeToken,
  manageStatus,
  PASSWORD,
  startWithKey,
} from "./support.ts";

const asSetup = async (server) => server.as(await readSetupToken(server.dataDir));

Deno.test("being local is not enough to create a credential", async () => {
  await using server = await startServer();
  const attempts = [
    ["/api/keys", { name: "k" }],
    ["/api/tokens", { name: "t", scope: "write" }],
    ["/api/auth/password", { password: PASSWORD }],
  ];
  for (const client of [server, server.as("setup_guess")]) {
    for (const [path, body] of attempts) {
      const reply = await client.post(path, body);
      assertEquals(reply.status, 401);
      assertStringIncludes(reply.body.error, "set-up token");
    }
  }
  assertEquals((await server.get("/api/keys")).body, { keys: [] });
  assertEquals((await server.get("/api/auth/status")).body, {
    authenticated: true,
    credential: null,
    scope: "write",
    refusal: null,
    loggedIn: false,
    loginExpiresAt: null,
    needsCurrentPassword: false,
    needsSetup: true,
    hasPassword: false,
    agentNeedsKey: false,
  });
});

Deno.test("the set-up token is private, and absent when the operator has a key", async () => {
  await using server = await startServer();
  assertEquals(await readSetupToken(server.dataDir), server.access.setupToken);
  assertEquals(Deno.statSync(`${server.dataDir}/setup-token`).mode & 0o777, 0o600);
  await server.close();

  await using keyed = await startWithKey({ dataDir: server.dataDir });
  assertEquals(keyed.access.setupToken, undefined);
  assert(!existsSync(`${server.dataDir}/setup-token`));
  assertEquals(await manageStatus(keyed, bearer(server.access.setupToken)), 401);
});

testOnEachEngine("of many requests with the set-up token, one succeeds", async (place) => {
  await using server = await startServer(place);
  const setup = await asSetup(server);
  const replies = await Promise.all(
    [1, 2, 3, 4, 5].map(() => setup.post("/api/keys", { name: "k" })),
  );
  assertEquals(replies.map(({ status }) => status).sort(), [201, 401, 401, 401, 401]);
  assertEquals((await (await asSetup(server)).get("/api/keys")).body.keys.length, 1);
});

testOnEachEngine("a plain first key does not lock the operator out", async (place) => {
  await using first = await startServer(place);
  const spent = first.access.setupToken;
  const reply = await first.as(spent).post("/api/keys", { name: "k" });
  assertEquals(await manageStatus(first), 401);
  assertEquals(await manageStatus(first, bearer(spent)), 401);
  assertEquals(await manageStatus(first, bearer(reply.body.key)), 403);
  assertEquals(await manageStatus(first, cookieFrom(reply)), 200);
  const next = await readSetupToken(place.dataDir);
  assertNotEquals(next, spent);
  await first.close();

  await using second = await startServer(place);
  assertEquals(second.access.setupToken, next);
  assertEquals(await agentStatus(second, bearer(reply.body.key)), 404);
  const manager = await makeKey(second.as(next), { scopes: ["manage"] });
  assertEquals(await manageStatus(second, bearer(manager.key)), 200);
  assertEquals(await readSetupToken(place.dataDir), undefined);
});

Deno.test("revoking the last key reopens nothing, and leaves a way in", async () => {
  await using first = await startServer();
  const { id, key } = await makeKey(await asSetup(first), { scopes: ["manage"] });
  assertEquals((await first.as(key).request("DELETE", `/api/keys/${id}`)).status, 200);
  const check = async (server) => {
    assertEquals([await agentStatus(server), await manageStatus(server)], [401, 401]);
    assertEquals((await (await asSetup(server)).get("/api/settings")).status, 200);
  };
  await check(first);
  await first.close();
  await using second = await startServer({ dataDir: first.dataDir });
  await check(second);
});

Deno.test("a token closes management and leaves /a2a to local callers", async () => {
  await using server = await startServer();
  await makeToken(await asSetup(server), "read");
  assertEquals([await agentStatus(server), await manageStatus(server)], [404, 401]);
  assert(server.access.setupToken, "a read-only token cannot manage, so a new one is issued");
});

Deno.test("under REQUIRE_API_KEY=true only the set-up token gets in at first", async () => {
  await using server = await startServer({ env: { REQUIRE_API_KEY: "true" } });
  assertEquals([await agentStatus(server), await manageStatus(server)], [401, 401]);
  const reply = await (await asSetup(server)).post("/api/auth/password", { password: PASSWORD });
  assertEquals(await agentStatus(server, cookieFrom(reply)), 404);
  assertEquals(server.access.setupToken, undefined);
});
