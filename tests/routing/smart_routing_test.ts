import { assert, assertEquals, assertFalse, assertMatch, assertStringIncludes } from "@std/assert";
import { estimateTokenCount } from "tokenx";
import { z } from "zod";
import { SmartRoutingOutput } from "../../schemas/skills/smart_routing.ts";
import { textPart } from "../../src/core/mod.ts";
import { startProvider } from "../support/provider.ts";
import { startServer } from "../support/server.ts";
import { until } from "../support/until.ts";
import { assertTrace } from "./trace.ts";
import { PRICE, startWorld } from "./world.ts";

const says = (role, text) => ({ role, parts: [textPart(text)] });

/** An embedder's skill that hands its input to `work`. */
function embedded(work) {
  const anything = z.looseObject({});
  const card = { id: "embedded", name: "Embedded", description: "", tags: [], examples: [] };
  return {
    ...card,
    input: anything,
    output: anything,
    run: ({ input }, context) => work(input, context),
  };
}

const relay = embedded((request, context) => context.router.route(request, context));

Deno.test("the result says what ran and exactly what it cost", async () => {
  await using world = await startWorld();
  world.a.set({ model: "m-2027", finish: "length" });
  const { metadata } = await world.route({
    model: "auto",
    combo: " ALL ",
    max_tokens: 5,
    stop: "END",
  });
  assertEquals(SmartRoutingOutput.parse(metadata), metadata);
  assertMatch(
    metadata.routing_explanation,
    /^Selected m-2027 via provider "a" \(latency: 0ms, cost: \$0\.00002\)/,
  );
  const { requested_combo, dispatched_model, confirmed_combo, finish_reason, truncated } = metadata;
  assertEquals([requested_combo, dispatched_model, confirmed_combo], ["ALL", "ALL", "all"]);
  assertEquals([finish_reason, truncated, metadata.usage.total_tokens], ["length", true, 15]);
  assertEquals([metadata.cost_envelope.actual, metadata.cost_envelope.actual_is_estimate], [
    0.00002,
    false,
  ]);
  assertTrace(metadata, ["primary_selected a"]);
  const { max_tokens, stop } = world.a.calls[0].body;
  assertEquals([max_tokens, stop], [5, ["END"]]);

  const bare = (await world.route({ model: "m", combo: null })).metadata;
  assertEquals([bare.requested_combo, bare.dispatched_model, bare.confirmed_combo], [
    null,
    "m",
    null,
  ]);
});

Deno.test("the cost is null only when a billed attempt has no price", async () => {
  await using world = await startWorld({ providers: { a: { price: undefined }, b: {} } });
  world.a.queue({}, { status: 500 }, { cut: true });
  for (const actual of [null, 0.00002, null]) {
    assertEquals((await world.route()).metadata.cost_envelope.actual, actual);
  }
});

Deno.test("bad names and a blank prompt are refused before a task exists", async () => {
  await using world = await startWorld();
  const cases = [
    [{ combo: "nope" }, /unknown combo "nope".*all/],
    [{ combo: " " }, /combo.*blank/],
    [{ combo: "constructor" }, /unknown combo/],
    [{ model: "a/nope" }, /unknown model "a\/nope".*a\/m/],
    [{ model: "auto/nope" }, /unknown model.*auto\/cheap/],
    [{ budget: -1 }, /budget/],
    [{}, /blank|empty/, " \n"],
  ];
  for (const [metadata, pattern, prompt] of cases) {
    const { error } = await world.route(metadata, prompt);
    assertEquals(error.code, -32602);
    assertMatch(error.message, pattern);
  }
  assertEquals((await world.get("/api/a2a/tasks")).total, 0);
});

Deno.test("with no provider, the failure says which variable to set", async () => {
  await using server = await startServer();
  assertStringIncludes((await server.send("Hi")).body.error.message, "OPENAI_API_KEY");
});

Deno.test("a budget that nothing fits is a policy refusal", async () => {
  await using world = await startWorld();
  const { error, metadata } = await world.route({ combo: "all", budget: 0 });
  assertEquals([error.code, metadata.policy_verdict.allowed, metadata.confirmed_combo], [
    -32603,
    false,
    null,
  ]);
  assertStringIncludes(metadata.policy_verdict.reason, "a/m was skipped");
  assertEquals([metadata.cost_envelope.actual, world.a.calls.length], [0, 0]);
});

