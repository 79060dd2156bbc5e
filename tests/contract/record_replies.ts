// Rewrites the reference's example replies with what the demo server answers. Run it by hand:
//   deno task test tests/contract/record_replies.ts && deno task generate
import { assertLess } from "@std/assert";
import { EXAMPLE_WEBHOOK } from "../../schemas/rpc/method_docs.ts";
import { collectValues, formatTarget } from "../../src/http/openapi/page/calls.ts";
import { deno, ROOT } from "../sdk/run.ts";
import { startHub } from "../support/hub.ts";
import { framesOf } from "../support/server.ts";
import { startDemo } from "./demo.ts";
import { fillIds, findToolCall, readCalls } from "./guide.ts";
import { resolve } from "./published.ts";

const FILE = `${ROOT}schemas/examples/replies.json`;
const LONG_LIST = 2;

/** Keeps the first items of each list of objects, but the whole of a trace. */
function shorten(key, value) {
  const isLong = Array.isArray(value) && typeof value[0] === "object" && value.length > LONG_LIST;
  return isLong && !/^(values|resilience_trace|events)$/.test(key)
    ? value.slice(0, LONG_LIST)
    : value;
}

/** Those that give neither a page, a file or a whole document, nor an example of their own. */
function needsRecording(document, { operation, streams }) {
  const content = Object.values(operation.responses)[0].content?.["application/json"];
  if (/^(getOpenApi|getSchema)$/.test(operation.operationId)) return false;
  return streams || (content && !resolve(document, content.schema).example);
}

Deno.test("record the example replies", async () => {
  await using hub = startHub();
  await using receiver = Deno.serve(
    { hostname: "127.0.0.1", port: 0, onListen() {} },
    () => new Response(),
  );
  await using server = await startDemo({
    env: {
      OMNIROUTE_API_KEY: "operator-key-for-the-examples",
      CONDUCTOR_HUB_URL: hub.url,
      CONDUCTOR_HUB_TOKEN: "hub-token",
    },
    config: { push: { allowedHosts: ["127.0.0.1"] } },
  });
  const webhook = { ...EXAMPLE_WEBHOOK, url: `http://127.0.0.1:${receiver.addr.port}/` };
  const { document, calls, guide } = await readCalls(server);

  async function record(call, ids) {
    const body = call.body &&
      fillIds(JSON.stringify(call.body), ids).replace(EXAMPLE_WEBHOOK.url, webhook.url);
    const reply = await server.fetch(call.verb, fillIds(formatTarget(call), ids), body, {
      headers: collectValues(call, "header"),
    });
    const type = reply.headers.get("content-type").split(";")[0];
    if (!call.streams) return { status: reply.status, type, values: [await reply.json()] };
    const events = await Array.fromAsync(framesOf(reply));
    return {
      status: reply.status,
      type,
      values: events.toSpliced(4, Math.max(0, events.length - 6)),
    };
  }

  async function makeIds({ operation: { operationId }, body, parameters }) {
    const wanted = JSON.stringify([body, parameters]);
    if (wanted.includes("RESPONSE_ID")) {
      return { RESPONSE_ID: (await server.post("/v1/responses", { input: "Hello" })).body.id };
    }
    if (!wanted.includes("TASK_ID")) return {};
    const { body: { task } } = await server.post("/a2a/message:send", {
      ...calls.get("httpSendMessage").body,
      metadata: { model: "simulated-free/sim-plodder" },
      configuration: {
        returnImmediately: /cancel|subscribe/i.test(operationId),
        taskPushNotificationConfig: webhook,
      },
    });
    return { TASK_ID: task.id };
  }

  const replies = {};
  let ids = {};
  for (const [name, call] of guide) {
    const { values: [reply] } = replies[`guide.${name}`] = await record(call, ids);
    ids = findToolCall(reply) ?? ids;
  }
  // In the document's order, in which an entry is made before it is read or deleted.
  for (const [id, call] of calls) {
    if (!needsRecording(document, call)) continue;
    replies[id] = await record(call, await makeIds(call));
    assertLess(replies[id].status, 300, `${id}: ${JSON.stringify(replies[id])}`);
  }
  const text = JSON.stringify(replies, shorten, 2)
    .replaceAll(server.url, "http://127.0.0.1:20128").replaceAll(webhook.url, EXAMPLE_WEBHOOK.url);
  await Deno.writeTextFile(FILE, text);
  await deno(["fmt", "--quiet", FILE]);
});
