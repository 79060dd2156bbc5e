import { assertEquals, assertStringIncludes } from "@std/assert";
import { DatabaseSync } from "node:sqlite";
import { ManualClock } from "../support/clock.ts";
import { startRouted } from "../support/routed.ts";
import { testSkill } from "../support/skill.ts";
import { until } from "../support/until.ts";

const MINUTE = 60_000;

const skills = [
  testSkill("stuck", (_task, { signal }) => new Promise((_, reject) => signal.onabort = reject)),
  testSkill("asking", () => ({ inputRequired: "Which one?" })),
];

function rowsIn({ dataDir }, table) {
  using db = new DatabaseSync(`${dataDir}/omniroute.db`, { readOnly: true });
  return db.prepare(`SELECT COUNT(*) AS n FROM ${table}`).get().n;
}

const say = (server, text, contextId) =>
  server.rpc("SendMessage", {
    message: { messageId: "m", role: "ROLE_USER", parts: [{ text }], contextId },
  });

Deno.test("a finished task is gone after twice the time to live, and the sweep deletes it", async () => {
  const clock = new ManualClock();
  await using server = await startRouted({}, { clock });
  const replies = await Promise.all(
    Array.from({ length: 120 }, () => server.send("?", {}, "health-report")),
  );
  const path = `/api/a2a/tasks/${replies[0].body.result.task.id}`;
  const { task } = (await server.get(path)).body;
  assertEquals(Date.parse(task.expiresAt) - clock.now(), 10 * MINUTE);
  clock.advance(10 * MINUTE - 1);
  assertEquals((await server.get(path)).status, 200);
  clock.advance(1);
  assertEquals((await server.get(path)).status, 404);
  assertEquals((await server.get("/api/a2a/tasks")).body.total, 0);
  clock.advance(MINUTE);
  await until(() => rowsIn(server, "tasks") === 0);
});

Deno.test("the sweep takes large tasks a few at a time", async () => {
  const clock = new ManualClock();
  await using server = await startRouted({}, { clock });
  using db = new DatabaseSync(`${server.dataDir}/omniroute.db`, { timeout: 10_000 });
  // A batch's first turns are copied together, just before its tasks are deleted.
  db.exec(`CREATE TABLE copied (turns); CREATE TRIGGER note AFTER DELETE ON tasks
    BEGIN INSERT INTO copied SELECT COUNT(*) FROM turns; END`);
  for (let count = 0; count < 7; count++) await say(server, "word ".repeat(300_000));
  clock.advance(11 * MINUTE);
  await until(() => rowsIn(server, "tasks") === 0);
  const copied = db.prepare("SELECT DISTINCT turns FROM copied").all();
  assertEquals(copied.map(({ turns }) => turns), [3, 6, 7]);
});

Deno.test("a task with no progress fails, but not one with a live provider call", async () => {
  const clock = new ManualClock();
  await using server = await startRouted({ hold: "headers" }, { clock, skills });
  const [stuck, routed] = [server.send("hi", {}, "stuck"), server.send("hi")];
  const asking = (await server.send("hi", {}, "asking")).body.result;
  assertEquals([asking.task.state, asking.artifacts[0].content], ["working", "Which one?"]);
  await server.provider.nextCall();
  await until(async () => (await server.get("/api/a2a/tasks")).body.total === 3);
  await until(async () => {
    clock.advance(MINUTE);
    return (await server.get("/api/a2a/tasks?state=failed")).body.total === 2;
  });
  assertStringIncludes((await stuck).body.error.message, "expired");
  server.provider.release();
  assertEquals((await routed).body.result.task.state, "completed");
});

Deno.test("a first turn is remembered whether its task is still stored or not", async () => {
  const clock = new ManualClock();
  await using server = await startRouted({ text: "ok" }, { clock });
  const open = async (text) => (await say(server, text)).body.result.task.contextId;
  const follow = async (contextId) => {
    await say(server, "more", contextId);
    return server.provider.calls.at(-1).body.messages.map(({ content }) => content);
  };
  const [soon, late] = [await open("one"), await open("two")];
  await server.send("not a conversation");
  assertEquals(await follow(soon), ["one", "ok", "more"]);
  await until(() => (clock.advance(MINUTE), rowsIn(server, "tasks") === 0));
  assertEquals(rowsIn(server, "turns"), 3);
  assertEquals(await follow(late), ["two", "ok", "more"]);
  assertEquals(await follow(soon), ["one", "ok", "more", "ok", "more"]);
});

Deno.test("a conversation outlives its tasks, and is forgotten an hour after its last turn", async () => {
  const clock = new ManualClock();
  await using server = await startRouted({ text: "ok" }, { clock });
  const heard = () => server.provider.calls.at(-1).body.messages.map(({ content }) => content);
  for (const text of ["one", "two", "three"]) {
    clock.advance(59 * MINUTE);
    await say(server, text, "chat");
  }
  assertEquals(heard(), ["one", "ok", "two", "ok", "three"]);
  clock.advance(60 * MINUTE);
  await say(server, "four", "chat");
  assertEquals(heard(), ["four"]);
  await until(() => (clock.advance(61 * MINUTE), rowsIn(server, "turns") === 0));
});
