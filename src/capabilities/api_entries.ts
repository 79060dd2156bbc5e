import type { AccessLevel } from "../../schemas/routes/contract.ts";
import { defineEntry, type Entry, list, shell } from "./entry.ts";
import { Fields, type Schema } from "./fields.ts";

/** An OpenAPI 3.1 document. */
export interface ApiDocument {
  tags?: { name: string; description?: string }[];
  paths?: object;
  components?: { schemas?: object };
}

interface Content {
  schema?: Schema;
  example?: unknown;
  examples?: Record<string, { summary: string; value: unknown }>;
}

interface Operation {
  /** Such as `GET /api/usage`. */
  endpoint: string;
  "x-access": AccessLevel;
  tags: string[];
  summary: string;
  description: string;
  parameters?: { name: string; in: string; required: boolean; schema: Schema }[];
  requestBody?: { content: Record<string, Content> };
  responses: Record<string, { description: string; content?: Record<string, Content> }>;
}

const ACCESS: Record<AccessLevel, string> = {
  public: "It needs no credential.",
  agent: "It needs an API key.",
  inference: "It needs an API key, as a bearer token or in `x-api-key`.",
  own: "It needs an API key or a management credential.",
  tasks: "It needs a management credential or, with `requireLogin` off, an API key.",
  delegate: "It needs `OMNIROUTE_API_KEY` itself if that is set, else as for the task routes.",
  manage: "It needs a management credential.",
  credentials: "It needs a management credential or the set-up token, even from a local caller.",
};

/** An entry for each tag of the document. */
export function apiEntries({ tags = [], paths = {}, components }: ApiDocument): Entry[] {
  const schemas: Record<string, Schema> = { ...components?.schemas };
  const fields = new Fields(schemas);
  const operations = Object.entries<Record<string, Operation>>({ ...paths }).flatMap((
    [path, item],
  ) =>
    Object.entries(item)
      .map(([method, operation]) => ({ ...operation, endpoint: `${method.toUpperCase()} ${path}` }))
  );
  return tags.map(({ name, description = "" }) => {
    const own = operations.filter((operation) => operation.tags.includes(name));
    return defineEntry({
      category: "api",
      topic: name,
      name: `${name} API`,
      description:
        `${description} Use it when calling the ${name} routes of an omniroute-a2a server.`,
      endpoints: own.map(({ endpoint }) => endpoint),
    }, (baseUrl) => [
      description,
      `The server is at ${baseUrl}, and ${baseUrl}/openapi.json has every shape in full. Send a ` +
      "credential as `Authorization: Bearer KEY`; a server that has none serves local callers " +
      "without. `TASK_ID` and the like stand for an id from an earlier reply.",
      ...own.flatMap((operation) => describe(operation, { baseUrl, fields, schemas })),
    ]);
  });
}

interface Setting {
  baseUrl: string;
  fields: Fields;
  schemas: Record<string, Schema>;
}

function describe(operation: Operation, setting: Setting): string[] {
  const { fields } = setting;
  const { endpoint, summary, description, parameters = [], requestBody, responses } = operation;
  const [body] = Object.values(requestBody?.content ?? {});
  const opening = [
    `## ${summary}: \`${endpoint}\``,
    `${description} ${ACCESS[operation["x-access"]]}`,
    list(
      "Parameters",
      parameters.map(({ name, in: place, schema, required }) =>
        `${place} ${fields.line({ path: name, schema, required })}`
      ),
    ),
    list(
      "Replies",
      Object.entries(responses).map(([code, reply]) => `${code}: ${reply.description}`),
    ),
  ];
  if (body?.examples) return [...opening, ...describeMethods(operation, body.examples, setting)];
  const [success] = Object.values(responses);
  const [reply] = Object.values(success?.content ?? {});
  const example = body && (body.example ?? fields.resolve(body.schema ?? {}).example ?? {});
  return [
    ...opening,
    list("The body", fields.lines(body?.schema, 2)),
    list("The reply", fields.lines(reply?.schema, 1)),
    curl(operation, example, setting),
  ];
}

/** The JSON-RPC endpoint has an example for each method, and its methods run the skills. */
function describeMethods(
  operation: Operation,
  examples: NonNullable<Content["examples"]>,
  setting: Setting,
): string[] {
  const { fields, schemas } = setting;
  const methods = Object.entries(examples).flatMap(([key, { summary, value }]) => {
    const { description = "", properties } = schemas[`Rpc.${key}`] ?? {};
    return [
      `### ${summary}`,
      description,
      list("Params", fields.lines(properties?.params, 1)),
      curl(operation, value, setting),
    ];
  });
  const skills = Object.entries(schemas.Skills?.properties ?? {}).flatMap(([id, skill]) => [
    `### \`${id}\``,
    skill.description ?? "",
    list("Input, in the request's `metadata`", fields.lines(skill.properties?.input, 1)),
    list("Output, in the result's `metadata`", fields.lines(skill.properties?.output, 1)),
  ]);
  return [
    ...methods,
    "## Skills",
    "Name one as `params.skill` in the OmniRoute dialect, or as `params.metadata.skill` in A2A.",
    ...skills,
  ];
}

function curl(operation: Operation, body: unknown, { baseUrl }: Setting): string {
  const [method, route = ""] = operation.endpoint.split(" ");
  const path = route.replaceAll(/\{(\w+)\}/g, (placeholder, name) => {
    const parameter = operation.parameters?.find((candidate) => candidate.name === name);
    return String(parameter?.schema.example ?? placeholder);
  });
  const words = [
    `curl${method === "GET" ? "" : ` -X ${method}`} ${quoted(baseUrl + path)}`,
    operation["x-access"] !== "public" && '-H "Authorization: Bearer $OMNIROUTE_CLIENT_KEY"',
    body !== undefined && `-H 'Content-Type: application/json' -d ${quoted(JSON.stringify(body))}`,
  ];
  return shell([words.filter(Boolean).join(" ")]);
}

function quoted(text: string): string {
  return `'${text.replaceAll("'", "'\\''")}'`;
}
