import { assertEquals, assertMatch } from "@std/assert";
import { HttpJsonError } from "../../schemas/routes/http_json.ts";
import { framesOf, startServer } from "../support/server.ts";
import { conforming, interview, OPERATOR, speak, stateOf, V1, withSkill } from "./support.ts";

Deno.test("the HTTP+JSON binding", async (t) => {
  await using server = await startServer({ ...withSkill(interview), env: OPERATOR });
  const a2a = speak(V1, server);
  const { task } = (await server.post("/a2a/message:send", a2a.params("Hi"))).body;
  const path = `/a2a/tasks/${task.id}`;

  await t.step("gives what JSON-RPC gives, with params from the query", async () => {
    assertEquals((await server.get(path)).body, await a2a.get(task.id));
    assertEquals((await server.get(`${path}?historyLength=0`)).body.history, undefined);
    assertEquals(
      (await server.get("/a2a/tasks?pageSize=1&includeArtifacts=true&status=&contextId=")).body,
      await a2a.call("list", { pageSize: 1, includeArtifacts: true }),
    );
    assertEquals((await server.get("/a2a/extendedAgentCard")).body, await a2a.call("extendedCard"));
  });

  await t.step("replies with a2a+json only when the request names it", async () => {
    const typeOf = async (headers) =>
      (await server.get(path, { headers })).headers.get("content-type");
    assertEquals(await typeOf({ accept: "application/a2a+json" }), "application/a2a+json");
    assertMatch(await typeOf({}), /^application\/json/);
  });

  await t.step("keeps webhooks", async () => {
    const hooks = `${path}/pushNotificationConfigs`;
    const hook = { id: "a/b c", url: "https://hooks.example.invalid/" };
    const one = `${hooks}/${encodeURIComponent(hook.id)}`;
    const made = await server.post(hooks, { ...hook, task_id: "ignored" });
    assertEquals([made.status, made.body], [201, { taskId: task.id, ...hook }]);
    assertEquals((await server.get(one)).body, made.body);
    assertEquals((await server.get(hooks)).body, { configs: [made.body], nextPageToken: "" });
    assertEquals((await server.request("DELETE", one)).status, 204);
    assertEquals((await server.get(one)).status, 404);
  });

  await t.step("subscribes by GET or POST, and cancels with no body", async () => {
    const streams = await Promise.all(
      ["GET", "POST"].map((verb) => server.fetch(verb, `${path}:subscribe`)),
    );
    assertEquals(stateOf((await server.post(`${path}:cancel`)).body), "canceled");
    for (const stream of streams) {
      const frames = await Array.fromAsync(framesOf(stream));
      assertEquals(frames.flatMap(Object.keys), ["task", "statusUpdate"]);
    }
  });

  await t.step("gives errors as google.rpc.Status", async () => {
    const send = (body, headers) => server.post("/a2a/message:send", body, { headers });
    const done = await a2a.send("Teal", { taskId: (await a2a.send("Hi")).id });
    const cases = [
      [server.get("/a2a/tasks/none"), 404, "NOT_FOUND", "TASK_NOT_FOUND"],
      [
        server.post(`/a2a/tasks/${done.id}:cancel`),
        409,
        "FAILED_PRECONDITION",
        "TASK_NOT_CANCELABLE",
      ],
      [server.post(`${path}:subscribe`), 400, "FAILED_PRECONDITION", "UNSUPPORTED_OPERATION"],
      [send("{"), 400, "INVALID_ARGUMENT", "PARSE_ERROR"],
      [send([]), 400, "INVALID_ARGUMENT", "INVALID_PARAMS"],
      [
        send({}, { "content-type": "text/plain" }),
        415,
        "INVALID_ARGUMENT",
        "CONTENT_TYPE_NOT_SUPPORTED",
      ],
      [send({}, { "A2A-Version": "0.3" }), 400, "FAILED_PRECONDITION", "VERSION_NOT_SUPPORTED"],
      [server.as("wrong-key").get(path), 401, "UNAUTHENTICATED", "UNAUTHORIZED"],
    ];
    for (const [reply, code, name, reason] of cases) {
      const { status, body } = await reply;
      const { error } = conforming(HttpJsonError, body);
      assertEquals([status, error.code, error.status, error.details[0].reason], [
        code,
        code,
        name,
        reason,
      ]);
    }
  });
});