Deno.test("a key's allowedTargets hold by name, inside combos and in auto", async () => {
  const providers = { a: {}, b: {}, c: { entry: { models: { m: {}, rare: { uses: [] } } } } };
  await using world = await startWorld({ providers });
  const asks = [{ combo: "all" }, { model: "a/m" }, { model: "m" }, {}];
  const cases = [
    [["b"], "b-bb"],
    [[" B/* "], "b-bb"],
    [["b/m", "all"], "b-bb"],
    [["all"], "a--a"],
    [["rare"], "---c"],
  ];
  for (const [allowedTargets, expected] of cases) {
    const key = await world.withKey({ allowedTargets });
    const results = await Promise.all(asks.map((metadata) => key.route(metadata)));
    assertEquals(results.map(({ metadata }) => metadata.provider ?? "-").join(""), expected);
    for (const { error, metadata } of results) {
      assertEquals(metadata.policy_verdict.allowed, !error);
    }
  }
});

Deno.test("a gateway gets the combos we do not know, and only its word confirms one", async () => {
  await using world = await startWorld({
    providers: { gw: { entry: { gateway: true, models: {} } } },
  });
  const headers = {
    "x-omniroute-provider": "anthropic",
    "x-omniroute-model": "claude",
    "x-omniroute-response-cost": "0.003",
  };
  const choices = [{ message: { content: "Hello" }, finish_reason: "stop" }];
  world.gw.queue({ headers }, { body: { combo: "theirs", choices } });
  const { metadata } = await world.route({ model: "auto", combo: "theirs" });
  assertMatch(
    metadata.routing_explanation,
    /^Selected claude via provider "anthropic" .*\$0\.003\)/,
  );
  assertEquals([metadata.dispatched_model, metadata.confirmed_combo], ["theirs", null]);
  assertEquals((await world.route({ combo: "theirs" })).metadata.confirmed_combo, "theirs");
  const { decisions } = await world.get("/api/routing/decisions");
  assertEquals(decisions.map((made) => [made.combo, made.requestedCombo]), [["theirs", "theirs"], [
    null,
    "theirs",
  ]]);
  for (const model of ["auto/cheap", "gw/x/y", "openai/gpt"]) await world.route({ model });
  assertEquals(world.gw.calls.map(({ model }) => model), [
    "theirs",
    "theirs",
    "auto/cheap",
    "x/y",
    "openai/gpt",
  ]);
});

Deno.test("files go only to models that read them, text files as text", async () => {
  await using world = await startWorld({
    providers: { a: { images: false }, b: {} },
    skills: [relay],
  });
  const send = (part) =>
    world.route({ combo: "all", messages: [{ role: "user", parts: [part] }] }, "Hi", "embedded");
  const bytes = (mediaType, content = "héllo") => ({
    kind: "bytes",
    mediaType,
    base64: btoa(content),
  });
  assertEquals((await send(bytes("IMAGE/PNG"))).text, "from b");
  assertEquals((await send({ kind: "url", url: "https://example.com/a.JPG?x" })).text, "from b");
  assertEquals((await send(bytes("text/csv; charset=latin1"))).text, "from a");
  assertEquals(world.a.calls[0].body.messages, [{ role: "user", content: "héllo" }]);
  assertEquals(
    (await send({ kind: "url", url: "data:text/plain,two%20rivers%C3%A9" })).text,
    "from a",
  );
  assertEquals(world.a.calls[1].body.messages[0].content, "two riversé");
  const refused = [
    [bytes("audio/wav"), "audio/wav"],
    [bytes("text/plain"), "not valid utf-8"],
    [{ kind: "url", url: "https://example.com/a.pdf" }, "fetches no files"],
  ];
  for (const [part, why] of refused) assertStringIncludes((await send(part)).error.message, why);
});

