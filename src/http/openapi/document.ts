import { OpenAPIHono } from "@hono/zod-openapi";
import project from "../../../deno.json" with { type: "json" };
import { SECURITY_SCHEMES } from "../../../schemas/routes/access.ts";
import type { Contract } from "../../../schemas/routes/contract.ts";
import { TAGS } from "../../../schemas/routes/docs.ts";
import { DIALECTS, OmniTaskFailure, rpcRoute } from "../../../schemas/routes/rpc.ts";
import type { Skill } from "../../skills/mod.ts";
import { withImpliedRefusals, withSecurity } from "./complete.ts";
import { methodIndex, methodOperations, rpcOperation } from "./rpc_operations.ts";
import { skillComponents } from "./skill_components.ts";

export type OpenApiDocument = ReturnType<OpenAPIHono["getOpenAPI31Document"]>;

const LICENSE = { name: project.license, identifier: project.license };

const INTRODUCTION = `An A2A agent whose job is routing. Send it a prompt: it picks a model, \
rides out provider failures, keeps to a budget, and reports what it did and what that cost.

- If your program has an OpenAI or Anthropic client, point it at \`/v1\`. Otherwise \`POST /a2a\` \
speaks JSON-RPC in three dialects: OmniRoute's is the shortest, A2A 1.0 has tasks that outlive \
their connection, and A2A 0.3 is for older clients. The guide is at \`/docs\`.
- Send a key as \`Authorization: Bearer KEY\`. A server with no credential serves local callers \
without one.
- In the examples, \`TASK_ID\` and the like stand for an id from an earlier reply.`;

function skillList(skills: readonly Skill[]): string {
  const items = skills.map(({ id, description }) => `- \`${id}\`: ${description}`);
  return "**Skills.** The schema `Skills` gives the `metadata` that each takes and returns.\n\n" +
    items.join("\n");
}

/** `rpc` stands in for the contract of `POST /a2a`. */
function build(
  routes: readonly Contract[],
  rpc: Contract[],
  skills: readonly Skill[],
): OpenApiDocument {
  const contracts = routes.flatMap((route) =>
    route === rpcRoute ? rpc : withImpliedRefusals(route)
  );
  const app = new OpenAPIHono();
  const registry = app.openAPIRegistry;
  for (const contract of contracts) registry.registerPath(withSecurity(contract));
  registry.register("RpcMethods", methodIndex());
  registry.register("OmniTaskFailure", OmniTaskFailure);

  const used = new Set(contracts.flatMap(({ tags }) => tags));
  const known = Object.entries(TAGS).map(([name, description]) => ({ name, description }));
  const document = app.getOpenAPI31Document({
    openapi: "3.1.0",
    info: {
      title: "omniroute-a2a",
      version: project.version,
      description: `${INTRODUCTION}\n\n${skillList(skills)}`,
      license: LICENSE,
    },
    tags: [...DIALECTS.map(({ name, description }) => ({ name, description })), ...known]
      .filter(({ name }) => used.has(name)),
  });
  const named = Object.assign({}, document.components?.schemas, skillComponents(skills));
  const schemas = Object.fromEntries(Object.entries(named).sort(([a], [b]) => a < b ? -1 : 1));
  return { ...document, components: { securitySchemes: SECURITY_SCHEMES, schemas } };
}

/** The API as it is on the wire, for tools. */
export function openApiDocument(
  contracts: readonly Contract[],
  skills: readonly Skill[],
): OpenApiDocument {
  return build(contracts, [rpcOperation()], skills);
}

/** The same API for people, with each JSON-RPC method as an operation of its own. */
export function referenceDocument(
  contracts: readonly Contract[],
  skills: readonly Skill[],
): OpenApiDocument {
  return build(contracts, methodOperations(), skills);
}
