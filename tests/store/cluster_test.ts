import { assertEquals } from "@std/assert";
import { testOnPostgres } from "../support/postgres.ts";
import { until } from "../support/until.ts";
import { open } from "./open.ts";
import { startRelay } from "./relay.ts";

function hear({ cluster }) {
  const heard = [];
  cluster.listen("news", (payload) => heard.push(payload));
  cluster.onReconnect(() => heard.push("resync"));
  return heard;
}

const isDead = async (judge, { cluster }) =>
  (await judge.cluster.deadAmong([cluster.nodeId])).length === 1;

/** Beats until `probe` holds, as the database takes a moment to notice a closed connection. */
const beatUntil = (node, probe) => until(() => node.beat().then(probe));

testOnPostgres("a broadcast reaches the other nodes of its schema, in order", async (database) => {
  await database.query("CREATE SCHEMA elsewhere");
  await using a = await open({ databaseUrl: database.url });
  await using b = await open({ databaseUrl: database.url });
  await using stranger = await open({ databaseUrl: `${database.url}?search_path=elsewhere` });
  b.cluster.listen("news", () => JSON.parse("a faulty listener spares the next"));
  const [atA, atB, atStranger] = [a, b, stranger].map(hear);

  const payloads = ["", "two\nlines", "same", "same", '"'.repeat(7_000)];
  for (const payload of payloads) a.cluster.broadcast("news", payload);
  await until(() => atB.length === payloads.length);
  await Promise.all([a.beat(), stranger.beat()]);
  assertEquals([atA, atB, atStranger], [[], payloads, []]);
  assertEquals([a, b, stranger].map(({ cluster }) => cluster.leads()), [true, false, true]);
});

testOnPostgres("nodes come and go", async (database, t) => {
  await using relayA = await startRelay(database.url);
  await using relayB = await startRelay(database.url);
  await using a = await open({ databaseUrl: relayA.url });
  await using b = await open({ databaseUrl: relayB.url });
  const [atA, atB] = [a, b].map(hear);

  await t.step("nodes that beat are alive, and one of them leads", async () => {
    for (let beat = 0; beat < 15; beat++) await Promise.all([a.beat(), b.beat()]);
    assertEquals([await isDead(a, b), await isDead(b, a)], [false, false]);
    assertEquals([a.cluster.leads(), b.cluster.leads()], [true, false]);
  });

  await t.step("a frozen leader is given twelve beats, and then loses the lead", async () => {
    await b.beat();
    await b.beat(10);
    assertEquals([await isDead(b, a), b.cluster.leads()], [false, false]);
    await b.beat(2);
    assertEquals(await isDead(b, a), true);
    await beatUntil(b, () => b.cluster.leads());
    await until(() => !a.cluster.leads());
  });

  await t.step("when it wakes it joins again, and every node catches up", async () => {
    await beatUntil(a, () => atB.length > 0);
    assertEquals([atA, atB], [["resync"], ["resync"]]);
    assertEquals([await isDead(b, a), a.cluster.leads()], [false, false]);
    b.cluster.broadcast("news", "welcome back");
    await until(() => atA.includes("welcome back"));
  });

  await t.step("an outage of the database makes no node look dead", async () => {
    await b.beat(3);
    relayA.mode = relayB.mode = "refuse";
    await until(() => !b.cluster.leads());
    await b.beat();
    relayB.mode = "pass";
    await beatUntil(b, () => atB.length === 2);
    await b.beat(3);
    assertEquals(await isDead(b, a), false);
  });

  await t.step("a node that stays disconnected is dead after four beats", async () => {
    const sessions = "SELECT 1 FROM pg_stat_activity WHERE application_name LIKE '%' || $1";
    await until(async () => (await database.query(sessions, a.cluster.nodeId)).length === 0);
    await b.beat();
    assertEquals(await isDead(b, a), true);
    await beatUntil(b, () => b.cluster.leads());
  });

  await t.step("a node that stops cleanly is dead at once, and the lead moves", async () => {
    await using c = await open({ databaseUrl: database.url });
    assertEquals([await isDead(c, b), c.cluster.leads()], [false, false]);
    await b.close();
    assertEquals(await isDead(c, b), true);
    await beatUntil(c, () => c.cluster.leads());
  });
});
