// Every operation of /openapi.json, with every kind of credential under every setting.
import { assert, assertEquals } from "@std/assert";
import { examplesOf, operationsOf } from "../contract/published.ts";
import { startServer } from "../support/server.ts";
import { bearer, cookieFrom, makeKey, makeToken, OPERATOR_KEY, PASSWORD } from "./support.ts";

/** Written apart from the routes' own declarations. A new route fails until it is listed. */
const LEVELS = {
  public: [
    /^GET \/(|healthz|readyz|openapi\.json|docs|schemas)$/,
    /^GET \/(docs|schemas|dashboard)\/\{file\}$/,
    /^GET \/\.well-known\/agent(-card)?\.json$/,
    /^GET \/api\/(a2a|auth)\/status$/,
    /^GET \/skills(\/\{id\}\/SKILL\.md)?$/,
    /^POST \/api\/auth\/(login|logout)$/,
  ],
  agent: [/^\w+ \/a2a($|\/)/],
  inference: [/^\w+ \/v1\//],
  own: [/^GET \/api\/(usage|usage\/(attempts|export)|routing\/decisions)$/],
  tasks: [/^GET \/api\/a2a\/tasks(\/\{id\})?$/, /^POST \/api\/a2a\/tasks\/\{id\}\/cancel$/],
  delegate: [/^POST \/api\/a2a\/tasks$/],
  manage: [
    /^GET \/api\/(settings|keys|tokens|providers|models|combos|health|quota)$/,
    /^GET \/(metrics|api\/usage\/(budgets|keys))$/,
    /^PATCH \/api\/settings$/,
    /^(GET \/api\/catalog|POST \/api\/catalog\/update)$/,
    /^(GET|PUT|DELETE) \/api\/(providers\/\{id\}|combos\/\{name\})$/,
    /^(POST \/api\/(providers\/\{id\}|alerts)\/test|GET \/api\/alerts)$/,
    /^POST \/api\/(config\/reload|providers\/\{id\}\/reset)$/,
  ],
  credentials: [
    /^POST \/api\/(keys|keys\/\{id\}\/rotate|tokens|auth\/password)$/,
    /^(PATCH|DELETE) \/api\/(keys|tokens)\/\{id\}$/,
  ],
};

// y: let in. r: let in for GET, else 403. 1: 401. 3: 403.
// deno-fmt-ignore
const MANAGERS = {
  //              agent own tasks delegate manage credentials
  "manage key":  "y     y   y     y        y      y",
  "write token": "1     y   y     y        y      y",
  "read token":  "1     r   r     r        r      r",
  "cookie":      "y     y   y     y        y      y",
  "CSRF cookie": "3     3   3     3        3      3",
};
const NOBODY = "1 1 1 1 1 1";
const LOCKED = {
  ...MANAGERS,
  "plain key": "y y 3 3 3 3",
  "bare key": NOBODY,
  "tab key": NOBODY,
  "x-api-key": NOBODY,
  "revoked key": NOBODY,
  local: NOBODY,
  proxied: NOBODY,
  foreign: NOBODY,
};
const LOGIN_OFF = {
  ...LOCKED,
  "plain key": "y y y y 3 3",
  "bare key": "1 1 y y 1 1",
  "tab key": "1 1 y y 1 1",
  "x-api-key": "1 1 y y 1 1",
};
const OWNERLESS_TASKS = { local: "1 1 y y 1 1", proxied: "1 1 y y 1 1" };

/** With OMNIROUTE_API_KEY set and REQUIRE_API_KEY off, no other credential may delegate. */
function operatorAloneDelegates(table) {
  const closed = (row) => row.split(/ +/).map((cell, n) => n === 3 && cell === "y" ? "1" : cell);
  const rows = Object.entries(table).map(([who, row]) => [who, closed(row).join(" ")]);
  return { ...Object.fromEntries(rows), operator: "y y y y y y" };
}

const WORLDS = {
  "a new server": {
    loginOn: { local: "y y y y y 1", proxied: NOBODY, foreign: NOBODY, setup: "y y y y y y" },
    loginOff: { local: "y y y y y 1", proxied: NOBODY, foreign: NOBODY },
  },
  "a new server under REQUIRE_API_KEY=true": {
    env: { REQUIRE_API_KEY: "true" },
    loginOn: { local: NOBODY, setup: "1 y y y y y" },
    loginOff: { local: NOBODY },
  },
  "a new server that is open to all": {
    env: { REQUIRE_API_KEY: "false", OMNIROUTE_BASE_URL: "https://agent.example.com" },
    loginOn: { local: "y y y y y 1", proxied: "y y 1 1 1 1", foreign: NOBODY },
    loginOff: { proxied: "y y y y 1 1", foreign: NOBODY },
  },
  "a server with stored credentials": {
    credentials: true,
    loginOn: { ...LOCKED, setup: NOBODY },
    loginOff: { ...LOGIN_OFF, ...OWNERLESS_TASKS },
  },
  "a server with OMNIROUTE_API_KEY": {
    env: { OMNIROUTE_API_KEY: OPERATOR_KEY },
    credentials: true,
    loginOn: operatorAloneDelegates(LOCKED),
    loginOff: {
      ...operatorAloneDelegates({ ...LOGIN_OFF, ...OWNERLESS_TASKS }),
      "bare operator": "1 1 y y 1 1",
      "x-api-key operator": "1 1 y 1 1 1",
    },
  },
  "a server with OMNIROUTE_API_KEY under REQUIRE_API_KEY=true": {
    env: { OMNIROUTE_API_KEY: OPERATOR_KEY, REQUIRE_API_KEY: "true" },
    credentials: true,
    loginOn: { ...LOCKED, operator: "y y y y y y" },
    loginOff: LOGIN_OFF,
  },
};

const COLUMNS = Object.keys(LEVELS).filter((level) => !["public", "inference"].includes(level));

/** `/v1` lets in whoever `/a2a` does, and also takes a key in `x-api-key`. */
function findCell(row, who, level) {
  if (level !== "inference") return row.split(/ +/)[COLUMNS.indexOf(level)];
  return who.startsWith("x-api-key") ? "y" : row[0];
}

async function makeCredentials(server) {
  const first = server.as(server.access.setupToken ?? OPERATOR_KEY);
  const manager = await makeKey(first, { scopes: ["manage"] });
  const client = server.as(manager.key);
  const { key } = await makeKey(client);
  const revoked = await makeKey(client, { scopes: ["manage"] });
  await client.request("DELETE", `/api/keys/${revoked.id}`);
  const cookie = cookieFrom(await client.post("/api/auth/password", { password: PASSWORD }));
  return {
    "manage key": bearer(manager.key),
    "write token": bearer((await makeToken(client, "write")).token),
    "read token": bearer((await makeToken(client, "read")).token),
    cookie,
    "CSRF cookie": { ...cookie, origin: "https://evil.example" },
    "plain key": bearer(key),
    "bare key": { authorization: key },
    "tab key": { authorization: `Bearer\t${key}` },
    "x-api-key": { "x-api-key": key },
    "revoked key": bearer(revoked.key),
  };
}

let published;
const publishedBy = (server) => published ??= server.get("/openapi.json").then(({ body }) => body);
const routesOf = (document) => operationsOf(document).filter(({ path }) => !path.includes("#"));

/** The body is not JSON and the ids are unknown, so a request that is let in changes nothing. */
async function outcome(server, document, operation, headers) {
  const [{ verb, target }] = examplesOf(document, operation);
  const body = operation.requestBody ? "[" : undefined;
  const reply = await server.as().request(verb, target, body, { headers });
  if (reply.status === 401) assert(reply.headers.has("www-authenticate"), operation.name);
  return { 401: "1", 403: "3" }[reply.status] ?? "y";
}

Deno.test("every operation declares the access that is expected of it", async () => {
  await using server = await startServer({ env: { OMNIROUTE_API_KEY: OPERATOR_KEY } });
  const document = await publishedBy(server);
  for (const operation of routesOf(document)) {
    const { name, security } = operation;
    const levels = Object.keys(LEVELS)
      .filter((level) => LEVELS[level].some((pattern) => pattern.test(name)));
    assertEquals([operation["x-access"]], levels, `${name}: is it listed in LEVELS?`);
    assertEquals(security.length === 0, levels[0] === "public", name);
    if (levels[0] === "public") assertEquals(await outcome(server, document, operation), "y", name);
  }
});

for (const [name, { env, credentials, loginOn, loginOff }] of Object.entries(WORLDS)) {
  Deno.test(`who may call what on ${name}`, async () => {
    await using server = await startServer({ env });
    const document = await publishedBy(server);
    const callers = {
      local: {},
      proxied: { "x-forwarded-for": "203.0.113.9" },
      foreign: { origin: "https://evil.example" },
      setup: bearer(server.access.setupToken),
      operator: bearer(OPERATOR_KEY),
      "bare operator": { authorization: OPERATOR_KEY },
      "x-api-key operator": { "x-api-key": OPERATOR_KEY },
      ...(credentials && await makeCredentials(server)),
    };
    const closed = routesOf(document).filter((operation) => operation["x-access"] !== "public");
    const wrong = [];
    for (const [requireLogin, table] of [[true, loginOn], [false, loginOff]]) {
      await server.access.settings.update({ requireLogin });
      for (const [who, row] of Object.entries(table)) {
        assert(who in callers, who);
        await Promise.all(closed.map(async (operation) => {
          const cell = findCell(row, who, operation["x-access"]);
          const expected = cell !== "r" ? cell : operation.verb === "GET" ? "y" : "3";
          const actual = await outcome(server, document, operation, callers[who]);
          if (actual === expected) return;
          wrong.push(`${operation.name}, ${who}, requireLogin ${requireLogin}: ${actual}`);
        }));
      }
    }
    assertEquals(wrong, []);
  });
}
