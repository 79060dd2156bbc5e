import { assert, assertEquals, assertRejects } from "@std/assert";
import * as fc from "fast-check";
import { Answer } from "../../sdk/answer.ts";
import { ApiError, StreamError, TaskError } from "../../sdk/mod.ts";
import { textOf } from "../../src/mod.ts";
import { testSkill } from "../support/skill.ts";
import { until } from "../support/until.ts";
import { brittleFetch, startWorld, TO_A } from "./world.ts";

const TO_BOTH = { prompt: "Hello", metadata: { combo: "both" } };

/** What a screen would show after these events. */
function shown(events) {
  const apply = (text, event) =>
    event.type === "restart" ? "" : event.type === "text" ? text + event.text : text;
  return events.reduce(apply, "");
}

/** The types of the events, with each run of `text` as one. */
function outline(events) {
  return events.map(({ type }) => type).filter((type, i, all) => type !== all[i - 1]);
}

const afterFrameWith = (part, text) => text.includes(part) && text.endsWith("\n\n");

Deno.test("the text is whole, and sent for once, wherever the connection drops", async () => {
  await using world = await startWorld();
  const drop = async (marker, how) => {
    const link = brittleFetch((text, n) => n === 0 && text.endsWith(marker) && how);
    const events = await Array.fromAsync(world.connect(link).streamText(TO_A));
    assertEquals(outline(events), ["start", "text", "done"], marker);
    assertEquals([shown(events), events.at(-1).text], ["Grüße aus 東京", "Grüße aus 東京"]);
    assertEquals(events.at(-1).metadata.provider, "a");
    assertEquals(link.methods.slice(0, 2), ["SendStreamingMessage", "SubscribeToTask"]);
  };
  const markers = ["}\n\n", "Grü", "aus", "東京", "TASK_STATE_COMPLETED"];
  await Promise.all(markers.flatMap((marker) => [drop(marker, "end"), drop(marker, "error")]));
  assertEquals(world.a.calls.length, markers.length * 2);
});

Deno.test("a task that is still running is picked up, as often as it takes", async () => {
  await using world = await startWorld();
  world.a.set({ chunks: ["one ", "two"], hold: "mid-stream" });
  const link = brittleFetch((text, n) => {
    if (!afterFrameWith("one ", text)) return false;
    return n < 3 ? "error" : world.a.release();
  });
  const events = await Array.fromAsync(world.connect(link).streamText(TO_A, { reconnects: 1 }));
  assertEquals(events.filter(({ type }) => type === "text").map(({ text }) => text), [
    "one ",
    "two",
  ]);
  assertEquals(link.methods, ["SendStreamingMessage", ...Array(3).fill("SubscribeToTask")]);
});

Deno.test("a connection that goes silent counts as dropped", async () => {
  await using world = await startWorld();
  const { task } = await world.client.send(TO_A);
  const opening = {
    task: { id: task.id, contextId: "c", status: { state: "TASK_STATE_WORKING" } },
  };
  const frame = `data: ${JSON.stringify({ jsonrpc: "2.0", id: 1, result: opening })}\n\n`;
  const start = (stream) => stream.enqueue(new TextEncoder().encode(frame));
  const headers = { "content-type": "text/event-stream" };
  const silent = [new Response(new ReadableStream({ start }), { headers })];
  const client = world.connect({
    streamIdleMs: 10,
    fetch: (request) => silent.pop() ?? fetch(request),
  });
  assertEquals(shown(await Array.fromAsync(client.streamText(TO_A))), "Grüße aus 東京");
});

for (const connected of [true, false]) {
  Deno.test(`a restarted answer is signalled, ${connected ? "live" : "after a drop"}`, async () => {
    await using world = await startWorld();
    world.a.set({ chunks: ["Half "], hold: "mid-stream", drop: true });
    const link = brittleFetch((text, n) => {
      if (n > 0 || !afterFrameWith("Half ", text)) return false;
      world.a.release();
      return !connected && until(() => world.b.calls.length === 1).then(() => "error");
    });
    const events = await Array.fromAsync(world.connect(link).streamText(TO_BOTH));
    assertEquals(outline(events), ["start", "text", "restart", "text", "done"]);
    assertEquals([shown(events), events.at(-1).text], ["Another answer", "Another answer"]);
  });
}

Deno.test("whatever updates are missed, a snapshot sets the text right", () => {
  const step = fc.record({
    text: fc.string({ unit: fc.constantFrom("a", "b"), maxLength: 3 }),
    append: fc.boolean(),
    missed: fc.boolean(),
  });
  fc.assert(
    fc.property(fc.array(step), (steps) => {
      const artifact = (text) => ({ artifactId: "answer", parts: [{ text }] });
      const answer = new Answer();
      const events = [];
      let truth = "";
      let behind = false;
      for (const { text, append, missed } of steps) {
        truth = append ? truth + text : text;
        if (!missed) {
          events.push(
            ...behind ? answer.restore([artifact(truth)]) : answer.update(artifact(text), append),
          );
          assertEquals([shown(events), answer.text], [truth, truth]);
        }
        behind = missed;
      }
      if (steps.every(({ append }) => append)) assert(!outline(events).includes("restart"));
    }),
    { seed: 1, numRuns: 300 },
  );
});

