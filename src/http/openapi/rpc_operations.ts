import { z } from "zod";
import type { Contract } from "../../../schemas/routes/contract.ts";
import {
  type DialectContract,
  DIALECTS,
  OMNIROUTE_REPLIES,
  replyOf,
  requestOf,
  rpcRoute,
  STANDARD_REPLIES,
} from "../../../schemas/routes/rpc.ts";
import { RpcErrorResponse } from "../../../schemas/rpc/envelope.ts";
import { IdempotencyKey } from "../../../schemas/rpc/fields.ts";
import type { MethodContract } from "../../../schemas/rpc/method.ts";

const STREAM_NOTE = "The reply is a stream of server-sent events. Each `data:` line holds one " +
  "frame as JSON, a comment line goes out every 15 s, and the stream closes after the final state.";

interface Entry {
  dialect: DialectContract;
  method: MethodContract;
  /** Unique among all dialects, and fit to name a component. */
  key: string;
}

const ENTRIES: readonly Entry[] = DIALECTS.flatMap((dialect) =>
  dialect.methods.map((method) => (
    { dialect, method, key: `${dialect.id}.${method.name.replaceAll("/", "_")}` }
  ))
);

function describe({ description, streams }: MethodContract): string {
  return streams ? `${description}\n\n${STREAM_NOTE}` : description;
}

function isSend({ name }: MethodContract): boolean {
  return /^(message\/|Send)/.test(name);
}

function bodyFor(entries: readonly Entry[]): NonNullable<Contract["request"]>["body"] {
  const requests = entries.map(({ method, key }) =>
    requestOf(method).meta({ id: `Rpc.${key}`, description: describe(method) })
  );
  const examples = entries.map(({ dialect, method, key }) => [key, {
    summary: `${method.name} (${dialect.name})`,
    value: { jsonrpc: "2.0", id: 1, method: method.name, params: method.example },
  }]);
  const content = { schema: anyOf(requests), examples: Object.fromEntries(examples) };
  return { required: true, content: { "application/json": content } };
}

/** `replies`, with the results and stream frames of `entries` as the content of its 200. */
function repliesFor(
  entries: readonly Entry[],
  replies: typeof STANDARD_REPLIES,
): Contract["responses"] {
  const shapes = (streams: boolean): z.ZodType[] => [
    ...entries.filter(({ method }) => method.streams === streams)
      .map(({ method, dialect }) => replyOf(method, dialect)),
    RpcErrorResponse,
  ];
  const streams = entries.some(({ method }) => method.streams);
  const content = {
    "application/json": { schema: anyOf(shapes(false)) },
    ...(streams && { "text/event-stream": { schema: anyOf(shapes(true)) } }),
  };
  return { ...replies, 200: { ...replies[200], content } };
}

function anyOf(schemas: z.ZodType[]): z.ZodType {
  const [first, ...others] = schemas;
  return first && others.length === 0 ? first : z.union(schemas);
}

/** `POST /a2a` as it is: one operation that takes every method. */
export function rpcOperation(): Contract {
  return {
    ...rpcRoute,
    request: { ...rpcRoute.request, body: bodyFor(ENTRIES) },
    responses: repliesFor(ENTRIES, rpcRoute.responses),
  };
}

/**
 * An operation for each method, for people to read and try. OpenAPI allows one POST to a path, so
 * each path has a fragment, which no client sends.
 */
export function methodOperations(): Contract[] {
  return ENTRIES.map((entry) => {
    const { dialect: { id, name, version }, method, key } = entry;
    const description = "The version of A2A. Standard clients send it.";
    const headers = z.object({
      ...(version &&
        { "A2A-Version": z.string().optional().meta({ description, example: version }) }),
      ...(isSend(method) && { "Idempotency-Key": IdempotencyKey.optional() }),
    });
    return {
      ...rpcRoute,
      path: `${rpcRoute.path}#${id}/${method.name}`,
      operationId: key,
      tags: [name],
      summary: method.summary,
      description: describe(method),
      request: { headers, body: bodyFor([entry]) },
      responses: repliesFor([entry], id === "omniroute" ? OMNIROUTE_REPLIES : STANDARD_REPLIES),
    };
  });
}

/** Pairs each method's params with its result, which a union of envelopes cannot do. */
export function methodIndex(): z.ZodType {
  const signature = ({ params, result, streams, summary, description }: MethodContract) =>
    z.object({ params, [streams ? "event" : "result"]: result })
      .describe(`${summary}. ${description}`);
  const signatures = ({ methods, description }: DialectContract): z.ZodType =>
    z.object(Object.fromEntries(methods.map((method) => [method.name, signature(method)])))
      .describe(description);
  return z.object(Object.fromEntries(DIALECTS.map((dialect) => [dialect.id, signatures(dialect)])))
    .describe("For code generators: each JSON-RPC method, by dialect and name. It is never sent.");
}
