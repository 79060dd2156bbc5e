// The same budgets through every dialect and front, against a provider that writes all at once.
import { assertEquals, assertGreater, assertLessOrEqual } from "@std/assert";
import { startServer } from "../support/server.ts";
import { until } from "../support/until.ts";
import { assertAtRest, daily, ENV, newKey, usageOf } from "./agent.ts";
import { startBilling } from "./billing_provider.ts";
import { ALL, send, UNCAPPED } from "./ways.ts";

const DEAR = { price: { input: 15, output: 75 } };

const isWhole = (reply) => reply.includes("word last ");
const serve = (a, combos?) =>
  startServer({ env: ENV, config: { providers: { a: a.entry() }, combos } });

Deno.test("20 calls with tools and no cap run side by side on a $5 key, by every way", async () => {
  await using a = await startBilling({ ...DEAR, reasoning: true });
  await using server = await serve(a);
  const streams = UNCAPPED.filter(({ stream }) => stream);
  for (const ways of [UNCAPPED, streams]) {
    const all = a.calls.length + 20;
    a.set({
      thoughts: 400,
      tokens: 1_500,
      lastWord: true,
      gate: until(() => a.calls.length === all),
    });
    const client = await newKey(server, daily(5));
    const replies = await Promise.all(
      Array.from(
        { length: 20 },
        (_, at) => send(client, { ...ways[at % ways.length], tools: true }),
      ),
    );
    assertEquals(replies.filter(isWhole).length, 20);
    await assertAtRest(client, 20);
  }
});

Deno.test("an agent's long turn comes whole after a 200 KB prompt, by every way", async () => {
  const behaviour = { thoughts: 20_000, tokens: 20_000, lastWord: true };
  await using a = await startBilling({ reasoning: true }, behaviour);
  await using server = await serve(a);
  const prompt = "The router picks a model, and then it reports what that has cost. ".repeat(3_030);
  for (const how of ALL) {
    const reply = await send(await newKey(server, daily(5)), { ...how, tools: true }, prompt);
    assertEquals([how, isWhole(reply)], [how, true]);
  }
});

Deno.test("endless answers side by side stay within a key's budget, by every way", async () => {
  for (const [facts, tools] of [[DEAR], [{ ...DEAR, reasoning: true }, true]]) {
    await using a = await startBilling(facts, { tokens: 64_000 });
    await using server = await serve(a);
    for (const usd of [2, 5]) {
      const [client, before] = [await newKey(server, daily(usd)), a.bill()];
      await Promise.all(ALL.toReversed().map((how) => send(client, { ...how, tools })));
      await until(async () => (await usageOf(client)).budget.reserved === 0);
      assertGreater(a.bill() - before, usd * 0.9);
      assertLessOrEqual(a.bill() - before, usd + 1e-9);
    }
  }
});

Deno.test("what /v1 passes through unread still counts against a budget", async () => {
  await using a = await startBilling();
  await using server = await serve(a);
  const text = { type: "text", text: "Hi" };
  const link = { url: "https://example.com/film.mp4" };
  const image = (url) => ({ type: "image_url", image_url: { url } });
  const cases = [
    [[{ ...text, notes: "7".repeat(50_000) }], false],
    [[text, { type: "video_url", video_url: link }], false],
    [[text, image(link.url), { type: "hint", says: "Be brief" }], true],
    [[text, image(`data:image/png;base64,${"A".repeat(400_000)}`)], true],
  ];
  for (const [at, [content, isSent]] of cases.entries()) {
    const before = a.calls.length;
    await send(server, { way: "chat", budget: 0.05 }, content);
    assertEquals([at, a.calls.length > before], [at, isSent]);
  }
});

const COMBOS = {
  fusion: { strategy: "fusion", targets: ["a/m", "a/m2", "a/m3"], judge: "a/m" },
  pipeline: { strategy: "pipeline", targets: ["a/m", "a/m2", "a/m3"] },
};

Deno.test("a fusion or a pipeline answers within a task's or a key's budget", async () => {
  await using a = await startBilling();
  const { models: { m }, ...entry } = a.entry();
  const providers = { a: { ...entry, models: { m, m2: m, m3: m } } };
  await using server = await startServer({ env: ENV, config: { providers, combos: COMBOS } });
  for (const model of Object.keys(COMBOS)) {
    for (const how of ALL.filter(({ way }) => way === "1.0" || way === "chat")) {
      for (const tokens of [1_500, 64_000]) {
        a.set({ tokens, lastWord: true });
        for (const [client, budget] of [[server, 0.3], [await newKey(server, daily(0.3))]]) {
          const before = a.bill();
          const reply = await send(client, { ...how, model, budget });
          const seen = [model, how, tokens, budget];
          assertEquals([seen, reply.includes("word "), isWhole(reply)], [
            seen,
            true,
            tokens < 2_000,
          ]);
          assertLessOrEqual(a.bill() - before, 0.3 + 1e-9);
        }
      }
    }
  }
});
