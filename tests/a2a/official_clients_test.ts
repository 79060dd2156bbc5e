import { assertEquals, assertRejects, assertStringIncludes } from "@std/assert";
import { SendMessageRequest, StreamResponse, Task } from "@a2a-js/sdk";
import * as current from "@a2a-js/sdk/client";
import * as older from "a2a-sdk-0.3/client";
import {
  answerOf,
  isChunk,
  OPERATOR,
  readUntil,
  speak,
  startAgent,
  stateOf,
  V03,
  V1,
} from "./support.ts";
import { CALLS, callThenAnswer, listCalls, resultPart, TOOLS } from "./tool_loops.ts";

function fetchImpl(url, init = {}) {
  const headers = new Headers(init.headers);
  headers.set("authorization", `Bearer ${OPERATOR.OMNIROUTE_API_KEY}`);
  return fetch(url, { ...init, headers });
}

/** The 1.3.0 client speaks in protobuf objects, which these turn back into JSON. */
async function connectCurrent(url, Transport) {
  const client = await new current.ClientFactory({ transports: [new Transport({ fetchImpl })] })
    .createFromUrl(url);
  assertEquals(client.protocolVersion, "1.0");
  const request = (...message) => SendMessageRequest.fromJSON(speak(V1).params(...message));
  async function* plain(events) {
    for await (const event of events) yield V1.unwrap(StreamResponse.toJSON(event));
  }
  return {
    client,
    version: V1,
    send: async (...message) => Task.toJSON(await client.sendMessage(request(...message))),
    stream: (...message) => plain(client.sendMessageStream(request(...message))),
    get: async (id) => Task.toJSON(await client.getTask({ id })),
    cancel: async (id) => Task.toJSON(await client.cancelTask({ id })),
    subscribe: (id) => plain(client.resubscribeTask({ id })),
  };
}

async function connectOlder(url) {
  const transports = [new older.JsonRpcTransportFactory({ fetchImpl })];
  const client = await new older.ClientFactory({ transports }).createFromUrl(url);
  return {
    client,
    version: V03,
    send: (...message) => client.sendMessage(speak(V03).params(...message)),
    stream: (...message) => client.sendMessageStream(speak(V03).params(...message)),
    get: (id) => client.getTask({ id }),
    cancel: (id) => client.cancelTask({ id }),
    subscribe: (id) => client.resubscribeTask({ id }),
  };
}

const CLIENTS = {
  "1.3.0 over JSON-RPC": (url) => connectCurrent(url, current.JsonRpcTransportFactory),
  "1.3.0 over HTTP+JSON": (url) => connectCurrent(url, current.RestTransportFactory),
  "0.3.14": connectOlder,
};

for (const [name, connect] of Object.entries(CLIENTS)) {
  Deno.test(`the official client ${name}`, async (t) => {
    await using agent = await startAgent({ env: OPERATOR, behaviour: { chunks: ["Hel", "lo"] } });
    const a2a = await connect(agent.url);
    const hold = () => agent.provider.queue({ chunks: ["Hel", "lo"], hold: "mid-stream" });

    await t.step("discovers the card, and the extended card", async () => {
      assertEquals((await a2a.client.getAgentCard()).skills[0].id, "smart-routing");
    });

    await t.step("sends and gets", async () => {
      const task = await a2a.send("Hi");
      assertEquals([stateOf(task), answerOf(task)], ["completed", "Hello"]);
      assertStringIncludes(task.metadata.routing_explanation, 'via provider "a"');
      assertEquals(await a2a.get(task.id), task);
    });

    await t.step("streams", async () => {
      const events = await Array.fromAsync(a2a.stream("Hi"));
      assertEquals(events.flatMap((e) => stateOf(e) ?? []), ["submitted", "working", "completed"]);
      assertEquals(answerOf(...events), "Hello");
    });

    await t.step("completes a tool loop", async () => {
      agent.provider.queue(callThenAnswer, callThenAnswer);
      const task = await a2a.send("Rome?", { metadata: { tools: TOOLS } });
      assertEquals(listCalls(task).map(({ name, args }) => ({ name, args })), CALLS);
      const results = listCalls(task).map((call) => resultPart(a2a.version, call));
      const events = await Array.fromAsync(a2a.stream(results, { taskId: task.id }));
      assertEquals([stateOf(events.at(-1)), answerOf(...events)], ["completed", "Sunny at noon"]);
    });

    await t.step("resubscribes", async () => {
      hold();
      const first = a2a.stream("Hi");
      const [{ id }] = await readUntil(first, isChunk);
      const second = a2a.subscribe(id);
      const { value: snapshot } = await second.next();
      agent.provider.release();
      assertEquals(answerOf(snapshot), "Hel");
      assertEquals(answerOf(snapshot, ...await Array.fromAsync(second)), "Hello");
      await Array.fromAsync(first);
    });

    await t.step("cancels", async () => {
      hold();
      const events = a2a.stream("Hi");
      const [{ id }] = await readUntil(events, isChunk);
      assertEquals(stateOf(await a2a.cancel(id)), "canceled");
      assertEquals(stateOf((await Array.fromAsync(events)).at(-1)), "canceled");
    });

    await t.step("gets typed errors", async () => {
      const { id } = await a2a.send("Hi");
      const errorOf = async (action) => (await assertRejects(action)).constructor.name;
      assertStringIncludes(await errorOf(() => a2a.get("missing")), "TaskNotFound");
      assertStringIncludes(await errorOf(() => a2a.cancel(id)), "TaskNotCancelable");
      await assertRejects(() => a2a.subscribe("missing").next(), Error, "Task not found");
    });
  });
}
