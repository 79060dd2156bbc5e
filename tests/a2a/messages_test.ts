import {
  assertEquals,
  assertLess,
  assertMatch,
  assertNotEquals,
  assertStringIncludes,
} from "@std/assert";
import {
  answerOf,
  newKey,
  OPERATOR,
  speak,
  startAgent,
  stateOf,
  testInEachVersion,
  textIn,
  V03,
  V1,
} from "./support.ts";

const lastPrompt = ({ provider }) => provider.calls.at(-1).body.messages;

testInEachVersion("a conversation reaches the model, for its own caller only", async (version) => {
  await using agent = await startAgent({ env: OPERATOR, behaviour: { text: "Noted" } });
  const [owner, stranger] = [
    speak(version, await newKey(agent, "owner")),
    speak(version, await newKey(agent, "stranger")),
  ];
  const first = await owner.send("I like teal", { contextId: "chat-1" });
  const second = await owner.send("What do I like?", { contextId: "chat-1" });
  assertEquals([first.contextId, second.contextId], ["chat-1", "chat-1"]);
  assertNotEquals(second.id, first.id);
  assertEquals(lastPrompt(agent), [
    { role: "user", content: "I like teal" },
    { role: "assistant", content: "Noted" },
    { role: "user", content: "What do I like?" },
  ]);
  await stranger.send("What was said?", { contextId: "chat-1" });
  assertEquals(lastPrompt(agent), [{ role: "user", content: "What was said?" }]);
});

Deno.test("a long conversation loses its oldest turns to fit the model's window", async () => {
  await using agent = await startAgent({ model: { contextWindow: 2_000, maxOutputTokens: 200 } });
  const a2a = speak(V1, agent);
  const { contextId } = await a2a.send("Turn 0");
  for (let turn = 1; turn <= 8; turn++) {
    const task = await a2a.send(`Turn ${turn} ${"word ".repeat(400)}`, { contextId });
    assertEquals(stateOf(task), "completed");
  }
  const turns = lastPrompt(agent).filter(({ role }) => role === "user")
    .map(({ content }) => Number(content.split(" ")[1]));
  assertLess(turns.length, 6);
  assertEquals(turns.slice(-2), [7, 8]);
});

testInEachVersion("text, data, images and PDFs go to the model", async (version) => {
  await using agent = await startAgent({ model: { images: true, pdfs: true } });
  const parts = [
    version.text("Compare"),
    version.data({ snake_case: null }),
    // URL-safe, wrapped and unpadded, as protobuf JSON and `base64` may give it.
    version.file("-_-_\n-w", "image/png"),
    version.file("AAAA", "Image/JPG"),
    version.file(btoa("%PDF"), "application/pdf"),
    version.link("https://files.example.invalid/cat.png", "image/png"),
  ];
  assertEquals(stateOf(await speak(version, agent).send(parts)), "completed");
  const sent = JSON.stringify(lastPrompt(agent));
  assertMatch(sent, /snake_case\W+null/);
  assertStringIncludes(sent, "data:image/png;base64,+/+/+w==");
  assertStringIncludes(sent, "data:image/jpeg;base64,AAAA");
  assertStringIncludes(sent, `data:application/pdf;base64,${btoa("%PDF")}`);
  assertStringIncludes(sent, "https://files.example.invalid/cat.png");
});

testInEachVersion(
  "a part that no model can use is refused, and no URL is fetched",
  async (version) => {
    await using agent = await startAgent();
    const a2a = speak(version, agent);
    for (
      const part of [
        version.file("AAAA", "audio/wav"),
        version.link(`${agent.provider.url}/a.txt`, "text/plain"),
      ]
    ) {
      assertEquals((await a2a.refusal("send", a2a.params([part]))).code, -32005);
    }
    assertEquals(agent.provider.calls, []);
  },
);

