import { assert, assertEquals, assertLess } from "@std/assert";
import { startProvider } from "../support/provider.ts";
import { startServer } from "../support/server.ts";
import { until } from "../support/until.ts";
import {
  answerOf,
  isChunk,
  readUntil,
  speak,
  startAgent,
  startReceiver,
  stateOf,
  testInEachVersion,
  V1,
  withSkill,
} from "./support.ts";

const CHUNKS = ["One ", "two ", "three"];
const HELD = { chunks: CHUNKS, hold: "mid-stream" };

testInEachVersion("a streamed answer is one artifact, equal to a later get", async (version) => {
  await using agent = await startAgent({ behaviour: HELD });
  const a2a = speak(version, agent);
  const stream = await a2a.stream("Count");
  const events = await readUntil(stream, isChunk);
  agent.provider.release();
  events.push(...await Array.fromAsync(stream));

  const chunks = events.filter(isChunk);
  assertEquals(new Set(chunks.map(({ artifact }) => artifact.artifactId)).size, 1);
  assertEquals(chunks.map(({ append }) => append), chunks.map((_, at) => at > 0));
  assertEquals(chunks.map(({ lastChunk }) => lastChunk), chunks.map((c) => c === chunks.at(-1)));
  assertEquals(chunks.at(-1).artifact.parts.length, 1);
  assertEquals(answerOf(...events), "One two three");
  const task = await a2a.get(events[0].id);
  assertEquals(task.artifacts[0].parts, [version.text("One two three")]);
  assertEquals(events.at(-1).metadata, task.metadata);
  const finals = events.filter((event) => "final" in event).map(({ final }) => final);
  assertEquals(finals, version === V1 ? [] : [false, true]);
});

testInEachVersion(
  "a task outlives its stream, and a new one has no gap or repeat",
  async (version) => {
    await using agent = await startAgent({ behaviour: HELD });
    const a2a = speak(version, agent);
    const connection = new AbortController();
    const dropped = await a2a.stream("Count", {}, { signal: connection.signal });
    const [{ id }] = await readUntil(dropped, isChunk);
    connection.abort();
    await until(async () => (await agent.get("/api/a2a/status")).body.tasks.activeStreams === 0);

    const again = await a2a.subscribe(id);
    agent.provider.release();
    const events = await Array.fromAsync(again);
    assertEquals([stateOf(events[0]), answerOf(events[0])], ["working", "One "]);
    assertEquals([stateOf(events.at(-1)), answerOf(...events)], ["completed", "One two three"]);
    assertEquals(agent.provider.calls.length, 1);
  },
);

testInEachVersion("subscribers of a detached task all see the same events", async (version) => {
  await using agent = await startAgent({ behaviour: { chunks: CHUNKS, hold: "first-token" } });
  const a2a = speak(version, agent);
  const { id } = await a2a.start("Count");
  const streams = await Promise.all([1, 2, 3].map(() => a2a.subscribe(id)));
  const call = await agent.provider.nextCall();
  call.release();
  const [first, ...others] = await Promise.all(streams.map((stream) => Array.fromAsync(stream)));
  assert(call.stream);
  assertEquals(answerOf(...first), "One two three");
  assertEquals(others, [first, first]);
});

testInEachVersion("with allow_restart, a cut answer is replaced", async (version) => {
  await using provider = await startProvider({ chunks: ["Whole ", "answer"] });
  provider.queue({ chunks: ["Half an"], hold: "mid-stream", cut: true });
  await using agent = await startServer({
    config: { providers: { a: provider.entry(), b: provider.entry() } },
  });
  const stream = await speak(version, agent).stream("Hi", { metadata: { allow_restart: true } });
  const events = await readUntil(stream, isChunk);
  provider.release();
  events.push(...await Array.fromAsync(stream));
  const starts = events.filter((event) => event.append === false);
  assertEquals(starts.length, 2);
  assertEquals(answerOf(starts[0]), "Half an");
  assertEquals(starts[1].artifact.artifactId, starts[0].artifact.artifactId);
  assertEquals([stateOf(events.at(-1)), answerOf(...events)], ["completed", "Whole answer"]);
});

