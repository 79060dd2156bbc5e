import SwaggerParser from "@apidevtools/swagger-parser";
import { Validator } from "@seriousme/openapi-schema-validator";
import { assert, assertEquals, assertFalse, assertMatch, assertStringIncludes } from "@std/assert";
import { z } from "zod";
import { DIALECTS } from "../../schemas/routes/rpc.ts";
import { defineSkill } from "../../src/mod.ts";
import { GENERATED_FOLDERS, generatedFiles } from "../../src/tools/generate.ts";
import { ask, startServer } from "../support/server.ts";
import { startDemo } from "./demo.ts";
import {
  checkerFor,
  createAjv,
  examplesOf,
  findUndescribed,
  operationsOf,
  resolve,
} from "./published.ts";

const ROOT = new URL("../../", import.meta.url);

async function assertValidOpenApi(document) {
  const validator = new Validator();
  assertEquals(await validator.validate(structuredClone(document)), { valid: true });
  assertEquals(validator.version, "3.1");
  await SwaggerParser.validate(structuredClone(document), { resolve: { external: false } });
}

Deno.test("the published documents", async (t) => {
  await using server = await startDemo();
  const document = (await server.get("/openapi.json")).body;
  const operations = operationsOf(document);

  await t.step("no generated file is stale", async () => {
    const files = await generatedFiles(server.url);
    const committed = GENERATED_FOLDERS.flatMap((folder) =>
      Array.from(Deno.readDirSync(new URL(folder, ROOT)), ({ name }) => `${folder}/${name}`)
    );
    const stale = [...new Set([...files.keys(), ...committed])].filter((path) =>
      !committed.includes(path) ||
      Deno.readTextFileSync(new URL(path, ROOT)).replaceAll("\r\n", "\n") !== files.get(path)
    );
    assertEquals(stale, [], "Run `deno task generate`");
  });

  await t.step("independent validators accept the OpenAPI document", async () => {
    await assertValidOpenApi(document);
    assertEquals(document.servers, [{ url: server.url }]);
    assertEquals(operations.filter(({ path }) => path.includes("#")), []);
  });

  await t.step("every operation is named, described and tagged, and has its security", () => {
    const ids = operations.map(({ operationId }) => operationId);
    assertEquals(ids, [...new Set(ids)]);
    const described = document.tags.filter((tag) => tag.description).map(({ name }) => name);
    const faults = operations.flatMap(({ name, tags, security, ...operation }) => [
      !/^[a-z]\w+$/.test(operation.operationId) && `${name}: its id is no identifier`,
      !(operation.summary && operation.description) && `${name}: no summary or description`,
      !tags.every((tag) => described.includes(tag)) && `${name}: add ${tags} to TAGS`,
      (operation["x-access"] === "public") !== (security.length === 0) && `${name}: security`,
    ]);
    assertEquals(faults.filter(Boolean), []);
  });

  await t.step("every field and parameter is described", async () => {
    assertEquals(findUndescribed(document), []);
    assertEquals(findUndescribed((await server.get("/docs/reference.json")).body), []);
    for (const { file, url } of (await server.get("/schemas")).body.schemas) {
      assertEquals(findUndescribed(await (await fetch(url)).json()), [], file);
    }
    const lacking = structuredClone(document);
    delete lacking.components.schemas.OmniArtifact.properties.content.description;
    delete lacking.paths["/api/keys"].get.parameters[0].description;
    delete lacking.paths["/api/keys"].get.parameters[0].schema.description;
    assertEquals(findUndescribed(lacking).sort(), [
      "/components/schemas/OmniArtifact/content",
      "/paths//api/keys/get/revoked",
    ]);
  });

  await t.step("the endpoint has an example of every method of every dialect", () => {
    const endpoint = operations.find(({ name }) => name === "POST /a2a");
    assertEquals(
      examplesOf(document, endpoint).map(({ body }) => body.method),
      DIALECTS.flatMap(({ methods }) => methods.map(({ name }) => name)),
    );
  });

  await t.step("the example of each named shape fits that shape", () => {
    const { check } = checkerFor(document);
    const shown = Object.entries(document.components.schemas).filter(([, shape]) => shape.example);
    assert(shown.length > 0);
    for (const [name, shape] of shown) check(shape, shape.example, name);
  });

  await t.step("the JSON Schemas tell right from wrong", async () => {
    const ajv = createAjv({ strictTypes: false, inlineRefs: false, code: { optimize: false } });
    for (const { file, url } of (await server.get("/schemas")).body.schemas) {
      ajv.addSchema(await (await fetch(url)).json(), file);
    }
    const request = { jsonrpc: "2.0", id: 1, method: "message/send", params: ask("Hello") };
    const { body: response } = await server.post("/a2a", request);
    const card = async (version) =>
      (await server.get("/.well-known/agent-card.json", { headers: { "a2a-version": version } }))
        .body;
    const v1 = { jsonrpc: "2.0", id: 1, method: "ListTasks" };
    const cases = {
      "omniroute-request": [request, { ...request, params: { messages: "Hello" } }],
      "omniroute-response": [response, { ...response, result: {} }],
      "v1-request": [v1, { ...v1, method: "GetTask" }],
      "v1-response": [(await server.post("/a2a", v1)).body, { ...response, result: "done" }],
      "skill-smart-routing-input": [{ budget: 0.5 }, { budget: "much" }],
      "skill-smart-routing-output": [response.result.metadata, {}],
      "agent-card": [await card("0.3"), {}],
      "agent-card-v1": [await card("1.0"), {}],
      "config": [{ providers: { anthropic: {} }, tasks: { ttlMinutes: 5 } }, { provider: {} }],
    };
    for (const [name, [right, wrong]] of Object.entries(cases)) {
      assert(ajv.validate(`${name}.json`, right), `${name}: ${ajv.errorsText()}`);
      assertFalse(ajv.validate(`${name}.json`, wrong), name);
    }
    const missing = await server.get("/schemas/nothing.json");
    assertEquals(missing.status, 404);
    assertStringIncludes(missing.body.error, "/schemas");
  });
});

