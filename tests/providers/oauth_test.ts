import { assertEquals, assertFalse } from "@std/assert";
import { MINUTE } from "../../src/core/mod.ts";
import { until } from "../support/until.ts";
import { rig } from "./harness.ts";

const SECRET = "plantedclientsecret";

async function withOAuth(test) {
  const issuer = { requests: [], refuse: false };
  await using server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, async (r) => {
    issuer.requests.push([r.headers.get("authorization"), await r.text()]);
    if (issuer.refuse) return Response.json({ error: "invalid_client" }, { status: 401 });
    const access_token = `token-${issuer.requests.length}`;
    return Response.json({ access_token, token_type: "Bearer", expires_in: 3600 });
  });
  const tokenUrl = `http://127.0.0.1:${server.addr.port}/token`;
  const oauth = { tokenUrl, clientId: "app", clientSecret: SECRET, scope: "chat" };
  await using p = await rig("anthropic", { apiKeys: [], oauth });
  await test(p, issuer, () => p.fake.calls.map((call) => call.headers.authorization));
}

Deno.test("calls share one token, which is renewed before it expires", () =>
  withOAuth(async (p, issuer, bearers) => {
    assertEquals(p.oauthStatus(), "none");
    await Promise.all([p.ask(), p.ask()]);
    const basic = `Basic ${btoa(`app:${SECRET}`)}`;
    assertEquals(issuer.requests, [[basic, "scope=chat&grant_type=client_credentials"]]);
    p.clock.advance(56 * MINUTE);
    assertEquals(p.oauthStatus(), "expiring");
    await p.ask();
    await until(() => p.oauthStatus() === "valid");
    await p.ask();
    assertEquals(bearers(), [1, 1, 1, 2].map((n) => `Bearer token-${n}`));
  }));

Deno.test("a revoked token is replaced once, and never shown", () =>
  withOAuth(async (p, _, bearers) => {
    assertEquals((await p.given({ status: 401 })).text, "Hello");
    p.fake.set(({ key }) => ({ status: 401, message: `Bad ${key}` }));
    const { failure } = await p.ask();
    assertEquals([failure.class, bearers().length], ["bad-key", 4]);
    assertFalse(failure.message.includes("token-"));
  }));

Deno.test("refused client credentials are a bad key, and the provider is not called", () =>
  withOAuth(async (p, issuer, bearers) => {
    issuer.refuse = true;
    const { failure, billable } = await p.ask();
    assertEquals([failure.class, billable, bearers()], ["bad-key", false, []]);
    assertEquals(p.oauthStatus(), "failed");
  }));