Deno.test("a stream that cannot go on throws, and never sends again", async (t) => {
  await using world = await startWorld();
  const { a, client, connect } = world;
  a.set({ chunks: ["one ", "two"], hold: "mid-stream" });
  const readAll = (from, options) => () => Array.fromAsync(from.streamText(TO_A, options));

  await t.step("dropped before the task was named", async () => {
    const link = brittleFetch(() => "error");
    const error = await assertRejects(readAll(connect(link)), StreamError);
    assertEquals([error.taskId, link.methods], [undefined, ["SendStreamingMessage"]]);
  });

  await t.step("out of reconnects: the task runs on, and can be followed", async () => {
    const link = brittleFetch((text, n) => (n > 0 || afterFrameWith("one ", text)) && "error");
    const error = await assertRejects(readAll(connect(link), { reconnects: 2 }), StreamError);
    assertEquals(link.methods, ["SendStreamingMessage", "SubscribeToTask", "SubscribeToTask"]);
    a.release();
    assertEquals(shown(await Array.fromAsync(client.followText(error.taskId))), "one two");
  });

  await t.step("the key was revoked meanwhile", async () => {
    const { id, key } = await client.api.createKey({ body: { name: "brief" } });
    const link = brittleFetch(async (text) =>
      afterFrameWith("one ", text) && await client.api.revokeKey({ path: { id } }) && "error"
    );
    const error = await assertRejects(readAll(connect({ ...link, apiKey: key })), ApiError);
    assertEquals(error.status, 401);
  });

  await t.step("the task fails", async () => {
    a.set({ status: 400, message: "Bad prompt" });
    const error = await assertRejects(readAll(client), TaskError, "Bad prompt");
    assertEquals([error.task.state, error.metadata.dispatched_model], ["failed", "a/m"]);
  });
});

Deno.test("aborting or leaving cancels the task, unless it is to keep running", async () => {
  await using world = await startWorld();
  const { a, client } = world;
  a.set({ chunks: ["one ", "two"], hold: "mid-stream" });
  async function stateAfter(atText, options) {
    let taskId;
    const read = async () => {
      for await (const event of client.streamText(TO_A, options)) {
        taskId ??= event.taskId;
        if (event.type === "text" && await atText(taskId) === "leave") break;
      }
    };
    const error = await read().catch((error) => error);
    return [(await client.getTask(taskId)).state, error?.name];
  }
  const controller = new AbortController();
  const { signal } = controller;
  assertEquals(await stateAfter(() => controller.abort(), { signal }), ["cancelled", "AbortError"]);
  assertEquals(await stateAfter(() => "leave"), ["cancelled", undefined]);
  assertEquals(await stateAfter(client.cancelTask), ["cancelled", "TaskError"]);
  assertEquals(await stateAfter(() => "leave", { keepRunning: true }), ["working", undefined]);

  async function leaveFollowing(id) {
    const following = client.followText(id, { keepRunning: undefined });
    await following.next();
    await following.return();
    return "leave";
  }
  assertEquals(await stateAfter(leaveFollowing, { keepRunning: true }), ["working", undefined]);
});

Deno.test("conversations, questions and bare messages", async () => {
  const greeter = testSkill("greeter", ({ message, messages }, { emit }) => {
    if (messages.length === 1) return { inputRequired: "Who are you?" };
    emit(`Hello, ${textOf(message.parts)}`);
    return { metadata: {} };
  }, { reply: ({ message }) => textOf(message.parts) === "ping" ? "pong" : undefined });
  await using world = await startWorld({ skills: [greeter] });
  const say = (request) => Array.fromAsync(world.client.streamText(request));

  const [{ contextId }] = await say(TO_A);
  await say({ ...TO_A, prompt: [{ text: "And then?" }], contextId });
  const said = world.a.calls[1].body.messages.map(({ content }) => content);
  assertEquals(said, ["Hello", "Grüße aus 東京", "And then?"]);

  const { type, taskId, question } = (await say({ skill: "greeter", prompt: "Hi" })).at(-1);
  assertEquals([type, question], ["input-required", "Who are you?"]);
  assertEquals((await say({ taskId, prompt: "a tester" })).at(-1).text, "Hello, a tester");
  assertEquals(await say({ skill: "greeter", prompt: "ping" }), [{
    type: "message",
    text: "pong",
  }]);
});
