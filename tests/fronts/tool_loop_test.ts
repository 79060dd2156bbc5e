import { assert, assertEquals, assertFalse } from "@std/assert";
import { FRONTS, runLoop } from "./clients.ts";
import { PROTOCOLS, THOUGHT } from "./model.ts";
import { startWorld } from "./world.ts";

const millionths = (amounts) => Math.round(amounts.reduce((sum, usd) => sum + usd * 1e6, 0));

function assertFinished({ turns }, { models }) {
  assertEquals(models.flatMap(({ faults }) => faults), []);
  assertEquals(turns.map(({ text, calls }) => [text, ...calls.map(({ args }) => args)]), [
    ["Checking.", { city: "Oslo" }, { city: "Rome" }],
    ["", { a: 3, b: 18 }],
    ["The sum is 21."],
  ]);
}

async function assertBilled(world, turns) {
  const billed = world.models.reduce((sum, model) => sum + model.bill(), 0);
  assertEquals(millionths((await world.ledger()).map(({ cost }) => cost)), billed);
  assertEquals(millionths(turns.map(({ cost }) => cost)), billed);
}

for (const protocol of PROTOCOLS) {
  Deno.test(`the official clients run a tool loop through each front onto ${protocol}`, async (t) => {
    await using world = await startWorld([protocol]);
    const turns = [];
    for (const [name, front] of Object.entries(FRONTS)) {
      for (
        const [stream, reasons] of [[true, true], [true, false], [false, true], [false, false]]
      ) {
        await t.step(`${name}, stream ${stream}, reasoning ${reasons}`, async () => {
          const loop = await runLoop(front, world, { stream, ...reasons && front.reasoning });
          turns.push(...loop.turns);
          assertFinished(loop, world);
          if (front.protocol === protocol || ["openai", "gemini"].includes(protocol)) return;
          // The streaming helper for Chat Completions keeps only the last piece of reasoning.
          assertEquals(JSON.stringify(loop.history).includes(THOUGHT.slice(-6)), reasons);
        });
      }
    }
    await assertBilled(world, turns);
    assertEquals((await world.get("/api/a2a/tasks")).body.tasks, []);
  });
}

for (const [name, front] of Object.entries(FRONTS)) {
  Deno.test(`${name}: a loop goes on when its provider dies between rounds`, async (t) => {
    const others = PROTOCOLS.filter((protocol) => protocol !== front.protocol);
    const pairs = [
      [front.protocol, front.protocol],
      ...others.flatMap((other) => [[front.protocol, other], [other, front.protocol]]),
    ];
    for (const [at, pair] of pairs.entries()) {
      await t.step(pair.join(" to "), async () => {
        await using world = await startWorld(pair);
        const [first, second] = world.models;
        const options = { stream: at % 2 === 0, ...front.reasoning };
        const loop = await runLoop(front, world, options, () => first.close());
        assertFinished(loop, world);
        assertEquals([first.requests.length, second.requests.length], [1, 2]);
        await assertBilled(world, loop.turns);
      });
    }
  });
}

Deno.test("signatures survive a Chat Completions client that keeps only the standard fields", async () => {
  for (const protocol of PROTOCOLS) {
    await using world = await startWorld([protocol]);
    const forgetful = {
      ...FRONTS.chat,
      async turn(clients, history, options) {
        const turn = await FRONTS.chat.turn(clients, history, options);
        for (const call of history.at(-1).tool_calls ?? []) delete call.extra_content;
        return turn;
      },
    };
    assertFinished(await runLoop(forgetful, world, { stream: true }), world);
  }
});

Deno.test("the only provider of a protocol has its signatures passed on as they are", async () => {
  for (const front of [FRONTS.messages, FRONTS.responses]) {
    await using world = await startWorld([front.protocol, "gemini"]);
    const history = JSON.stringify((await runLoop(front, world, { stream: true })).history);
    assert(history.includes('"SIG-a-1"'));
    assertFalse(history.includes("oa2a"));
  }
});

Deno.test("a loop that began in OmniRoute's dialect goes on through Chat Completions", async () => {
  await using world = await startWorld(["openai"]);
  const tools = [{ type: "function", function: { name: "weather" } }];
  const { tool_calls } = (await world.send("Go", { tools })).body.result.metadata;
  const history = [
    { role: "user", content: "Go" },
    { role: "assistant", tool_calls },
    ...FRONTS.chat.answer(tool_calls.map(({ id }) => ({ id, content: "3" }))),
  ];
  assertEquals((await FRONTS.chat.turn(world, history, {})).calls[0].args, { a: 3, b: 3 });
  assertEquals(world.models[0].faults, []);
});