testInEachVersion("text that anyone has streamed is not taken back unasked", async (version) => {
  await using provider = await startProvider({ chunks: ["Whole ", "answer"] });
  await using hook = startReceiver();
  await using agent = await startServer({
    config: {
      providers: { a: provider.entry(), b: provider.entry() },
      push: { allowedHosts: ["127.0.0.1"] },
    },
  });
  const a2a = speak(version, agent);
  const cutOnce = () => provider.queue({ chunks: ["Half an"], hold: "mid-stream", cut: true });
  const subscribed = async () => a2a.subscribe((await a2a.start("Hi")).id);
  for (const open of [() => a2a.stream("Hi"), subscribed]) {
    cutOnce();
    const stream = await open();
    const events = await readUntil(stream, (event) => answerOf(event) !== "");
    provider.release();
    events.push(...await Array.fromAsync(stream));
    assertEquals([stateOf(events.at(-1)), answerOf(...events)], ["failed", "Half an"]);
  }

  // Polling shows the text whole each time, and a webhook gets it only at the end.
  cutOnce();
  const { id } = await a2a.start("Hi", { configuration: version.inlineHook({ url: hook.url }) });
  await until(async () => answerOf(await a2a.get(id)) === "Half an");
  provider.release();
  await until(() =>
    /completed/i.test(
      JSON.stringify(
        hook.posts.at(-1)?.body.status ?? hook.posts.at(-1)?.body.statusUpdate?.status ?? "",
      ),
    )
  );
  assertEquals(answerOf(await a2a.get(id)), "Whole answer");
  assertEquals(JSON.stringify(hook.posts).includes("Half an"), false);
});

testInEachVersion("when cancel races with completion, all see the one ending", async (version) => {
  await using agent = await startAgent({ behaviour: HELD });
  const a2a = speak(version, agent);
  for (const lead of ["cancel", "neither", "answer"]) {
    const waiting = a2a.send("Count");
    const call = await agent.provider.nextCall();
    const { id } = await until(async () =>
      (await agent.get("/api/a2a/tasks?state=working")).body.tasks[0]
    );
    const stream = await a2a.subscribe(id);
    if (lead === "answer") await (call.release(), waiting);
    const cancelling = agent.rpc(version.methods.cancel.name, { id });
    if (lead === "cancel") await cancelling;
    call.release();

    const { result, error } = (await cancelling).body;
    const ending = result ? "canceled" : "completed";
    assertEquals(error?.code, result ? undefined : -32002);
    if (lead !== "neither") assertEquals(ending, lead === "cancel" ? "canceled" : "completed");
    const seen = [await waiting, (await Array.fromAsync(stream)).at(-1), await a2a.get(id)];
    assertEquals(seen.map(stateOf), [ending, ending, ending]);
  }
});

testInEachVersion("a task that has ended is answered as the version says", async (version) => {
  await using agent = await startAgent({ behaviour: HELD });
  const a2a = speak(version, agent);
  const { id } = await a2a.start("Count");
  const call = await agent.provider.nextCall();
  const cancelled = await a2a.call("cancel", { id });
  await until(() => call.closed);
  assertEquals((await a2a.refusal("send", a2a.params("More", { taskId: id }))).code, -32004);
  if (version === V1) {
    assertEquals(await a2a.call("cancel", { id }), cancelled);
    assertEquals((await a2a.refusal("subscribe", { id })).code, -32004);
  } else {
    assertEquals((await a2a.refusal("cancel", { id })).code, -32002);
    assertEquals(await Array.fromAsync(await a2a.subscribe(id)), [cancelled]);
  }
});

Deno.test("a reader that is behind gets joined chunks, and holds up nobody", async () => {
  const go = Promise.withResolvers();
  const count = 5_000;
  await using agent = await startAgent(withSkill(async (_, { emit }) => {
    await go.promise;
    for (let n = 0; n < count; n++) emit(`${n},`);
    return { metadata: {} };
  }));
  const a2a = speak(V1, agent);
  const { id } = await a2a.start("Go");
  const [late, prompt] = [await a2a.subscribe(id), await a2a.subscribe(id)];
  go.resolve();
  const whole = Array.from({ length: count }, (_, n) => `${n},`).join("");
  assertEquals(answerOf(...await Array.fromAsync(prompt)), whole);
  const events = await Array.fromAsync(late);
  assertEquals(answerOf(...events), whole);
  assertLess(events.length, count / 2);
});
