import { assert, assertEquals } from "@std/assert";
import { freshStore, hasPostgres } from "../support/postgres.ts";
import { startServer } from "../support/server.ts";
import { until } from "../support/until.ts";
import { startWorld } from "./world.ts";

const KEYS = { entry: { apiKeys: ["key-one", "key-two", "key-three"] } };
const PROVIDERS = { a: KEYS, b: KEYS, c: KEYS };

/** Sends turn `turn` of the conversation about `topic`, whole, and says which key answered. */
async function say(world, topic, turn, { model = "auto", node = world.server } = {}) {
  const messages = Array.from({ length: 2 * turn - 1 }, (_, index) => ({
    role: index % 2 ? "assistant" : "user",
    content: `Topic ${topic}, message ${index}`,
  }));
  const { body } = await node.rpc("message/send", { messages, metadata: { model } });
  const { provider } = body.result.metadata;
  return `${provider} ${world[provider].calls.at(-1).key}`;
}

Deno.test("interleaved conversations each stay on one target and key, and never explore", async () => {
  for (const model of ["auto", "all"]) {
    await using world = await startWorld({
      providers: PROVIDERS,
      combo: { strategy: "round-robin" },
      routing: { exploration: 0.5 },
    });
    const homes = [];
    for (let turn = 1; turn <= 5; turn++) {
      for (let topic = 0; topic < 7; topic++) {
        const place = await say(world, topic, turn, { model });
        assertEquals(place, homes[topic] ??= place);
      }
    }
    assert(new Set(homes).size > 2);
  }
});

Deno.test("a conversation that had to move stays where it went", async () => {
  await using world = await startWorld({ providers: PROVIDERS });
  const first = await say(world, 0, 1);
  world[first[0]].queue({ status: 500 });
  const moved = await say(world, 0, 2);
  assert(moved[0] !== first[0]);
  assertEquals([await say(world, 0, 3), await say(world, 0, 4)], [moved, moved]);
});

Deno.test("a template with examples is no conversation, so round-robin still spreads it", async () => {
  await using world = await startWorld({
    providers: PROVIDERS,
    combo: { strategy: "round-robin" },
  });
  let order = "";
  for (let count = 0; count < 6; count++) order += (await say(world, 0, 3, { model: "all" }))[0];
  assertEquals(order, "abcabc");
});

Deno.test("servers that share nothing send a conversation to the same place", async () => {
  await using world = await startWorld({ providers: PROVIDERS });
  await using node = await startServer(world.options);
  await world.servers(5, { model: "auto" });
  for (let topic = 0; topic < 8; topic++) {
    assertEquals(await say(world, topic, 2, { node }), await say(world, topic, 3));
  }
});

Deno.test("a move reaches the other nodes", { ignore: !hasPostgres }, async () => {
  await using world = await startWorld({ providers: PROVIDERS });
  await using store = await freshStore("PostgreSQL");
  const options = { ...world.options, env: { ...world.options.env, ...store.env } };
  await using one = await startServer(options);
  await using two = await startServer(options);
  const first = await say(world, 0, 2, { node: one });
  world[first[0]].queue({ status: 500 });
  const moved = await say(world, 0, 3, { node: one });
  // Notices arrive in order, so once the other node has heard of this cooldown, it has the move.
  world[first[0]].queue({ status: 429, headers: { "retry-after": "1" } });
  await one.send("Hi", { model: `${first[0]}/m` });
  await until(async () => (await two.get("/api/health")).body.cooldowns.length > 0);
  world.clock.advance(1_000);
  assertEquals(await say(world, 0, 4, { node: two }), moved);
});
