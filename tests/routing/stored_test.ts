import { assertEquals } from "@std/assert";
import { freshStore, hasPostgres, testOnEachEngine } from "../support/postgres.ts";
import { startServer } from "../support/server.ts";
import { until } from "../support/until.ts";
import { startWorld } from "./world.ts";

const startNode = ({ options }, { dataDir, env }) =>
  startServer({ ...options, dataDir, env: { ...options.env, ...env } });
const whoAnswers = async (node) =>
  (await node.send("Hi", { combo: "all" })).body.result.metadata.provider;

testOnEachEngine("decisions and the use of a configured limit outlive a restart", async (place) => {
  const providers = { a: { entry: { quota: { tokensPerDay: 30 } } }, b: {} };
  await using world = await startWorld({ providers, routing: { decisions: { maxCount: 2 } } });
  for (const expected of "aab") {
    await using node = await startNode(world, place);
    assertEquals(await whoAnswers(node), expected);
  }
  world.clock.advance(86_400_000);
  await using node = await startNode(world, place);
  assertEquals(await whoAnswers(node), "a");
  const { decisions } = (await node.get("/api/routing/decisions")).body;
  assertEquals(decisions.map(({ provider }) => provider), ["a", "b"]);
});

Deno.test("a lockout and its reset reach another node", { ignore: !hasPostgres }, async () => {
  await using place = await freshStore("PostgreSQL");
  await using world = await startWorld();
  await using first = await startNode(world, place);
  await using second = await startNode(world, place);
  const lockouts = async (node) => (await node.get("/api/health")).body.lockoutCount;
  world.a.queue({ status: 402 });
  assertEquals(await whoAnswers(first), "b");
  await until(async () => await lockouts(second) === 1);
  assertEquals(await whoAnswers(second), "b");
  await second.post("/api/providers/a/reset");
  await until(async () => await lockouts(first) === 0);
  assertEquals(await whoAnswers(first), "a");
});
