import { z } from "zod";
import { defineRoute, errorReply, JsonObject, jsonReply } from "./contract.ts";

/** Every tag that a route may have, in the order of the API reference. */
export const TAGS: Readonly<Record<string, string>> = {
  "A2A 1.0 over HTTP+JSON": "The methods of A2A 1.0 as plain HTTP routes, with no JSON-RPC " +
    "envelope.",
  "OpenAI and Anthropic": "Use the router from any agent framework, by changing its base URL.",
  "A2A": "Find the agent by its card and status, and send it prompts over JSON-RPC.",
  "Tasks": "List, read and cancel tasks over REST, whatever dialect made them.",
  "Providers and combos": "List, add, test, change and delete them while the server runs.",
  "Routing": "Models, their health and quota, and why each request went where it did.",
  "Usage": "What was spent, by provider, model and key, and the ledger of every provider call.",
  "Access": "API keys with their limits and budgets, access tokens, and the password login.",
  "Settings": "Switch A2A on or off, and choose whether the task routes need a login.",
  "Operations": "Liveness and readiness probes, Prometheus metrics, and reloading the config.",
  "Dashboard": "The pages and files of the web dashboard.",
  "Conductor": "Hand work to a fleet of coding agents through a Conductor hub.",
  "Docs": "This API's OpenAPI document, its interactive reference and its JSON Schemas.",
};

const common = { method: "get" as const, "x-access": "public" as const, tags: ["Docs"] };

export const openApiRoute = defineRoute({
  ...common,
  path: "/openapi.json",
  operationId: "getOpenApi",
  summary: "Get the OpenAPI document",
  description: "OpenAPI 3.1 for every route, JSON-RPC method and skill of this server.",
  responses: { 200: jsonReply(JsonObject, "The document.") },
});

export const docsRoute = defineRoute({
  ...common,
  path: "/docs",
  operationId: "getDocs",
  summary: "Open the API reference",
  description: "The guide, which leads to a page for each call. It loads nothing from other hosts.",
  responses: {
    200: { description: "The page.", content: { "text/html": { schema: z.string() } } },
  },
});

function fileParam(description: string, example: string): z.ZodObject<{ file: z.ZodString }> {
  return z.object({ file: z.string().meta({ description, example }) });
}

export const docsFileRoute = defineRoute({
  ...common,
  path: "/docs/{file}",
  operationId: "getDocsFile",
  summary: "Get a page or file of the API reference",
  description: "The page of an operation, by its id. Also the scripts and styles, and " +
    "`reference.json`: the OpenAPI document with each JSON-RPC method as an operation of its own.",
  request: { params: fileParam("The file's name.", "docs.css") },
  responses: {
    200: { description: "The file.", content: { "*/*": { schema: z.string() } } },
    404: errorReply("There is no such file."),
  },
});

const SchemaList = z.object({
  schemas: z.array(z.object({
    file: z.string().describe("Its name."),
    url: z.url()
      .describe("Where it is served."),
  }))
    .describe("Every JSON Schema of this server."),
})
  .meta({ id: "SchemaList" });
export type SchemaList = z.infer<typeof SchemaList>;

export const listSchemasRoute = defineRoute({
  ...common,
  path: "/schemas",
  operationId: "listSchemas",
  summary: "List the JSON Schemas",
  description: "One each for the config file, the agent cards, the requests and responses of " +
    "each dialect, and the input and output of each skill.",
  responses: {
    200: jsonReply(
      SchemaList,
      "Where each is served.",
    ),
  },
});

export const schemaRoute = defineRoute({
  ...common,
  path: "/schemas/{file}",
  operationId: "getSchema",
  summary: "Get a JSON Schema",
  description: "Draft 2020-12. For completion in an editor, start the config file with " +
    "`# yaml-language-server: $schema=http://127.0.0.1:20128/schemas/config.json`.",
  request: { params: fileParam("A `file` from `/schemas`.", "config.json") },
  responses: {
    200: jsonReply(JsonObject, "The schema."),
    404: errorReply("There is no such schema."),
  },
});
