// What conversations cost under plain `auto`, by the bills of providers that keep prefix caches.
import { freshStore, hasPostgres } from "../support/postgres.ts";
import { startServer } from "../support/server.ts";
import { PRICE, startCachingProvider } from "./harness/caching_provider.ts";
import { skipped } from "./harness/report.ts";

const CONVERSATIONS = 50;
const TURNS = 30;
const ANSWER = "A sentence of the answer. ".repeat(8);

const system = (topic) => `You work on project ${topic}. ${"Follow the house rules. ".repeat(500)}`;
const question = (topic, turn) => `Step ${turn} of ${topic}. ${"Here is more detail. ".repeat(60)}`;

function transcript(topic, turn) {
  return Array.from(
    { length: 2 * turn + 1 },
    (_, index) =>
      index % 2
        ? { role: "assistant", content: ANSWER }
        : { role: "user", content: question(topic, index / 2) },
  );
}
const withSystem = (
  topic,
  turn,
) => [{ role: "system", content: system(topic) }, ...transcript(topic, turn)];

/** Each sends one turn. None of them marks anything for the cache or names a session. */
const INTERFACES = {
  "A2A, sent whole": (node, topic, turn) =>
    node.rpc("message/send", { messages: withSystem(topic, turn) }),
  async "A2A, by contextId"(node, topic, turn, contexts) {
    const parts = [{ text: question(topic, turn) }];
    const message = { messageId: "m", role: "ROLE_USER", parts, contextId: contexts[topic] };
    const reply = await node.rpc("SendMessage", { message, metadata: { system: system(topic) } });
    contexts[topic] = reply.body.result?.task.contextId;
    return reply;
  },
  "/v1/chat/completions": (node, topic, turn) =>
    node.post("/v1/chat/completions", { model: "auto", messages: withSystem(topic, turn) }),
  "/v1/messages": (node, topic, turn) =>
    node.post("/v1/messages", {
      model: "auto",
      max_tokens: 1_000,
      system: system(topic),
      messages: transcript(topic, turn),
    }),
};

async function converse(send, nodeCount, turns) {
  await using parts = new AsyncDisposableStack();
  const bill = { charged: 0, uncached: 0, best: 0, perfectCache: new Set() };
  const providers = {};
  for (const id of "abc") {
    const provider = parts.use(await startCachingProvider(bill, ANSWER));
    providers[id] = provider.entry({ price: PRICE }, { apiKeys: [`${id}-key-1`, `${id}-key-2`] });
  }
  const store = parts.use(await freshStore(nodeCount > 1 ? "PostgreSQL" : "SQLite"));
  const nodes = [];
  while (nodes.length < nodeCount) {
    nodes.push(parts.use(await startServer({ config: { providers }, env: store.env })));
  }
  const contexts = [];
  await Promise.all(Array.from({ length: CONVERSATIONS }, async (_, topic) => {
    for (let turn = 0; turn < turns; turn++) {
      const { status, body } = await send(nodes[(topic + turn) % nodeCount], topic, turn, contexts);
      if (status !== 200 || body.error) throw new Error(JSON.stringify(body));
    }
  }));
  return { ofUncached: bill.charged / bill.uncached, overBest: bill.charged / bill.best - 1 };
}

export async function benchCaching() {
  const percent = (share) => `${(100 * share).toFixed(1)}%`;
  const rows = [];
  for (const [name, send] of Object.entries(INTERFACES)) {
    for (const nodeCount of hasPostgres ? [1, 2] : [1]) {
      const { ofUncached, overBest } = await converse(send, nodeCount, TURNS);
      rows.push({
        measure: `${name}, ${nodeCount === 1 ? "one node" : "two nodes"}`,
        value: `${percent(ofUncached)} of uncached, ${percent(overBest)} over the best`,
        goal: "< 25%, < 10%",
        met: ofUncached < 0.25 && overBest < 0.1,
      });
    }
    const { ofUncached } = await converse(send, 1, 1);
    rows.push({
      measure: `${name}, one turn each`,
      value: `${percent(ofUncached)} of uncached`,
      goal: "<= 100%",
      met: ofUncached < 1 + 1e-9,
    });
  }
  return hasPostgres ? rows : [...rows, skipped("two nodes", "TEST_DATABASE_URL is not set")];
}
