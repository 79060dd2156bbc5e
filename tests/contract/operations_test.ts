// Driven by the served document, so a route or method that is added is covered at once.
import { assert, assertEquals, assertExists, assertLess } from "@std/assert";
import { EXAMPLE_WEBHOOK } from "../../schemas/rpc/method_docs.ts";
import { startHub } from "../support/hub.ts";
import { testSkill } from "../support/skill.ts";
import { startDemo } from "./demo.ts";
import { checkerFor, examplesOf, operationsOf, resolve } from "./published.ts";

const KEY = "operator-key-for-the-contract";
const BODY_LIMIT = 4_000;

const endless = testSkill("endless", (_task, context) => {
  context.emit("So far");
  return new Promise((end) => context.signal.onabort = () => end({ metadata: {} }));
}, { examples: ["wait"] });

async function startWorld() {
  const stack = new AsyncDisposableStack();
  const hub = stack.use(startHub());
  const receiver = stack.use(
    Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, () => new Response()),
  );
  const server = stack.use(
    await startDemo({
      env: { OMNIROUTE_API_KEY: KEY, CONDUCTOR_HUB_URL: hub.url, CONDUCTOR_HUB_TOKEN: "hub-token" },
      config: { limits: { bodyBytes: BODY_LIMIT }, push: { allowedHosts: ["127.0.0.1"] } },
      skills: [endless],
    }),
  );
  const webhook = { ...EXAMPLE_WEBHOOK, url: `http://127.0.0.1:${receiver.addr.port}/` };
  const document = (await server.get("/openapi.json")).body;
  const reference = (await server.get("/docs/reference.json")).body;
  const { check, checkReply } = checkerFor(document);
  const makers = {
    TASK_ID: async () =>
      (await server.rpc("SendMessage", {
        message: { messageId: "m", role: "ROLE_USER", parts: [{ text: "wait" }] },
        configuration: { returnImmediately: true, taskPushNotificationConfig: webhook },
        metadata: { skill: endless.id },
      })).body.result.task.id,
    RESPONSE_ID: async () => (await server.post("/v1/responses", { input: "Hi" })).body.id,
    KEY_ID: async () => (await server.post("/api/keys", { name: "k" })).body.id,
    TOKEN_ID: async () => (await server.post("/api/tokens", { name: "t", scope: "read" })).body.id,
  };

  /** Sends `example` with each placeholder made real, or with `id` in its place. */
  async function send(example, { client = server, id } = {}) {
    let text = JSON.stringify(example).replace(EXAMPLE_WEBHOOK.url, webhook.url);
    const made = {};
    for (const name of Object.keys(makers).filter((name) => text.includes(name))) {
      text = text.replaceAll(name, id ?? (made[name] = await makers[name]()));
    }
    const { verb, target, body } = JSON.parse(text);
    const response = await client.fetch(verb, target, body);
    // A stream that follows the task ends only with it.
    if (made.TASK_ID) await server.post(`/api/a2a/tasks/${made.TASK_ID}/cancel`);
    return response;
  }

  const methods = operationsOf(reference).filter(({ path }) => path.includes("#"));
  const operations = operationsOf(document);
  const endpoint = operations.find(({ operationId }) => operationId === "rpc");
  return {
    server,
    document,
    check,
    /** Each REST operation and each JSON-RPC method, with its example. */
    calls: [...operations.filter((operation) => operation !== endpoint), ...methods]
      .map((operation) => ({ operation, example: examplesOf(document, operation)[0] })),
    /** A method's reply must fit both its own entry in the reference and the one endpoint. */
    async exchange(operation, example, options) {
      const response = await send(example, options);
      if (methods.includes(operation)) await checkReply(endpoint, response.clone());
      return { status: response.status, values: await checkReply(operation, response) };
    },
    [Symbol.asyncDispose]: () => stack.disposeAsync(),
  };
}

const isAgentCall = ({ operation }) => operation["x-access"] === "agent";

