// The parts of our OpenAPI document that the examples and the reference's pages read.
import recorded from "../../../schemas/examples/replies.json" with { type: "json" };
import type { AccessLevel } from "../../../schemas/routes/contract.ts";
import type { OpenApiDocument } from "./document.ts";

export interface Schema {
  $ref?: string;
  type?: string | string[];
  format?: string;
  description?: string;
  properties?: Record<string, Schema>;
  required?: string[];
  additionalProperties?: Schema | boolean;
  items?: Schema;
  allOf?: Schema[];
  anyOf?: Schema[];
  oneOf?: Schema[];
  enum?: unknown[];
  const?: unknown;
  default?: unknown;
  minimum?: number;
  exclusiveMinimum?: number;
  maximum?: number;
  maxLength?: number;
  example?: unknown;
}

export interface Media {
  schema?: Schema;
  example?: unknown;
  examples?: Record<string, { value: unknown }>;
}

export interface Parameter {
  name: string;
  in: "path" | "query" | "header";
  required?: boolean;
  description?: string;
  schema: Schema;
  example?: unknown;
}

export interface Reply {
  description: string;
  headers?: Record<string, { description?: string; schema: Schema }>;
  content?: Record<string, Media>;
}

export interface Operation {
  operationId: string;
  summary: string;
  description: string;
  tags: string[];
  "x-access": AccessLevel;
  parameters?: Parameter[];
  requestBody?: { content: Record<string, Media> };
  responses: Record<string, Reply>;
}

export interface Published {
  info: { title: string; version: string };
  tags: { name: string; description: string }[];
  paths: Record<string, Record<string, Operation>>;
  components: { schemas: Record<string, Schema> };
}

/** A reply of the demo server. `values` holds its body, or the events of a stream. */
export interface Recording {
  status: number;
  type?: string;
  values: unknown[];
}

export const EVENT_STREAM = "text/event-stream";

/** By operation id, or by `guide.` and the name of a call of the guide. */
export const RECORDINGS: Readonly<Record<string, Recording>> = recorded;

/** `schema` with its reference followed and its `allOf` merged. Its own description wins. */
export function resolve(document: Published, schema: Schema = {}): Schema {
  const { $ref, allOf = [], ...own } = schema;
  const target = $ref && document.components.schemas[$ref.slice($ref.lastIndexOf("/") + 1)];
  const bases = [...target ? [target] : [], ...allOf].map((base) => resolve(document, base));
  return Object.assign({}, ...bases, own);
}

export function listExamples(document: Published, media: Media = {}): unknown[] {
  if (media.examples) return Object.values(media.examples).map(({ value }) => value);
  const example = media.example ?? resolve(document, media.schema).example;
  return example === undefined ? [] : [example];
}

function nameExamples(prefix: string, values: unknown[]): Media["examples"] {
  return Object.fromEntries(values.map((value, i) => [`${prefix}${i + 1}`, { value }]));
}

/** A copy of `source` in which each recorded reply is an example. */
export function withReplies(source: OpenApiDocument): Published {
  const document: Published = JSON.parse(JSON.stringify(source));
  const operations = Object.values(document.paths).flatMap((item) => Object.values(item));
  for (const [id, { status, type = "", values }] of Object.entries(RECORDINGS)) {
    const own = operations.find(({ operationId }) => operationId === id);
    // Where the JSON-RPC methods share one operation, it has the replies of them all.
    const isMethod = id.includes(".") && !id.startsWith("guide.");
    const operation = own ??
      operations.find(({ operationId }) => isMethod && operationId === "rpc");
    const media = operation?.responses[status]?.content?.[type];
    if (!media) continue;
    if (own && type !== EVENT_STREAM) media.example = values[0];
    else media.examples = { ...media.examples, ...nameExamples(`${id}.`, values) };
  }
  return document;
}
