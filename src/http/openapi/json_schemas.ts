import { z } from "zod";
import { AgentCard, V1AgentCard } from "../../../schemas/card.ts";
import { ConfigFile } from "../../../schemas/config/mod.ts";
import { DIALECTS, replyOf, requestOf } from "../../../schemas/routes/rpc.ts";
import { RpcErrorResponse } from "../../../schemas/rpc/envelope.ts";
import type { Skill } from "../../skills/mod.ts";

export type JsonSchema = z.core.JSONSchema.BaseSchema;

/** Describes what `schema` accepts, so that objects stay open to fields added later. */
export function toJsonSchema(schema: z.ZodType): JsonSchema {
  return z.toJSONSchema(schema, {
    io: "input",
    unrepresentable: "any",
    override({ jsonSchema }): void {
      // `example` is OpenAPI's word, which strict validators refuse.
      if ("example" in jsonSchema) jsonSchema.examples = [jsonSchema.example];
      delete jsonSchema.example;
    },
  });
}

/** The schemas that stand alone, by file name. */
export function jsonSchemas(skills: readonly Skill[]): Map<string, JsonSchema> {
  const sources = new Map<string, z.ZodType>([
    ["config", ConfigFile],
    ["agent-card", AgentCard],
    ["agent-card-v1", V1AgentCard],
  ]);
  for (const dialect of DIALECTS) {
    const replies = dialect.methods.map((method) => replyOf(method, dialect));
    sources.set(`${dialect.id}-request`, z.union(dialect.methods.map(requestOf)));
    sources.set(`${dialect.id}-response`, z.union([...replies, RpcErrorResponse]));
  }
  for (const { id, input, output } of skills) {
    sources.set(`skill-${id}-input`, input).set(`skill-${id}-output`, output);
  }
  return new Map([...sources].map(([name, schema]) => [`${name}.json`, toJsonSchema(schema)]));
}
