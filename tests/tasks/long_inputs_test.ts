import { assertEquals } from "@std/assert";
import { ManualClock } from "../support/clock.ts";
import { testOnEachEngine } from "../support/postgres.ts";
import { startRouted } from "../support/routed.ts";
import { testSkill } from "../support/skill.ts";
import { until } from "../support/until.ts";

const LONG = "Un très long texte — 长文本. ".repeat(400);
const skills = [
  testSkill(
    "asking",
    ({ messages }) => messages.length === 1 ? { inputRequired: "Which?" } : { metadata: {} },
  ),
];

async function say(server, text, ids, metadata) {
  const message = { messageId: "m", role: "ROLE_USER", parts: [{ text }], ...ids };
  return (await server.rpc("SendMessage", { message, metadata })).body.result.task;
}

async function storedHistory(server, id) {
  const { history } = (await server.rpc("GetTask", { id })).body.result;
  return history.map(({ parts }) => parts[0].text);
}

testOnEachEngine("a long prompt is read back, remembered, and deleted", async (store) => {
  const clock = new ManualClock();
  const { dataDir, env } = store;
  await using server = await startRouted({ text: "ok" }, { clock, dataDir, env });
  const { id, contextId } = await say(server, LONG);
  assertEquals(await storedHistory(server, id), [LONG]);
  const rows = async () => (await store.query("SELECT task_id FROM long_inputs")).length;
  assertEquals(await rows(), 1);

  await until(async () => (clock.advance(30_000), await rows() === 0));
  await say(server, "more", { contextId });
  const heard = server.provider.calls.at(-1).body.messages.map(({ content }) => content);
  assertEquals(heard, [LONG, "ok", "more"]);
});

testOnEachEngine("a long prompt stays in a task that is continued", async ({ dataDir, env }) => {
  await using server = await startRouted({}, { skills, dataDir, env });
  const { id } = await say(server, LONG, {}, { skill: "asking" });
  await say(server, "That one", { taskId: id });
  assertEquals(await storedHistory(server, id), [LONG, "Which?", "That one"]);
});