/** Runs `action` on every call and reports all that fail, not only the first. */
async function forEachCall(calls, action) {
  assert(calls.length > 0);
  const faults = [];
  const attempt = (call) =>
    action(call).catch(({ message }) => faults.push(`${call.operation.name}: ${message}`));
  // The agent's calls wait on providers, and do not affect one another.
  await Promise.all(calls.filter(isAgentCall).map(attempt));
  for (const call of calls) if (!isAgentCall(call)) await attempt(call);
  assert(faults.length === 0, faults.join("\n\n"));
}

Deno.test("every operation and method answers as the document says", async (t) => {
  await using world = await startWorld();
  const { server, document, calls, check, exchange } = world;
  const login = calls.find(({ operation }) => operation.operationId === "login");
  await server.post("/api/auth/password", login.example.body);
  const guarded = calls.filter(({ operation }) => operation.security.length > 0);
  const withBody = calls.filter(({ example }) => example.body);
  const refuses = (status, options) => async ({ operation, example }) =>
    assertEquals((await exchange(operation, example, { id: "none", ...options })).status, status);
  const isError = ({ status, values }) => status >= 400 || values.some((value) => value.error);

  await t.step(
    "its example is valid, and works",
    () =>
      forEachCall(calls, async ({ operation, example }) => {
        const schema = operation.requestBody?.content["application/json"].schema;
        if (schema) check(schema, example.body, "the example");
        const reply = await exchange(operation, example);
        assert(!isError(reply), JSON.stringify(reply));
      }),
  );

  await t.step("an unknown id", () =>
    forEachCall(
      calls.filter(({ example }) => /[A-Z]+_ID/.test(JSON.stringify(example))),
      async ({ operation, example }) =>
        assert(isError(await exchange(operation, example, { id: crypto.randomUUID() }))),
    ));

  await t.step(
    "a body of the wrong shape",
    () =>
      forEachCall(withBody, async ({ operation, example }) => {
        const body = example.body.jsonrpc ? { ...example.body, params: [7] } : [7];
        const reply = await exchange(operation, { ...example, body }, { id: "none" });
        assert(isError(reply));
        assertLess(reply.status, 500);
      }),
  );

  await t.step(
    "a body that is too large",
    () =>
      forEachCall(
        withBody,
        ({ operation, example }) =>
          refuses(413)({ operation, example: { ...example, body: { pad: "x".repeat(20_000) } } }),
      ),
  );

  await t.step("no key", () => forEachCall(guarded, refuses(401, { client: server.as() })));

  await t.step("a plain key, where management is needed", async () => {
    const client = server.as((await server.post("/api/keys", { name: "plain" })).body.key);
    const managed = guarded.filter(({ operation }) => !operation.security.some((s) => s.apiKey));
    await forEachCall(managed, refuses(403, { client }));
  });

  await t.step("a task that fails, and a key over its rate", async () => {
    const terms = { name: "slow", requestsPerMinute: 1 };
    const client = server.as((await server.post("/api/keys", terms)).body.key);
    const { operation, example } = calls.find(({ operation }) =>
      operation.operationId === "omniroute.message_send"
    );
    const body = structuredClone(example.body);
    body.params.metadata = { model: "simulated-premium/sim-sage", budget: 0 };
    const { status, values: [{ error }] } = await exchange(operation, { ...example, body }, {
      client,
    });
    assertEquals(status, 500);
    check(document.components.schemas.OmniTaskFailure, error.data, "error.data");
    await refuses(429, { client })({ operation, example });
  });

  await t.step("each skill's metadata", async () => {
    const { Skills } = document.components.schemas;
    const { skills } = (await server.get("/.well-known/agent-card.json")).body;
    for (const [id, { properties }] of Object.entries(Skills.properties)) {
      const [example] = skills.find((skill) => skill.id === id).examples;
      if (id === endless.id) continue;
      const { result } = (await server.send(example, undefined, id)).body;
      assertExists(result, id);
      check(resolve(document, properties.output), result.metadata, id);
    }
  });

  await t.step("while A2A is off", async () => {
    await server.request("PATCH", "/api/settings", { a2aEnabled: false });
    await forEachCall(calls.filter(isAgentCall), refuses(503));
    const reads = calls.filter(({ operation }) => operation.verb === "GET");
    await forEachCall(
      reads,
      ({ operation, example }) => exchange(operation, example, { id: "none" }),
    );
  });
});
