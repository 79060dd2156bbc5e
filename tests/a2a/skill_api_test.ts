import { assertEquals } from "@std/assert";
import * as fc from "fast-check";
import { startServer } from "../support/server.ts";
import { scenarioSkill } from "./scenario_skill.ts";
import {
  answerOf,
  interview,
  speak,
  stateOf,
  testInEachVersion,
  textIn,
  V03,
  V1,
  withSkill,
} from "./support.ts";

const echo = withSkill(({ message }, { emit }) => {
  message.parts.forEach((part) => emit(part));
  return { metadata: {} };
}, { inputModes: ["*/*"] });

testInEachVersion("a skill reads and emits every kind of part", async (version) => {
  await using server = await startServer(echo);
  const a2a = speak(version, server);
  const parts = [
    { ...version.text("Look"), metadata: { some_key: null } },
    version.data({ list_of: [1, null] }),
    version.file("AAEC", "application/octet-stream"),
    version.link("https://files.example.invalid/a.zip", "application/zip"),
  ];
  const events = await Array.fromAsync(await a2a.stream(parts));
  assertEquals(
    events.flatMap(({ artifact, lastChunk }) => artifact && !lastChunk ? artifact.parts : []),
    parts,
  );
  assertEquals((await a2a.get(events[0].id)).artifacts[0].parts, parts);
});

Deno.test("any JSON value survives as data, and 0.3 gets it in an object", async () => {
  await using server = await startServer(echo);
  const values = await fc.sample(fc.jsonValue({ maxDepth: 3 }), { seed: 4, numRuns: 200 });
  const sent = JSON.parse(JSON.stringify([null, false, "", ...values]));
  const task = await speak(V1, server).send(sent.map(V1.data));
  assertEquals(task.artifacts[0].parts, sent.map(V1.data));
  const isObject = (value) => value?.constructor === Object;
  const { result } = (await server.rpc("tasks/get", { id: task.id })).body;
  assertEquals(
    result.artifacts[0].parts,
    sent.map((value) => V03.data(isObject(value) ? value : { value })),
  );
});

testInEachVersion("a skill asks for input and is resumed", async (version) => {
  await using server = await startServer(withSkill(interview));
  const a2a = speak(version, server);
  const asked = (await Array.fromAsync(await a2a.stream("Paint it. "))).at(-1);
  assertEquals([stateOf(asked), textIn(asked.status.message.parts)], [
    "input-required",
    "Which colour?",
  ]);
  const { taskId, contextId } = asked;
  const watcher = await a2a.subscribe(taskId);

  const elsewhere = a2a.params(" Red", { taskId, contextId: "another" });
  assertEquals((await a2a.refusal("send", elsewhere)).code, -32602);
  const done = await a2a.send(" Teal", { taskId });
  assertEquals([done.id, done.contextId, stateOf(done)], [taskId, contextId, "completed"]);
  assertEquals(answerOf(done), "Paint it. Which colour? Teal");
  assertEquals(done.history.map(({ role }) => role === version.role), [true, false, true]);
  const watched = await Array.fromAsync(watcher);
  assertEquals(watched.flatMap((event) => stateOf(event) ?? []), [
    "input-required",
    "working",
    "completed",
  ]);
  assertEquals(answerOf(...watched), answerOf(done));
});

testInEachVersion("a skill replies with a bare message, and no task is made", async (version) => {
  await using server = await startServer({ skills: [scenarioSkill()], defaultSkill: "scenario" });
  const a2a = speak(version, server);
  const ids = { messageId: "tck-message-response", contextId: "chat" };
  const replies = [
    await a2a.send("Hi", ids),
    ...await Array.fromAsync(await a2a.stream("Hi", ids)),
  ];
  const expected = ["chat", undefined, [version.text("Direct message response")]];
  assertEquals(replies.map(({ contextId, taskId, parts }) => [contextId, taskId, parts]), [
    expected,
    expected,
  ]);
  assertEquals((await server.get("/api/a2a/status")).body.tasks.total, 0);
});
