import { assertEquals, assertGreater, assertMatch } from "@std/assert";
import {
  canStartPostgres,
  freshDatabase,
  freshStore,
  hasPostgres,
  startPostgres,
} from "../support/postgres.ts";
import { startProvider } from "../support/provider.ts";
import { until } from "../support/until.ts";
import { crashRepeatedly } from "./crash.ts";
import { audit, keysForLoad, NO_FAULTS, startLoad, untilQuiet } from "./load.ts";
import { call, createKey, echo, startHeld, startNode, startPair } from "./nodes.ts";

const hasPrlimit = Deno.build.os === "linux";

const untilReady = (node, status) =>
  until(async () => (await node.get("/readyz")).status === status);

async function assertTurnedAway(node) {
  await untilReady(node, 503);
  const { status, headers, body } = await node.send("Anyone there?");
  assertEquals([status, headers.get("retry-after")], [503, "1"]);
  assertMatch(body.error.message, /The store is unavailable .* Try again shortly/);
  assertEquals((await node.get("/healthz")).status, 200);
}

/** Every request that did not finish was refused as one to try again, or to read later. */
function assertOnlyRetryable({ refusals }) {
  assertEquals(
    [...refusals].filter((why) => why !== 503 && !/Try again shortly|read it later/.test(why)),
    [],
  );
}

async function crashes(engine) {
  const { faults, completed } = await crashRepeatedly({ engine, kills: 3, seed: 9 });
  assertEquals(faults, NO_FAULTS);
  assertGreater(completed, 30);
}

async function takeover() {
  await using database = await freshDatabase();
  await using provider = await startProvider();
  const place = { env: { DATABASE_URL: database.url } };
  await using leader = await startNode(place, provider);
  const { key } = await createKey(leader, 1);
  const { task: { id } } = await startHeld(leader.as(key), provider);

  await using newcomer = await startNode(place, provider);
  const other = newcomer.as(key);
  assertEquals((await call(other, "tasks/get", { id })).status.state, "working");
  const { reserved } = (await other.get("/api/usage")).body.budget;
  assertGreater(reserved, 0);
  const subscription = await other.stream("tasks/resubscribe", { id });

  await leader.kill();
  await untilQuiet(newcomer, [key]);
  const { status } = (await Array.fromAsync(subscription)).at(-1).result;
  assertEquals(status.state, "failed");
  assertMatch(status.message.parts[0].text, /stopped|interrupted/i);
  const [attempt] = (await other.get(`/api/usage/attempts?taskId=${id}`)).body.attempts;
  assertEquals([attempt.outcome, attempt.estimated, attempt.cost], ["interrupted", true, reserved]);
}

async function databaseRestarts() {
  await using postgres = await startPostgres();
  await using provider = await startProvider();
  await using nodes = await startPair(postgres.url, provider);
  const keys = await keysForLoad(nodes[0]);
  await until(async () => (await nodes[1].get("/api/keys")).body.keys.length === keys.length);
  const held = [await startHeld(nodes[0], provider), await startHeld(nodes[1], provider)];
  provider.set(echo);

  await using load = startLoad(nodes, keys, 8);
  for (const mode of ["fast", "immediate"]) {
    await load.progress(50);
    await postgres.stop(mode);
    await Promise.all(nodes.map(assertTurnedAway));
    await postgres.start();
    for (const node of nodes) await untilReady(node, 200);
  }
  await load.progress(50);
  await load.stop();
  provider.release();
  await untilQuiet(nodes[0], keys);
  for (const { task: { id } } of held) {
    assertEquals((await call(nodes[0], "tasks/get", { id })).status.state, "completed");
  }
  await nodes[Symbol.asyncDispose]();
  assertOnlyRetryable(load);
  assertEquals(await audit({ databaseUrl: postgres.url }, load.completed), NO_FAULTS);
}

/** A limit on the size of the server's files stands in for a full disk. */
async function diskFills() {
  await using place = await freshStore("SQLite");
  await using provider = await startProvider();
  provider.set(echo);
  const surviveTheLimit = 'data:text/javascript,Deno.addSignalListener("SIGXFSZ",()=>{})';
  await using node = await startNode(place, provider, ["--preload", surviveTheLimit]);
  const limitFiles = (bytes) =>
    new Deno.Command("prlimit", { args: [`--pid=${node.pid}`, `--fsize=${bytes}:`] }).output();
  const keys = await keysForLoad(node);

  await using load = startLoad([node], keys, 8);
  await load.progress(30);
  await limitFiles(0);
  await assertTurnedAway(node);
  const [finished] = load.completed.keys();
  assertEquals((await node.get(`/api/a2a/tasks/${finished}`)).body.task.state, "completed");
  await limitFiles("unlimited");
  await untilReady(node, 200);
  await load.progress(30);
  await load.stop();
  await untilQuiet(node, keys);
  await node.kill();
  assertOnlyRetryable(load);
  assertEquals(await audit(place, load.completed), NO_FAULTS);
}

Deno.test("nothing that a caller was told is lost", async (t) => {
  const step = (name, runs, fn) =>
    t.step({
      name,
      fn,
      ignore: !runs,
      sanitizeOps: false,
      sanitizeResources: false,
      sanitizeExit: false,
    });
  // Side by side, as most of their time goes to waiting for a node to be missed.
  await Promise.all([
    step("when a node is killed, another closes its work", hasPostgres, takeover),
    step(
      "when nodes on PostgreSQL are killed under load",
      hasPostgres,
      () => crashes("PostgreSQL"),
    ),
    (async () => {
      await step("when PostgreSQL restarts under load", canStartPostgres, databaseRestarts);
      await step("when a server on SQLite is killed under load", true, () => crashes("SQLite"));
      await step("when the disk under SQLite fills", hasPrlimit, diskFills);
    })(),
  ]);
});
