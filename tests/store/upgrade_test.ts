// format_8/ holds a dump from each engine of a store that commit cab1b7f wrote, taken while a call
// was under way. Beside each dump are the credentials that it issued and the replies that it gave.
// Never change those files: they stand for users' data, which every migration must carry over.
import { assert, assertEquals } from "@std/assert";
import { DatabaseSync } from "node:sqlite";
import { SQLITE_FILE } from "../../src/store/sqlite.ts";
import { ManualClock } from "../support/clock.ts";
import { testOnEachEngine } from "../support/postgres.ts";
import { startProvider } from "../support/provider.ts";
import { startServer } from "../support/server.ts";
import { testSkill } from "../support/skill.ts";
import { until } from "../support/until.ts";

/** Of 7 answered calls, 6 were the key's. Its running call had reserved 267 more. */
const MICRO_USD = { spent: 140, spentByKey: 120, reserved: 267 };

const asking = testSkill("asking", ({ messages }) => (
  { artifacts: [{ parts: messages.flatMap(({ parts }) => parts) }], metadata: {} }
));

/** Loads the dump into `place`, with its webhook pointed at `webhookUrl`. */
async function restore(place, webhookUrl) {
  const name = place.databaseUrl ? "postgresql" : "sqlite";
  const read = (suffix) =>
    Deno.readTextFileSync(new URL(`format_8/${name}.${suffix}`, import.meta.url));
  const old = Object.fromEntries(read("jsonl").trim().split("\n").map((line) => JSON.parse(line)));
  const dump = read("sql").replaceAll(old.webhookUrl, webhookUrl);
  if (place.databaseUrl) await place.query(dump);
  else {
    using file = new DatabaseSync(`${place.dataDir}/${SQLITE_FILE}`);
    file.exec(dump);
  }
  return old;
}

/** `actual`, without the fields that were added after `expected` was recorded. */
function narrow(actual, expected) {
  if (Array.isArray(actual)) return actual.map((item, index) => narrow(item, expected?.[index]));
  if (!actual || !expected || typeof expected !== "object") return actual;
  return Object.fromEntries(
    // A task's expiry is worked out when it is read.
    Object.keys(expected).map((
      key,
    ) => [key, key === "expiresAt" ? expected[key] : narrow(actual[key], expected[key])]),
  );
}

const micro = (usd) => Math.round(usd * 1e6);

testOnEachEngine("a store of format 8 opens whole", async (place, t) => {
  const notified = [];
  await using receiver = Deno.serve(
    { hostname: "127.0.0.1", port: 0, onListen() {} },
    async (request) => {
      notified.push([
        (await request.json()).status.state,
        request.headers.get("x-a2a-notification-token"),
      ]);
      return new Response();
    },
  );
  const old = await restore(place, `http://127.0.0.1:${receiver.addr.port}`);
  await using provider = await startProvider();
  const clock = new ManualClock(old.now);
  const model = { price: { input: 1, output: 2 }, maxOutputTokens: 100 };
  await using server = await startServer({
    dataDir: place.dataDir,
    env: { ...place.env, OMNIROUTE_API_KEY: "operator-key-123" },
    enable: undefined,
    clock,
    skills: [asking],
    config: {
      providers: { p: provider.entry(model, { quota: { requestsPerDay: 100 } }) },
      push: { allowedHosts: ["127.0.0.1"] },
    },
  });
  const client = server.as(old.key);
  const read = async (path) => (await server.get(`/api/${path}`)).body;
  const say = async (text, more) => {
    const message = { kind: "message", messageId: crypto.randomUUID(), role: "user", ...more };
    const { body } = await client.rpc("message/send", {
      message: { ...message, parts: [{ kind: "text", text }] },
    });
    assert(body.result, JSON.stringify(body));
    return body.result;
  };
  const tickUntil = (probe) =>
    until(async () => {
      if (await probe()) return true;
      clock.advance(250);
    });

  await t.step("the task that was running is failed, and its call is settled", async () => {
    await tickUntil(async () =>
      (await read(`a2a/tasks/${old.running}`)).task.state === "failed" &&
      (await read("usage")).totals.requests === 9
    );
    const { totals } = await read("usage");
    assertEquals([totals.answered, micro(totals.cost)], [7, MICRO_USD.spent + MICRO_USD.reserved]);
    const { budget } = (await client.get("/api/usage")).body;
    assertEquals(micro(budget.spent), MICRO_USD.spentByKey + MICRO_USD.reserved);
    assertEquals((await read("quota")).quotas[0].limits.map(({ remaining }) => remaining), [92]);
  });

  await t.step("tasks, keys, settings, the ledger and decisions read as they did", async () => {
    for (const [path, { total: _, ...expected }] of Object.entries(old.replies)) {
      const { body } = await server.get(path);
      for (const list of ["tasks", "attempts", "decisions"].filter((list) => list in body)) {
        body[list] = body[list].filter(({ id, taskId }) => (taskId ?? id) !== old.running);
      }
      assertEquals(narrow(body, expected), expected, path);
    }
    assertEquals((await read("a2a/tasks/job-1")).task.id, old.delegated);
    const { result } = (await client.rpc("ListTasks", {})).body;
    assertEquals(
      [...new Set(result.tasks.map(({ status }) => status.state.slice("TASK_STATE_".length)))]
        .sort(),
      ["CANCELED", "COMPLETED", "FAILED", "INPUT_REQUIRED", "REJECTED"],
    );
  });

  await t.step("credentials and logins hold, and a revoked key stays so", async () => {
    const nobody = server.as();
    const replies = await Promise.all([
      server.as(old.token).get("/api/keys"),
      nobody.get("/api/keys", { headers: { cookie: old.cookie } }),
      nobody.post("/api/auth/login", { password: old.password }),
      server.as(old.revokedKey).send("hi"),
    ]);
    assertEquals(replies.map(({ status }) => status), [200, 200, 200, 401]);
  });

  await t.step("the waiting task goes on, and its webhook misses nothing", async () => {
    const { status, artifacts } = await say("That", { taskId: old.waiting });
    assertEquals(status.state, "completed");
    assertEquals(artifacts[0].parts.map(({ text }) => text), ["Pick", "Which one?", "That"]);
    await tickUntil(() => notified.at(-1)?.[0] === "completed");
    assert(notified.some(([state]) => state === "input-required"));
    assert(notified.every(([, token]) => token === "webhook-token"));
  });

  for (const [name, { contextId, said }] of Object.entries(old.conversations)) {
    await t.step(`a conversation goes on: ${name}`, async () => {
      await say("And then?", { contextId });
      assertEquals(
        provider.calls.at(-1).body.messages.map(({ content }) => content),
        [...said.flatMap((text) => [text, "Noted ✓"]), "And then?"],
      );
    });
  }
});
