// Run by disk_full_test.ts with a data folder on a disk of 16 MB, and the words of a prompt and
// of an answer.
import assert from "node:assert/strict";
import { MINUTE } from "../../src/core/mod.ts";
import { ManualClock } from "../support/clock.ts";
import { startProvider } from "../support/provider.ts";
import { startServer } from "../support/server.ts";
import { until } from "../support/until.ts";

const [dataDir, ...sizes] = Deno.args;
const [prompt, answer] = sizes.map((words) => "word ".repeat(Number(words)));

await using provider = await startProvider({ text: answer });
const clock = new ManualClock(Date.now());
const start = () => startServer({ dataDir, clock, config: { providers: { a: provider.entry() } } });
const send = (server) =>
  server.rpc("SendMessage", {
    message: { messageId: crypto.randomUUID(), role: "ROLE_USER", parts: [{ text: prompt }] },
  });
const isReady = async (server) => (await server.get("/readyz")).status === 200;

/** Gives the ids of the tasks that fitted. */
async function fill(server) {
  const ids = [];
  for (let reply; (reply = await send(server)).status !== 503;) {
    ids.push(reply.body.result.task.id);
    assert(ids.length < 200, "the disk never filled");
  }
  assert(ids.length * (prompt.length + answer.length) > 7e6, `only ${ids.length} tasks fitted`);
  for (let round = 0; round < 5; round++) {
    assert.deepEqual([await isReady(server), (await send(server)).status], [false, 503]);
  }
  assert.match(server.logs.join(), /disk is full/);
  return ids;
}

async function waitOutTheData(server) {
  const end = clock.now() + 90 * MINUTE;
  await until(async () => {
    clock.advance(5 * MINUTE);
    await new Promise((resolve) => setTimeout(resolve, 10));
    return clock.now() > end && (await server.get("/api/a2a/tasks?limit=1")).body.total === 0 &&
      await isReady(server);
  }, 2 * MINUTE);
}

let ids;
{
  await using server = await start();
  await fill(server);
  await waitOutTheData(server);
  ids = await fill(server);
}
await using restarted = await start();
assert.equal((await restarted.get(`/api/a2a/tasks/${ids.at(-1)}`)).body.task.state, "completed");
await waitOutTheData(restarted);
assert.equal((await send(restarted)).status, 200);
