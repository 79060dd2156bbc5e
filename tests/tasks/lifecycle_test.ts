import {
  assert,
  assertEquals,
  assertGreater,
  assertStringIncludes,
  assertThrows,
} from "@std/assert";
import * as fc from "fast-check";
import { Output } from "../../src/tasks/output.ts";
import { Feed } from "../../src/tasks/feed.ts";
import { advance, isFinal, TASK_STATES } from "../../src/tasks/mod.ts";
import { updatesBetween } from "../../src/tasks/updates_between.ts";
import { startProcess } from "../support/process.ts";
import { startProvider } from "../support/provider.ts";
import { PRICE } from "../support/routed.ts";
import { ask, startServer } from "../support/server.ts";
import { testSkill } from "../support/skill.ts";

const submitted = { at: 0, state: "submitted" };
const BLANK = { node: "here", status: submitted, events: [submitted], artifacts: [], metadata: {} };

const textIn = (artifacts) =>
  artifacts.flatMap(({ parts }) => parts).map(({ text }) => text).join("");
const replay = (text, updates) =>
  updates.filter(({ kind }) => kind === "artifact")
    .reduce((sofar, { append, artifact }) => (append ? sofar : "") + textIn([artifact]), text);

Deno.test("a final state never changes, and the events record every change", () => {
  const later = fc.constantFrom(...TASK_STATES.slice(1));
  fc.assert(
    fc.property(fc.array(later), (states) => {
      let task = BLANK;
      for (const [at, state] of states.entries()) {
        if (isFinal(task.status.state)) assertThrows(() => advance(task, { at, state }));
        else task = advance(task, { at, state });
      }
      const end = states.findIndex(isFinal);
      assertEquals(
        task.events.slice(1).map(({ state }) => state),
        end < 0 ? states : states.slice(0, end + 1),
      );
    }),
    { seed: 1 },
  );
});

Deno.test("a reader who joins at any moment, here or through the store, gets the whole answer", async () => {
  const step = fc.oneof(
    fc.string({ minLength: 1, unit: fc.constantFrom("a", "b") }),
    fc.constantFrom(null, true),
  );
  await fc.assert(
    fc.asyncProperty(fc.array(step, { maxLength: 30 }), async (steps) => {
      const [answer, feed, readers] = [new Output(), new Feed(), []];
      const view = () => ({ ...BLANK, artifacts: answer.artifacts() });
      for (const step of steps) {
        if (step === null) answer.clear();
        else if (step === true) readers.push(feed.subscribe(view()));
        else feed.push(answer.add({ kind: "text", text: step }));
      }
      const done = advance(view(), { at: 1, state: "completed" });
      feed.publish(done, [...answer.closingUpdates(), { kind: "status", status: done.status }]);
      for (const reader of readers) {
        const known = textIn(reader.snapshot.artifacts);
        assertEquals(replay(known, await reader.next()), textIn(done.artifacts));
        assertEquals(replay(known, updatesBetween(reader.snapshot, done)), textIn(done.artifacts));
      }
    }),
    { seed: 2 },
  );
});

Deno.test("a reader that falls far behind has a bounded backlog and loses nothing", async () => {
  const [answer, feed] = [new Output(), new Feed()];
  const reader = feed.subscribe(BLANK);
  for (let count = 0; count < 5000; count++) {
    feed.push(answer.add({ kind: "text", text: `${count} ` }));
  }
  const updates = await reader.next();
  assert(updates.length <= 1000);
  assertEquals(replay("", updates), textIn(answer.artifacts()));
});

Deno.test("a skill that throws, or returns what cannot be stored, fails its task", async () => {
  const skills = [
    testSkill("throws", () => Promise.reject(new Error("broke on operator-key"))),
    testSkill("bigint", () => ({ metadata: { count: 1n } })),
  ];
  await using server = await startServer({ skills, env: { OMNIROUTE_API_KEY: "operator-key" } });
  assertEquals((await server.send("hi", {}, "throws")).body.error.message, "broke on [secret]");
  assertStringIncludes((await server.send("hi", {}, "bigint")).body.error.message, "BigInt");
  assertEquals((await server.get("/api/a2a/tasks?state=failed")).body.total, 2);
});

Deno.test("after kill -9 a finished task is still there, and a running one has failed", async () => {
  await using provider = await startProvider({ text: "kept" });
  const config = { providers: { a: provider.entry({ price: PRICE }) } };
  await using first = await startProcess({ config });
  provider.queue({ hold: "headers" });
  const frames = await first.stream("message/stream", ask("hi"));
  const running = (await frames.next()).value.params.task.id;
  await provider.nextCall();
  const finished = (await first.send("hi")).body.result.task.id;
  await first.kill();
  await frames.next().catch(() => {});

  await using second = await startProcess({ config, dataDir: first.dataDir });
  const read = async (id) => (await second.get(`/api/a2a/tasks/${id}`)).body.task;
  assertEquals((await read(finished)).artifacts, [{ type: "text", content: "kept" }]);
  const interrupted = await read(running);
  assertEquals(interrupted.state, "failed");
  assertStringIncludes(interrupted.events.at(-1).message, "restarted");
  const [call] = (await second.get(`/api/usage/attempts?taskId=${running}`)).body.attempts;
  assertGreater(call.cost, 0);
  const { actual, actual_is_estimate } = interrupted.metadata.cost_envelope;
  assertEquals([actual, actual_is_estimate], [call.cost, true]);
});

Deno.test("a file sent to a skill that takes none is refused, not ignored", async () => {
  await using server = await startServer();
  const message = {
    messageId: "m",
    role: "ROLE_USER",
    parts: [{ raw: "AA==", mediaType: "image/png" }],
  };
  const send = async (skill) =>
    (await server.rpc("SendMessage", { message, metadata: { skill } })).body;
  assertEquals((await send("health-report")).error.code, -32005);
  assertEquals((await send("cost-analysis")).result.task.status.state, "TASK_STATE_COMPLETED");
});
