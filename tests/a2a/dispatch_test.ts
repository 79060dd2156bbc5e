import { assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { V03_METHODS } from "../../schemas/rpc/v03.ts";
import { V1_METHODS } from "../../schemas/rpc/v1.ts";
import { ROUTING_EXTENSION } from "../../src/a2a/mod.ts";
import { ask } from "../support/server.ts";
import { answerOf, speak, startAgent, stateOf, V03, V1 } from "./support.ts";

const saying = (name, value) => ({ headers: { [name]: value } });

Deno.test("the JSON-RPC endpoint", async (t) => {
  await using agent = await startAgent();
  const codeOf = async (...call) => (await agent.rpc(...call)).body.error?.code;

  await t.step("answers in the dialect that the method and params show", async () => {
    const keysOf = async (method, params) =>
      Object.keys((await agent.rpc(method, params)).body.result)[0];
    const parts = [{ text: "Hi" }];
    const handWritten = { message: { messageId: "m", role: "user", parts } };
    assertEquals(await keysOf("message/send", handWritten), "kind");
    assertEquals(await keysOf("message/send", { message: { content: "Hi" } }), "task");
    assertEquals(
      await keysOf("message/send", { skill: "smart-routing", message: { parts } }),
      "task",
    );
    assertEquals(await codeOf("tasks/get", { taskId: "none" }), -32601);
    assertEquals(await codeOf("tasks/get", { id: "none" }), -32001);
    assertEquals(await codeOf("tasks/list", {}), -32601);
  });

  await t.step("takes the versions it serves, from the header or the query", async () => {
    for (
      const [version, code] of [
        ["", -32001],
        ["0.3.0", -32001],
        ["1.0.1", -32001],
        ["1.1", -32009],
        ["10", -32009],
        ["x", -32009],
      ]
    ) {
      assertEquals(
        await codeOf("GetTask", { id: "none" }, saying("A2A-Version", version)),
        code,
        version,
      );
    }
    const { body } = await agent.post("/a2a/?A2A-Version=2.0", {
      jsonrpc: "2.0",
      id: 0,
      method: "GetTask",
    });
    assertEquals([body.id, body.error.data[0].reason], [0, "VERSION_NOT_SUPPORTED"]);
  });

  await t.step("checks JSON, then the envelope, the method and the params", async () => {
    const bodies = [
      ["{", null, -32700],
      [[], null, -32600],
      [{ jsonrpc: "1.0", id: "a", method: "Nope" }, "a", -32600],
      [{ jsonrpc: "2.0", id: {}, method: "GetTask" }, null, -32600],
      [{ jsonrpc: "2.0", id: 7, method: "Nope", params: 1 }, 7, -32601],
      [{ jsonrpc: "2.0", method: "GetTask", params: [] }, null, -32602],
    ];
    for (const [sent, id, code] of bodies) {
      const { status, body } = await agent.post("/a2a", sent);
      assertEquals([status, body.id, body.error.code], [200, id, code]);
    }
  });

  await t.step("names the field that is wrong", async () => {
    for (const version of [V03, V1]) {
      const a2a = speak(version, agent);
      const faults = [
        [a2a.params([]), "params.message.parts:"],
        [a2a.params([{ text: "a", data: {} }]), "params.message.parts.0: give exactly one"],
        [a2a.params([version.file("not base64!", "image/png")]), "expected base64"],
        [a2a.params("Hi", { contextId: "a\0b" }), "contextId: must be"],
        [a2a.params("Hi", { contextId: "c".repeat(257) }), "params.message.contextId"],
        [a2a.params("Hi", { role: "robot" }), "params.message.role"],
        [a2a.params("Hi", { configuration: { historyLength: -1 } }), "historyLength"],
      ];
      for (const [params, field] of faults) {
        const { code, message } = await a2a.refusal("send", params);
        assertEquals(code, -32602);
        assertStringIncludes(message, field);
      }
    }
  });

  await t.step("reads protobuf JSON: snake_case, nulls, empty ids and numbers", async () => {
    const { task } = await speak(V1, agent).call("send", {
      tenant: "",
      message: {
        message_id: "m",
        role: 1,
        context_id: "chat",
        task_id: "",
        metadata: null,
        parts: [{ text: "Hi", data: null, media_type: "" }],
      },
      configuration: { history_length: "1", return_immediately: null },
    });
    assertEquals([stateOf(task), answerOf(task), task.contextId], ["completed", "Hello", "chat"]);
    assertEquals(task.history[0].parts, [{ text: "Hi" }]);
  });

  await t.step("sends a stream's early error as each version's clients read it", async () => {
    const typeOf = async (method) =>
      (await agent.rpc(method, { id: "none" })).headers.get("content-type");
    assertMatch(await typeOf("tasks/resubscribe"), /^text\/event-stream/);
    assertMatch(await typeOf("SubscribeToTask"), /^application\/json/);
  });

  await t.step(
    "takes curl's default type, and plain text only in OmniRoute's dialect",
    async () => {
      const types = {
        "application/x-www-form-urlencoded": undefined,
        "Application/A2A+JSON; charset=utf-8": undefined,
        "text/plain": -32005,
      };
      for (const [type, code] of Object.entries(types)) {
        for (const { send } of [V03_METHODS, V1_METHODS]) {
          assertEquals(await codeOf(send.name, send.example, saying("content-type", type)), code);
        }
        assertEquals(
          await codeOf("message/send", ask("Hi"), saying("content-type", type)),
          undefined,
        );
      }
    },
  );

  await t.step("confirms the routing extension, and no other", async () => {
    for (const name of ["A2A-Extensions", "X-A2A-Extensions"]) {
      const echo = async (asked) =>
        (await agent.rpc("ListTasks", {}, saying(name, asked))).headers.get(name);
      assertEquals(await echo(`urn:other, ${ROUTING_EXTENSION}`), ROUTING_EXTENSION);
      assertEquals(await echo("urn:other"), null);
    }
  });

  await t.step("answers 503 on both bindings while switched off", async () => {
    await agent.access.settings.update({ a2aEnabled: false });
    const { status, body } = await agent.rpc("message/stream", V03_METHODS.stream.example);
    assertEquals([status, body.error.code], [503, -32000]);
    assertEquals((await agent.get("/a2a/tasks")).body.error.status, "UNAVAILABLE");
  });
});
