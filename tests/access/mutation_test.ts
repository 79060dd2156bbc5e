// Bends the examples of /openapi.json, so that routes and methods are covered as they are added.
import { assert, assertEquals, assertNotMatch } from "@std/assert";
import * as fc from "fast-check";
import { examplesOf, operationsOf } from "../contract/published.ts";
import { startHub } from "../support/hub.ts";
import { testOnEachEngine } from "../support/postgres.ts";
import { startProvider } from "../support/provider.ts";
import { makeKey, makeToken, startWithKey } from "./support.ts";

const SEED = Number(Deno.env.get("MUTATION_SEED") ?? 5);
const RUNS = Number(Deno.env.get("MUTATION_RUNS") ?? 10);

// None is an address, so that no mutant can point a webhook anywhere.
// deno-fmt-ignore
const JUNK = [
  null, true, false, 0, -1, 0.5, 2 ** 31, 2 ** 53, 1e308, "", " ", "0", "-1", "1e9", "9".repeat(30),
  "\0", "\ud800", "\r\n", "😀", "%", "%00", "%ff", "'; --", "__proto__", "constructor", "a/", "/",
  "x".repeat(5_000), "0000-00-00T00:00:00Z", [], [null], [[]], [""], [{}], {}, { "": null },
  { toString: 1, length: -1 }, JSON.parse('{"__proto__":{"polluted":true}}'),
];

const anyJunk = fc.noBias(fc.constantFrom(...JUNK));
const isObject = (value) => typeof value === "object" && value !== null;

/** The names of the fields and parameters that the operation's schemas mention. */
function fieldsOf(document, node, seen = new Set()) {
  if (!isObject(node) || seen.has(node)) return [];
  seen.add(node);
  const named = node.$ref && document.components.schemas[node.$ref.split("/").at(-1)];
  return [
    ...Object.keys(node.properties ?? {}),
    ...[named, ...Object.values(node)].flatMap((inner) => fieldsOf(document, inner, seen)),
  ];
}

/** Every place in `value` as `[holder, key]`, but for the envelope's two that choose the method. */
function placesIn(value) {
  if (!isObject(value)) return [];
  return Object.keys(value).filter((key) => key !== "jsonrpc" && key !== "method")
    .flatMap((key) => [[value, key], ...placesIn(value[key])]);
}

const mutation = fc.record({
  how: fc.constantFrom("replace", "replace", "add", "add", "remove", "wrap", "url", "url", "text"),
  where: fc.noBias(fc.nat()),
  which: fc.noBias(fc.nat()),
  junk: anyJunk,
});

function mutate(example, { parameters = [] }, fields, mutations) {
  const root = { body: structuredClone(example.body) };
  const [path, search] = example.target.split("?");
  const query = new URLSearchParams(search);
  let target = path;
  let cut;
  for (const { how, where, which, junk } of mutations) {
    const pick = (list, by = where) => list[by % list.length];
    const [holder, key] = pick(placesIn(root));
    if (how === "url" || example.body === undefined) {
      const parameter = pick(parameters.filter((parameter) => parameter.in !== "header"));
      const text = (typeof junk === "string" ? junk : JSON.stringify(junk)).toWellFormed();
      const step = text.startsWith("%") ? text : encodeURIComponent(text);
      if (parameter?.in !== "path") query[which % 2 ? "append" : "set"](parameter?.name, text);
      else if (step) target = path.replace(parameter.example, step);
    } else if (how === "add" && isObject(holder[key]) && !Array.isArray(holder[key])) {
      holder[key][pick(fields, which)] = structuredClone(junk);
    } else if (how === "remove") delete holder[key];
    else if (how === "wrap") holder[key] = [holder[key], holder[key]];
    else if (how === "text") cut = where;
    else holder[key] = structuredClone(junk);
    root.body ??= example.body && null;
  }
  const text = JSON.stringify(root.body);
  return {
    target: `${target}?${query}`,
    text: cut === undefined ? text : text.slice(0, cut % text.length),
  };
}

function checkReply({ path, responses }, { status, headers, body }) {
  assertNotMatch(JSON.stringify(body).slice(0, 500), /Internal error/);
  assert(status in responses, `${status} is not in the document: ${JSON.stringify(body)}`);
  if (headers.get("content-type")?.startsWith("text/event-stream")) {
    const frames = body.split("\n").filter((line) => line.startsWith("data: "));
    assert(frames.length > 0 && frames.every((line) => isObject(JSON.parse(line.slice(6)))));
  } else if (path === "/a2a") {
    assertEquals([body.jsonrpc, "id" in body], ["2.0", true]);
    assert("result" in body ? !("error" in body) : Number.isInteger(body.error.code));
  } else if (status >= 400) assertEquals(typeof (body.error.message ?? body.error), "string");
}

testOnEachEngine("a mutated request gets a well-formed refusal or answer", async (place) => {
  await using provider = await startProvider();
  await using hub = startHub();
  await using server = await startWithKey({
    dataDir: place.dataDir,
    env: { ...place.env, CONDUCTOR_HUB_URL: hub.url },
    config: {
      providers: { local: provider.entry({ price: { input: 1, output: 1 } }) },
      push: { allowedHosts: [hub.url] },
    },
  });
  const ids = {
    TASK_ID: (await server.send("Hi")).body.result.task.id,
    KEY_ID: (await makeKey(server)).id,
    TOKEN_ID: (await makeToken(server, "read")).id,
  };
  const published = JSON.stringify((await server.get("/openapi.json")).body);
  const document = JSON.parse(
    published.replace(/(TASK|KEY|TOKEN)_ID/g, (name) => ids[name])
      .replace(/https:\/\/hooks\.[^"\\]+/g, `${hub.url}/hook`),
  );

  for (const operation of operationsOf(document).filter(({ path }) => !path.includes("#"))) {
    const fields = [...new Set(fieldsOf(document, operation.requestBody))];
    const takesInput = operation.requestBody || operation.parameters?.length;
    for (const [index, example] of examplesOf(document, operation).entries()) {
      const mutants = fc.array(mutation, { minLength: 1, maxLength: 2 })
        .map((mutations) => mutate(example, operation, fields, mutations));
      const property = fc.asyncProperty(mutants, async ({ target, text }) => {
        const signal = AbortSignal.timeout(20_000);
        checkReply(operation, await server.request(example.verb, target, text, { signal }));
        assertEquals(server.logs.filter((line) => line.includes('"level":"error"')), []);
      });
      const seed = SEED + index + operation.name.length * 100;
      await fc.assert(property, { seed, numRuns: takesInput ? RUNS : 1, endOnFailure: true });
    }
    await server.access.settings.update({ a2aEnabled: true });
  }

  const rpc = { path: "/a2a", ...document.paths["/a2a"].post };
  for (
    const [skill, { properties }] of Object.entries(document.components.schemas.Skills.properties)
  ) {
    const inputs = fc.dictionary(
      fc.constantFrom("unknown", ...fieldsOf(document, properties.input)),
      anyJunk,
      { maxKeys: 2 },
    );
    const property = fc.asyncProperty(fc.string(), inputs, async (words, metadata) => {
      checkReply(rpc, await server.send(`Hi ${words}`, metadata, skill));
    });
    await fc.assert(property, { seed: SEED, numRuns: 2 * RUNS, endOnFailure: true });
  }
  assertEquals({}.polluted, undefined);
});
