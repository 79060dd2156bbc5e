import { assertEquals, assertRejects, assertStringIncludes, assertThrows } from "@std/assert";
import { AgentError, SetupError } from "../../src/core/mod.ts";
import { startServer } from "../support/server.ts";
import { agentStatus, manageStatus, PASSWORD, rawRequest, startWithKey } from "./support.ts";

const CALL = JSON.stringify({
  jsonrpc: "2.0",
  id: 1,
  method: "tasks/get",
  params: { taskId: "x" },
});
const PUBLIC_URL = "https://agent.example.com";

/** A request as the policy would see it from `hostname`. Nothing is sent. */
const from = (hostname, headers) => [
  new Request("http://localhost:20128/a2a", { method: "POST", headers }),
  { remoteAddr: { hostname } },
];

Deno.test("keyless, a caller that may not be local is refused, and told why", async () => {
  await using server = await startServer();
  const foreign = [
    ["Origin", "https://evil.example"],
    ["Origin", "null"],
    ["Origin", "http://127.0.0.1:1"],
    ["Origin", `${server.url}.evil.example`],
    ["Host", "evil.example"],
    ["Host", "127.0.0.1.evil.example"],
    ["Host", "localhost.evil.example:20128"],
    ["Host", "192.168.1.5:20128"],
    ["forwarded", "for=127.0.0.1"],
    ["x-forwarded-for", "127.0.0.1"],
    ["x-forwarded-host", "localhost"],
    ["x-forwarded-proto", "http"],
    ["x-real-ip", "127.0.0.1"],
    ["cf-connecting-ip", "127.0.0.1"],
    ["true-client-ip", "127.0.0.1"],
    ["via", "1.1 proxy"],
  ];
  for (const [name, value] of foreign) {
    for (const [method, path] of [["POST", "/a2a"], ["GET", "/api/a2a/tasks"]]) {
      const body = method === "POST" ? CALL : undefined;
      const reply = await rawRequest(server, method, path, { [name]: value }, body);
      assertEquals(reply.status, 401, `${name}: ${value} on ${path}`);
      assertStringIncludes(reply.body, name);
    }
  }
  assertEquals(await agentStatus(server, { "sec-fetch-site": "cross-site" }), 401);
});

Deno.test("keyless, local programs and the server's own pages are served", async () => {
  await using server = await startServer();
  const local = [
    {},
    { host: "localhost" },
    { host: "LOCALHOST:20128" },
    { host: "[::1]:20128" },
    { origin: server.url },
    { host: "localhost:8", origin: "http://localhost:8" },
    { authorization: "Bearer a-placeholder-that-a-client-insists-on" },
  ];
  for (const headers of local) {
    const reply = await rawRequest(server, "POST", "/a2a", headers, CALL);
    assertEquals(reply.status, 404, JSON.stringify(headers));
  }
});

Deno.test("a Host that is no host is refused before it can reach a link", async () => {
  await using server = await startWithKey();
  for (const host of ['a"><b>', "a b", "localhost:99999", "me@localhost", "["]) {
    const login = await rawRequest(server, "POST", "/api/auth/login", { host }, "{}");
    const card = await rawRequest(server, "GET", "/.well-known/agent.json", { host });
    for (const { status, body } of [login, card]) {
      assertEquals(status, 400, host);
      assertStringIncludes(body, "Host");
    }
  }
  const service = await rawRequest(server, "GET", "/.well-known/agent.json", { host: "my_app:80" });
  assertEquals(service.status, 200);
});

Deno.test("keyless, only a loopback peer is local", async () => {
  await using server = await startServer();
  for (const peer of ["127.0.0.1", "127.8.0.3", "::1", "::ffff:127.0.0.1"]) {
    assertEquals(server.access.authorize("manage", ...from(peer)).manages, true);
  }
  for (const peer of ["203.0.113.9", "10.0.0.2", "::ffff:10.0.0.2", "fe80::1", "::1:2"]) {
    const attempt = () => server.access.authorize("agent", ...from(peer));
    assertThrows(attempt, AgentError, "another machine");
  }
});

Deno.test("a server within reach of others does not start without a credential", async () => {
  const exposed = [
    { host: "0.0.0.0" },
    { host: "::" },
    { host: "0.0.0.0", env: { REQUIRE_API_KEY: "true" } },
    { env: { OMNIROUTE_BASE_URL: PUBLIC_URL } },
  ];
  for (const options of exposed) {
    await assertRejects(() => startServer(options), SetupError, "Set OMNIROUTE_API_KEY");
  }
});

