import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import { examplesOf, operationsOf } from "../contract/published.ts";
import { startHub } from "../support/hub.ts";
import { startProvider } from "../support/provider.ts";
import { ask } from "../support/server.ts";
import { until } from "../support/until.ts";
import { logIn, makeKey, makeToken, OPERATOR_KEY, PASSWORD, startWithKey } from "./support.ts";

const HUB_TOKEN = "planted-hub-token-41d2";
const ORCHESTRATOR_TOKEN = "planted-orchestrator-token-9be0";
const PROTOCOLS = ["openai", "anthropic", "gemini"];

/** Each way a provider can fail, echoing the key that it was sent. */
const FAILURES = [
  ...[400, 401, 402, 404, 429, 500].map((status) => (key) => ({ status, message: `Bad ${key}` })),
  (key) => ({ status: 502, body: `<html>${encodeURIComponent(key)}</html>` }),
  (key) => ({ status: 500, message: `${"x".repeat(185)}${` ${key}`.repeat(100)}` }),
  (key) => ({ body: { error: { message: key, code: key, type: key } } }),
  (key) => ({ raw: `${key} is not JSON` }),
  (key) => ({ status: 307, headers: { location: `/v1/moved?key=${key}` } }),
  (key) => ({ chunks: ["Hel"], streamError: { type: "error", error: { message: key } } }),
];

Deno.test("no secret reaches a reply, a log or the data folder when things fail", async () => {
  await using provider = await startProvider();
  await using hub = startHub();
  const providerKey = (protocol) => `pk+${protocol}/7f3a9c1e5b2d8f60`;
  const providers = Object.fromEntries(PROTOCOLS.map((protocol) => [
    protocol,
    provider.entry({}, { protocol, apiKeys: [providerKey(protocol)] }),
  ]));
  await using server = await startWithKey({
    config: { providers, log: { level: "debug" }, routing: { retries: 0, maxWaitMs: 0 } },
    env: {
      INITIAL_PASSWORD: PASSWORD,
      CONDUCTOR_HUB_URL: hub.url,
      CONDUCTOR_HUB_TOKEN: HUB_TOKEN,
      CONDUCTOR_ORCHESTRATOR_TOKEN: ORCHESTRATOR_TOKEN,
    },
  });
  const { key } = await makeKey(server);
  const { token } = await makeToken(server, "read");
  const session = (await logIn(server)).cookie.split("=")[1];
  const seen = [];
  const record = async (reply) => {
    const { headers, body } = await reply;
    seen.push(JSON.stringify([...headers, body]));
  };

  const client = server.as(key);
  for (const failure of FAILURES) {
    provider.set((call) => failure(call.key));
    for (const protocol of PROTOCOLS) {
      for (const method of ["message/send", "message/stream"]) {
        await server.post(`/api/providers/${protocol}/reset`);
        await record(client.rpc(method, ask("Hi", { model: `${protocol}/m` })));
      }
      await record(server.get("/api/health"));
    }
  }
  assertEquals(provider.calls.length, FAILURES.length * PROTOCOLS.length * 2);

  const conductor = { repo: { url: "https://git.example/r.git" } };
  const delegate = () => server.post("/api/a2a/tasks", ask("Fix it", { conductor }));
  await record(delegate());
  const echo = `${HUB_TOKEN} ${ORCHESTRATOR_TOKEN}`;
  hub.emit("task.failed", { task_id: "job-1", manifest: { error: echo } });
  await until(async () =>
    (await server.get("/api/a2a/tasks?skill=conductor&state=failed")).body.total
  );
  for (const status of [200, 401, 422, 500]) {
    hub.overrides["*"] = () => Response.json({ error: echo }, { status });
    await record(delegate());
  }

  await record(server.as(`${key}x`).send("Hi"));
  await record(server.as(token).send("Hi"));
  await record(client.get("/api/settings"));
  await record(server.as().post("/api/auth/login", { password: `${PASSWORD}?` }));
  await record(server.as().post("/api/auth/login", `{"password": ${PASSWORD}}`));
  for (const skill of ["quota-management", "provider-discovery", "health-report"]) {
    await record(server.send("Report", {}, skill));
  }
  const { body: document } = await server.get("/openapi.json");
  for (const operation of operationsOf(document).filter(({ verb }) => verb === "GET")) {
    const { target } = examplesOf(document, operation)[0];
    await record(server.get(target.replace(/limit=\d+/, "limit=200")));
  }

  const places = { replies: seen.join("\n"), logs: server.logs.join("\n") };
  for (const { name } of Deno.readDirSync(server.dataDir)) {
    places[name] = new TextDecoder().decode(Deno.readFileSync(`${server.dataDir}/${name}`));
  }
  assertStringIncludes(places.replies, "Bad [secret]");
  assertStringIncludes(places["omniroute.db-wal"], "Bad [secret]");
  const secrets = [OPERATOR_KEY, PASSWORD, HUB_TOKEN, ORCHESTRATOR_TOKEN, key, token, session];
  // A key's start is what a parser quotes, and what is left when a message is cut short.
  const fragments = [...secrets, ...PROTOCOLS.map((name) => `pk+${name}`), "7f3a9c1e5b2d8f60"];
  for (const [place, text] of Object.entries(places)) {
    for (const fragment of fragments) {
      const at = text.indexOf(fragment);
      assert(at < 0, `${place} holds ${fragment}: ${text.slice(Math.max(0, at - 200), at + 100)}`);
    }
  }
});
