import { z } from "zod";
import { ask } from "../support/server.ts";
import { until } from "../support/until.ts";
import { open } from "../store/open.ts";
import { CALL_USD, createKey } from "./nodes.ts";

/** Two keys with a budget, so that nodes meet on several counters, and one without. */
export function keysForLoad(node) {
  return Promise.all(
    [1_000, 1_000, undefined].map(async (usd) => (await createKey(node, usd)).key),
  );
}

/** The task that the caller was told had finished, or the HTTP status of a refusal. */
async function sendOne(client, prompt, streams) {
  if (!streams) {
    const { status, body } = await client.send(prompt);
    return body.result?.task ?? status;
  }
  const request = { jsonrpc: "2.0", id: 1, method: "message/stream", params: ask(prompt) };
  const { status, body } = await client.post("/a2a", request);
  if (status !== 200) return status;
  const last = JSON.parse(body.trim().split("data: ").at(-1)).params;
  return last.task.state === "completed" ? last.task : last.metadata.error;
}

/**
 * Keeps `lanes` requests going to `nodes`, which may be replaced meanwhile, with each of `keys`,
 * blocking and streamed. `completed` maps the ids of finished tasks to their prompts.
 */
export function startLoad(nodes, keys, lanes) {
  const completed = new Map();
  const refusals = new Set();
  let running = true;
  let sent = 0;
  let paused;
  const lane = async () => {
    while (running) {
      await paused;
      const turn = sent++;
      const client = nodes[turn % nodes.length].as(keys[(turn >> 1) % keys.length]);
      const prompt = `prompt ${turn}`;
      const outcome = await sendOne(client, prompt, turn % 3 === 0).catch(() => "no connection");
      if (outcome.state === "completed") {
        completed.set(outcome.id, prompt);
      } else {
        refusals.add(outcome);
        await new Promise((resolve) => setTimeout(resolve, 20));
      }
    }
  };
  const ended = Promise.all(Array.from({ length: lanes }, lane));
  const stop = () => {
    running = false;
    return ended;
  };
  return {
    completed,
    refusals,
    /** Waits until `count` more tasks have finished. */
    progress(count) {
      const goal = completed.size + count;
      return until(() => completed.size >= goal, 60_000);
    },
    /** Sends nothing new while `work` runs, which leaves it the processor. */
    pause: (work) => paused = work(),
    stop,
    [Symbol.asyncDispose]: stop,
  };
}

/** Waits up to 30 s for `node` to show no running task and no money held by any of `keys`. */
export function untilQuiet(node, keys) {
  const isQuiet = async () => {
    const running = await node.get("/api/a2a/tasks?state=working&limit=1");
    const reports = await Promise.all(keys.map((key) => node.as(key).get("/api/usage")));
    if (running.body.total === 0 && reports.every(({ body }) => !body.budget?.reserved)) {
      return true;
    }
    await new Promise((resolve) => setTimeout(resolve, 200));
  };
  return until(isQuiet, 30_000);
}

export const NO_FAULTS = { lost: 0, unbilled: 0, working: 0, reserved: 0, unbalanced: 0 };

/** Counts what is wrong with a store that no server is using, given the tasks in `completed`. */
export async function audit(place, completed) {
  await using store = await open(place);
  const count = async (rows) => (await store.rows(`SELECT COUNT(*) AS n FROM ${rows}`))[0].n;
  const Fact = z.object({ id: z.string(), fact: z.unknown() });
  const facts = async (text) =>
    new Map((await store.db.read(Fact, text)).map(({ id, fact }) => [id, fact]));
  const outputs = await facts("SELECT id, artifacts AS fact FROM tasks WHERE state = 'completed'");
  const costs = await facts(`
    SELECT task_id AS id, cost AS fact FROM ledger WHERE outcome = 'ok' AND estimated = 0
    UNION ALL SELECT task_id, cost FROM attempts WHERE outcome = 'ok' AND estimated = 0`);
  const told = [...completed];
  return {
    lost: told.filter(([id, prompt]) => !outputs.get(id)?.includes(`"${prompt}"`)).length,
    unbilled: told.filter(([id]) => costs.get(id) !== Math.round(CALL_USD * 1e12)).length,
    working: await count("tasks WHERE state IN ('submitted', 'working')"),
    reserved: await count("spend WHERE reserved <> 0") +
      await count("attempts WHERE state = 'open'"),
    // A call that held a reservation is counted when it settles, any other when it is folded.
    unbalanced: await count(`(
      SELECT owner FROM (
        SELECT owner, spent AS amount FROM spend WHERE LENGTH(period) = 7
        UNION ALL SELECT owner, -cost FROM ledger
        UNION ALL SELECT owner, -cost FROM attempts WHERE reserved > 0
      ) AS entries GROUP BY owner HAVING SUM(amount) <> 0
    ) AS owners`),
  };
}