testInEachVersion("metadata names the skill and its input", async (version) => {
  await using agent = await startAgent();
  const a2a = speak(version, agent);
  const report = await a2a.send("How are things?", { metadata: { skill: "health-report" } });
  const [text, data] = report.artifacts[0].parts;
  assertMatch(text.text, /^# Health/i);
  assertEquals(data, version.data(report.metadata));

  const params = a2a.params("Hi", { metadata: { temperature: 0.5 } });
  params.message.metadata = { temperature: 1, top_p: 0.25 };
  await a2a.call("send", params);
  const { temperature, top_p } = agent.provider.calls[0].body;
  assertEquals([temperature, top_p], [0.5, 0.25]);

  for (const metadata of [{ skill: "juggling" }, { skill: 7 }, { model: "nowhere/none" }]) {
    assertEquals((await a2a.refusal("send", a2a.params("Hi", { metadata }))).code, -32602);
  }
});

testInEachVersion("a provider's failure is a failed task, with its reason", async (version) => {
  await using agent = await startAgent({ behaviour: { status: 400, message: "Bad prompt" } });
  const task = await speak(version, agent).send("Hi");
  assertEquals(stateOf(task), "failed");
  assertStringIncludes(textIn(task.status.message.parts), "Bad prompt");
});

testInEachVersion("to another key, a task is exactly as a missing one", async (version) => {
  await using agent = await startAgent({ env: OPERATOR, behaviour: { hold: "headers" } });
  const [owner, stranger] = [
    speak(version, await newKey(agent, "owner")),
    speak(version, await newKey(agent, "stranger")),
  ];
  const hook = { id: "h", url: "https://hooks.example.invalid/" };
  const task = await owner.start("Hi", { configuration: version.inlineHook(hook) });
  const tries = (id) =>
    Promise.all([
      ...["get", "cancel", "subscribe"].map((method) => stranger.refusal(method, { id })),
      ...["send", "stream"].map((method) =>
        stranger.refusal(method, stranger.params("Hi", { taskId: id }))
      ),
      stranger.refusal("setWebhook", version.hook(id, hook)),
      ...["getWebhook", "listWebhooks", "deleteWebhook"].map((method) =>
        stranger.refusal(method, version.hookRef(id, "h"))
      ),
    ]);
  const refusals = await tries(task.id);
  assertEquals(refusals, await tries(crypto.randomUUID()));
  assertEquals(new Set(refusals.map(({ code }) => code)), new Set([-32001]));
  assertEquals(stateOf(await owner.get(task.id)), "working");
  assertEquals(
    version.hooksOf(await owner.call("listWebhooks", version.hookRef(task.id))).length,
    1,
  );
});

Deno.test("a task made in one dialect reads correctly in all three", async () => {
  await using agent = await startAgent();
  const messages = [{ role: "system", content: "Be brief" }, { role: "user", content: "Hi" }];
  const fromOmniroute = (await agent.rpc("message/send", { messages })).body.result.task.id;
  const ids = [
    fromOmniroute,
    (await speak(V03, agent).send("Hi")).id,
    (await speak(V1, agent).send("Hi")).id,
  ];
  for (const id of ids) {
    const { task } = (await agent.rpc("tasks/get", { taskId: id })).body.result;
    assertEquals([task.state, task.artifacts], ["completed", [{ type: "text", content: "Hello" }]]);
    assertEquals(task.input.messages.at(-1), { role: "user", content: "Hi" });
    for (const version of [V03, V1]) {
      const read = await speak(version, agent).get(id);
      assertEquals([stateOf(read), answerOf(read), read.metadata], [
        "completed",
        "Hello",
        task.metadata,
      ]);
      assertEquals(read.history.at(-1).parts, [version.text("Hi")]);
    }
  }
  const { history } = await speak(V1, agent).get(fromOmniroute);
  assertEquals(history.map(({ metadata }) => metadata), [{ role: "system" }, undefined]);
  assertEquals((await speak(V1, agent).get(fromOmniroute, { historyLength: 1 })).history, [
    history[1],
  ]);
  assertEquals("history" in await speak(V1, agent).get(fromOmniroute, { historyLength: 0 }), false);
});