Deno.test("the oldest turns are left out to fit each target, and more after an overflow", async () => {
  const providers = { a: { contextWindow: 1_000 }, b: {} };
  await using world = await startWorld({ providers, skills: [relay] });
  const turn = (
    index,
  ) => [says("user", `q${index} ${"word ".repeat(300)}`), says("assistant", `a${index}`)];
  const history = [says("system", "Be brief"), ...[1, 2, 3, 4].flatMap(turn)];
  const send = (model) =>
    world.route({ model, history, messages: [says("user", "q5")] }, "Hi", "embedded");
  const sent = ({ body }) => body.messages.map(({ content }) => content.slice(0, 2)).join(" ");
  assertEquals((await send("a/m")).metadata.dropped_turns, 2);
  assertEquals(sent(world.a.calls[0]), "Be q3 a3 q4 a4 q5");
  world.b.queue({ status: 400, message: "prompt is too long" });
  await send("b/m");
  assertEquals(world.b.calls.map(sent), ["Be q1 a1 q2 a2 q3 a3 q4 a4 q5", "Be q3 a3 q4 a4 q5"]);

  const { error } = await world.route({ model: "a/m" }, "word ".repeat(2_000));
  assertStringIncludes(error.message, "context window of 1000");
});

Deno.test("a cut answer is taken back where it can be, and `ask` shows nothing", async () => {
  const seen = [];
  const skill = embedded(async (_input, context) => {
    const request = { combo: "all", messages: [says("user", "Hi")] };
    const { signal, keepAlive } = context;
    const sink = {
      streaming: true,
      emit: (text) => seen.push(text) && world.a.release(),
      restart: () => seen.push("restart") > 0,
    };
    await context.router.route(request, { signal, keepAlive, ...sink });
    const { text } = await context.router.ask(request, context);
    return { artifacts: [{ parts: [textPart(text.toUpperCase())] }], metadata: {} };
  });
  await using world = await startWorld({ skills: [skill] });
  world.a.queue({ chunks: ["frag"], hold: "mid-stream", cut: true });
  assertEquals((await world.route({}, "Hi", "embedded")).text, "FROM A");
  assertEquals(seen, ["frag", "restart", "from b"]);
});

Deno.test("the decision log has scores and skips, no text, and only the caller's own", async () => {
  const providers = { a: { contextWindow: 2 }, b: {}, c: { price: { ...PRICE, output: 9 } } };
  await using world = await startWorld({ providers });
  const key = await world.withKey({});
  world.b.queue({ status: 500, message: "about a private matter" });
  const { id } = await key.route({}, "a private matter");
  await world.route();

  const { body: own } = await key.client.get("/api/routing/decisions");
  assertFalse(JSON.stringify(own).includes("private"));
  const [{ taskId, candidates, skipped, attempts }] = own.decisions;
  assertEquals([own.total, taskId], [1, id]);
  assertEquals(candidates.map(({ target }) => target), ["b/m", "c/m"]);
  assertEquals(candidates[0].factors, { health: 1, quota: 1, cost: 1, latency: 1, fit: 1 });
  assertMatch(`${skipped[0].target} ${skipped[0].reason}`, /^a\/m .*context window/);
  assertEquals(attempts.map(({ outcome }) => outcome), ["broken", "success"]);
  for (const query of [`taskId=${id}`, "limit=1&offset=1"]) {
    assertEquals((await world.get(`/api/routing/decisions?${query}`)).decisions, own.decisions);
  }
  assertEquals((await world.server.get("/api/routing/decisions?limit=x")).status, 400);
});

Deno.test("one caller's requests never push another's decisions out of the log", async () => {
  await using world = await startWorld({ routing: { decisions: { maxCount: 3 } } });
  const [quiet, busy] = [await world.withKey({}), await world.withKey({})];
  await quiet.route();
  await busy.servers(8);
  const count = async ({ client }) => (await client.get("/api/routing/decisions")).body.total;
  assertEquals([await count(quiet), await count(busy)], [1, 3]);
});

