import {
  assert,
  assertEquals,
  assertMatch,
  assertNotEquals,
  assertStringIncludes,
} from "@std/assert";
import { get } from "node:http";
import { json } from "node:stream/consumers";
import manifest from "../../deno.json" with { type: "json" };
import { AgentCard, V1AgentCard } from "../../schemas/card.ts";
import { AgentStatus } from "../../schemas/routes/status.ts";
import { catalogProviders } from "../../src/providers/mod.ts";
import { startServer } from "../support/server.ts";
import { conforming, interview, OPERATOR, speak, V03, V1, withSkill } from "./support.ts";

const CARD = "/.well-known/agent-card.json";
const AS_V1 = { headers: { "A2A-Version": "1.0" } };

const urlsOf = (card) => new Set([card.url, ...card.supportedInterfaces.map(({ url }) => url)]);

Deno.test("the card is valid for each version, and served while A2A is off", async () => {
  await using server = await startServer({ ...withSkill(interview), enable: false });
  const merged = conforming(AgentCard, (await server.get(CARD)).body);
  const pure = conforming(V1AgentCard, (await server.get(CARD, AS_V1)).body);
  assertEquals(pure.supportedInterfaces, merged.supportedInterfaces);
  assertEquals(urlsOf(merged), new Set([`${server.url}/a2a`]));
  assertEquals([merged.version, merged.skills.at(-1).id], [manifest.version, "custom"]);
  assertStringIncludes(merged.description, `${catalogProviders().length} providers`);
  assertEquals(pure.capabilities.extensions.map(({ required }) => required), [false]);
  assertEquals((await server.get("/.well-known/agent.json")).body, {
    ...merged,
    authentication: { schemes: ["api-key"], apiKeyHeader: "Authorization" },
  });
});

Deno.test("each variant of the card is cached under an ETag of its own", async () => {
  await using server = await startServer();
  const { headers } = await server.get(CARD);
  assertEquals(headers.get("cache-control"), "public, max-age=3600");
  assertMatch(headers.get("vary"), /A2A-Version/);
  const conditional = { "If-None-Match": `"old", W/${headers.get("etag")}` };
  const unchanged = await server.get(CARD, { headers: conditional });
  assertEquals([unchanged.status, unchanged.headers.get("etag")], [304, headers.get("etag")]);
  assertEquals(
    (await server.get(CARD, { headers: { ...conditional, ...AS_V1.headers } })).status,
    200,
  );
});

Deno.test("security and the extended card are declared from when a key is needed", async () => {
  await using server = await startServer();
  const open = await server.get(CARD);
  assertEquals([open.body.securitySchemes, open.body.supportsAuthenticatedExtendedCard], [
    undefined,
    false,
  ]);
  assertEquals((await speak(V1, server).refusal("extendedCard")).code, -32004);

  const { key } =
    (await server.as(server.access.setupToken).post("/api/keys", { name: "first" })).body;
  const keyed = await server.get(CARD);
  assertNotEquals(keyed.headers.get("etag"), open.headers.get("etag"));
  assertEquals(keyed.body.security, [{ bearer: [] }]);
  const pure = (await server.get(CARD, AS_V1)).body;
  assertEquals(pure.securityRequirements, [{ schemes: { bearer: { list: [] } } }]);
  assertEquals(await speak(V1, server.as(key)).call("extendedCard"), pure);
  assert((await speak(V03, server.as(key)).call("extendedCard")).supportsAuthenticatedExtendedCard);
  assertEquals((await server.rpc("GetExtendedAgentCard")).status, 401);
});

Deno.test("the card's URLs are the ones at which the caller reached the server", async () => {
  const config = { access: { trustedProxies: ["127.0.0.1"] } };
  await using server = await startServer({ env: OPERATOR, config });
  const cardWith = (headers) =>
    new Promise((resolve) => get(server.url + CARD, { headers, agent: false }, resolve)).then(json);
  assertEquals(
    urlsOf(await cardWith({ host: "agent.lan:8080" })),
    new Set(["http://agent.lan:8080/a2a"]),
  );
  const proxied = await cardWith({
    "x-forwarded-host": "agent.example",
    "x-forwarded-proto": "https",
  });
  assertEquals(urlsOf(proxied), new Set(["https://agent.example/a2a"]));

  await using fixed = await startServer({
    env: { ...OPERATOR, OMNIROUTE_BASE_URL: "https://example.com/ai/" },
  });
  assertEquals(urlsOf((await fixed.get(CARD)).body), new Set(["https://example.com/ai/a2a"]));
});

Deno.test("the status counts tasks and streams, and hides the agent while it is off", async () => {
  await using server = await startServer({ ...withSkill(interview), env: OPERATOR });
  const status = async () =>
    conforming(AgentStatus, (await server.as().get("/api/a2a/status")).body);
  assertEquals((await status()).tasks.lastTaskAt, null);
  const a2a = speak(V1, server);
  const waiting = await a2a.send("Hi");
  const stream = await a2a.subscribe(waiting.id);
  const cancelled = await a2a.call("cancel", { id: (await a2a.send("Hi")).id });
  const on = await status();
  assertEquals(on.tasks, {
    counts: { submitted: 0, working: 1, completed: 0, failed: 0, cancelled: 1 },
    total: 2,
    activeStreams: 1,
    lastTaskAt: cancelled.status.timestamp,
  });
  assertEquals([on.status, on.agent.url, on.skills], [
    "ok",
    `${server.url}/a2a`,
    (await server.get(CARD)).body.skills,
  ]);

  await a2a.send("Teal", { taskId: waiting.id });
  await Array.fromAsync(stream);
  await server.access.settings.update({ a2aEnabled: false });
  const { tasks, ...off } = await status();
  assertEquals(tasks.total, 2);
  assertEquals(off, {
    status: "disabled",
    online: false,
    enabled: false,
    agent: null,
    capabilities: null,
    skills: [],
  });
});