Deno.test("an embedder's skill reaches the document and the SDK's types", async () => {
  const Tree = z.object({
    label: z.string(),
    get children() {
      return z.array(Tree);
    },
  });
  const skill = defineSkill({
    id: "acme/outline",
    name: "Outline",
    description: "Makes an outline.",
    tags: ["test"],
    examples: [],
    // Recursive, under an id that is also one of ours, and with a type that JSON lacks.
    input: z.object({
      tree: Tree,
      owner: z.string().meta({ id: "OmniTask" }),
      at: z.date(),
      budget: z.string().optional(),
    }),
    output: Tree,
    run: ({ input }) => ({ metadata: input.tree }),
  });
  await using server = await startServer({ skills: [skill] });
  const document = (await server.get("/openapi.json")).body;
  await assertValidOpenApi(document);
  const { Skills, OmniTask } = document.components.schemas;
  assertEquals(OmniTask.type, "object");
  const { input, output } = Skills.properties[skill.id].properties;
  const tree = { label: "a", children: [{ label: "b", children: [] }] };
  const { check } = checkerFor(document);
  check(input, { tree, owner: "me", at: "now" }, "input");
  check(output, tree, "output");
  assertEquals(resolve(document, input).required, ["tree", "owner", "at"]);
  // The skill's `budget` is text, so a send's `metadata` has to allow both.
  const { SendMetadata } = document.components.schemas;
  for (const budget of [0.5, "plenty"]) check(SendMetadata, { budget, tree }, "metadata");

  const files = await generatedFiles(server.url);
  assertMatch(
    files.get("sdk/generated/api.ts"),
    /\sinput: components\["schemas"\]\["Skill.acme_47_outline.input"\]/,
  );
  assert(files.has("schemas/generated/skill-acme/outline-input.json"));
});