Deno.test("a decision that pushes out another keeps nothing of it", async () => {
  const providers = { a: {}, b: {}, c: {} };
  await using world = await startWorld({ providers, routing: { decisions: { maxCount: 1 } } });
  const newest = async () => {
    const [{ taskId, candidates, attempts }] =
      (await world.get("/api/routing/decisions")).decisions;
    return {
      taskId,
      candidates: candidates.map(({ target, factors }) => `${target} ${factors !== undefined}`),
      attempts: attempts.map(({ target, status }) => `${target} ${status}`),
    };
  };
  world.a.queue({ status: 500 });
  await world.route({});
  const named = await world.route({ model: "c/m" });
  assertEquals(await newest(), {
    taskId: named.id,
    candidates: ["c/m false"],
    attempts: ["c/m undefined"],
  });

  await world.route({ model: "c/m" });
  world.a.queue({ status: 503 });
  const failedOver = await world.route({ combo: "all" });
  assertEquals(await newest(), {
    taskId: failedOver.id,
    candidates: ["a/m false", "b/m false", "c/m false"],
    attempts: ["a/m 503", "b/m undefined"],
  });
});

Deno.test("a decision log of no length keeps none", async () => {
  await using world = await startWorld({ routing: { decisions: { maxCount: 0 } } });
  await world.route();
  assertEquals((await world.get("/api/routing/decisions")).total, 0);
});

Deno.test("decisions are deleted by count and by age", async () => {
  const decisions = { maxCount: 3, keepHours: 1 };
  await using world = await startWorld({ routing: { decisions } });
  const { config } = world.server;
  const limited = config.current;
  // Reads apply the bounds too, so only lifting them shows what is really stored.
  const stored = async () => {
    const wide = { maxCount: 99, keepHours: 99 };
    config.replace({ ...limited, routing: { ...limited.routing, decisions: wide } });
    const { total } = await world.get("/api/routing/decisions");
    config.replace(limited);
    return total;
  };
  await world.servers(2);
  await stored();
  await world.servers(3);
  assertEquals([(await world.get("/api/routing/decisions")).total, await stored()], [3, 3]);
  for (const [pauseMs, left] of [[5_000, 3], [3_600_000, 0]]) {
    await until(async () => {
      world.clock.advance(pauseMs);
      await world.get("/api/routing/decisions");
      return await stored() === left;
    });
  }
});

Deno.test("a request waits a while for a key's budget that another call holds", async () => {
  await using world = await startWorld();
  const key = await world.withKey({ budget: { usd: 0.001, period: "day" } });
  world.a.queue({ hold: "headers" });
  const first = key.route();
  await world.a.nextCall();
  const second = key.route();
  world.a.release();
  await first;
  let answer;
  second.then((result) => answer = result);
  await until(() => (world.clock.advance(50), answer));
  assertEquals([answer.text, answer.metadata.truncated], ["from a", false]);
});

Deno.test("an answer that the cap left empty still completes, marked as truncated", async () => {
  await using world = await startWorld();
  world.a.set({ text: "", finish: "length" });
  const { text, metadata } = await world.route();
  assertEquals([text, metadata.truncated, metadata.provider], ["", true, "a"]);
});

Deno.test("near a context window, a prompt is sized closely and not by a few samples", async () => {
  await using world = await startWorld({ providers: { a: { contextWindow: 4_000 } } });
  // The two quick samples fall on the middle of each half.
  const around = (rest, middle) => (rest + middle + rest).repeat(2);
  const sparse = around("1 2 ".repeat(220), "-".repeat(160));
  await world.route({ model: "a/m", max_tokens: 4_000 }, sparse);
  const room = 4_000 - estimateTokenCount(sparse);
  const cap = world.a.calls[0].body.max_tokens;
  assert(cap <= room && cap > 0.8 * room, `${cap} of ${room}`);
});

Deno.test("the cap that Anthropic's protocol demands fits beside a long prompt", async () => {
  await using provider = await startProvider();
  const entry = provider.entry({ contextWindow: 20_000, maxOutputTokens: 8_000 });
  const config = { providers: { a: { ...entry, protocol: "anthropic" } } };
  await using server = await startServer({ config });
  for (const prompt of ["Hi", "word ".repeat(15_000)]) await server.send(prompt);
  const [short, long] = provider.calls.map(({ body }) => body.max_tokens);
  assert(short === 8_000 && long > 2_000 && long <= 5_000, `${short}, ${long}`);
});