Deno.test("behind a public URL, a password alone leaves /a2a closed to a silent proxy", async () => {
  await using server = await startServer({
    env: { OMNIROUTE_BASE_URL: PUBLIC_URL, INITIAL_PASSWORD: PASSWORD },
  });
  assertEquals(await agentStatus(server), 401);
  assertEquals(server.access.agentNeedsKey, true);
});

Deno.test("REQUIRE_API_KEY=false opens an exposed /a2a to anyone, and nothing else", async () => {
  await using server = await startServer({
    env: { OMNIROUTE_BASE_URL: PUBLIC_URL, REQUIRE_API_KEY: "False" },
  });
  const proxied = { "x-forwarded-for": "203.0.113.9" };
  assertEquals(await agentStatus(server, proxied), 404);
  assertEquals(server.access.authorize("agent", ...from("203.0.113.9")).manages, false);
  assertEquals(await manageStatus(server, proxied), 401);
  assertEquals((await server.get("/api/a2a/tasks", { headers: proxied })).status, 401);
  assertEquals(await agentStatus(server, { origin: "https://evil.example" }), 401);
});

Deno.test("a faulty access variable stops start-up, and is named", async () => {
  const faulty = [
    ["REQUIRE_API_KEY", "maybe"],
    ["OMNIROUTE_API_KEY", "“quoted by an editor”"],
    ["OMNIROUTE_BASE_URL", "agent.example.com"],
    ["OMNIROUTE_BASE_URL", "localhost:20128"],
    ["OMNIROUTE_BASE_URL", "https://me:pw@agent.example.com"],
    ["OMNIROUTE_BASE_URL", "https://agent.example.com/?a=1"],
  ];
  for (const [name, value] of faulty) {
    await assertRejects(() => startWithKey({ env: { [name]: value } }), SetupError, name);
  }
});

Deno.test("the base URL follows forwarding headers only from a trusted proxy", async () => {
  const headers = {
    "x-forwarded-proto": "https",
    "x-forwarded-host": "made-up.example, agent.example.com",
    "x-forwarded-for": "198.51.100.1, 203.0.113.9, 10.0.0.7",
  };
  const config = { access: { trustedProxies: ["10.0.0.0/8", " 2001:db8::1 "] } };
  await using server = await startWithKey({ config });
  const { baseUrl, network } = server.access;
  for (const proxy of ["10.1.2.3", "::ffff:10.1.2.3", "2001:db8:0::1"]) {
    assertEquals(baseUrl(...from(proxy, headers)), PUBLIC_URL);
    assertEquals(network.clientAddress(...from(proxy, headers)), "203.0.113.9");
  }
  assertEquals(baseUrl(...from("127.0.0.1", headers)), "http://localhost:20128");
  assertEquals(network.clientAddress(...from("127.0.0.1", headers)), "127.0.0.1");
  const hostile = { "x-forwarded-host": 'x"><script>' };
  assertEquals(baseUrl(...from("10.1.2.3", hostile)), "http://localhost:20128");

  await using fixed = await startWithKey({
    config,
    env: { OMNIROUTE_BASE_URL: "HTTPS://Example.com/agent/" },
  });
  assertEquals(fixed.access.baseUrl(...from("10.1.2.3", headers)), "https://example.com/agent");
});

Deno.test("CORS is off until origins are listed, and never covers cookies", async () => {
  const page = "https://app.example.com";
  const corsOf = async (server, method, origin) => {
    const headers = { origin, "access-control-request-headers": "authorization" };
    const reply = await server.request(method, "/a2a", undefined, { headers });
    assertEquals(reply.headers.get("access-control-allow-credentials"), null);
    return [reply.status, reply.headers.get("access-control-allow-origin")];
  };
  await using off = await startServer();
  assertEquals((await corsOf(off, "OPTIONS", page))[1], null);

  const config = { access: { corsOrigins: [" HTTPS://App.example.com:443/ "] } };
  await using on = await startServer({ config });
  assertEquals(await corsOf(on, "OPTIONS", page), [204, page]);
  assertEquals(await corsOf(on, "POST", page), [200, page]);
  assertEquals(await corsOf(on, "POST", "https://evil.example"), [401, null]);

  await using any = await startServer({ config: { access: { corsOrigins: ["*"] } } });
  assertEquals(await corsOf(any, "POST", page), [401, page], "* never stands in for a key");
});
