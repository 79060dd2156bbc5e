import * as fc from "fast-check";
import { freshStore } from "../support/postgres.ts";
import { startProvider } from "../support/provider.ts";
import { audit, keysForLoad, startLoad, untilQuiet } from "./load.ts";
import { echo, startNode } from "./nodes.ts";

const Kill = fc.record({ victim: fc.nat(1), afterTasks: fc.integer({ min: 10, max: 60 }) });

/**
 * Kills a server under load `kills` times, at moments drawn from `seed`, and starts it again. On
 * PostgreSQL it is either of two nodes. Gives the `audit` of the store, and what was at stake.
 */
export async function crashRepeatedly({ engine, kills, seed }) {
  await using place = await freshStore(engine);
  await using provider = await startProvider();
  provider.set(echo);
  await using running = new AsyncDisposableStack();
  const start = async () => running.use(await startNode(place, provider));
  const nodes = [await start()];
  if (place.databaseUrl) nodes.push(await start());
  const keys = await keysForLoad(nodes[0]);

  await using load = startLoad(nodes, keys, 12);
  for (const { victim, afterTasks } of await fc.sample(Kill, { seed, numRuns: kills })) {
    await load.progress(afterTasks);
    await nodes[victim % nodes.length].kill();
    await load.pause(async () => nodes[victim % nodes.length] = await start());
  }
  await load.stop();
  const recoveryStart = performance.now();
  await untilQuiet(nodes[0], keys);
  const recoveryMs = performance.now() - recoveryStart;
  const interrupted = (await nodes[0].get("/api/a2a/tasks?state=failed&limit=1")).body.total;
  await running.disposeAsync();
  const faults = await audit(place, load.completed);
  return { faults, completed: load.completed.size, interrupted, recoveryMs };
}
