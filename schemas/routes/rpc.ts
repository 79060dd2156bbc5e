import { z } from "zod";
import { RpcErrorResponse, RpcId, RpcRequest, RpcVersion } from "../rpc/envelope.ts";
import { IdempotencyKey } from "../rpc/fields.ts";
import { ResultMetadata } from "../rpc/metadata.ts";
import type { MethodContract } from "../rpc/method.ts";
import { OMNIROUTE_METHODS, OmniStreamFrame, OmniTaskRef } from "../rpc/omniroute.ts";
import { V03_METHODS } from "../rpc/v03.ts";
import { V1_METHODS } from "../rpc/v1.ts";
import { type Contract, defineRoute, jsonBody } from "./contract.ts";

export interface DialectContract {
  id: "omniroute" | "v03" | "v1";
  name: string;
  description: string;
  /** What `A2A-Version` should say. */
  version?: string;
  methods: readonly MethodContract[];
  /** The frame that wraps a stream's events, where that is not a JSON-RPC response. */
  frame?: z.ZodType;
}

export const DIALECTS: readonly DialectContract[] = [{
  id: "omniroute",
  name: "OmniRoute dialect",
  description: "What programs written for OmniRoute send, and the shortest way to ask. A call is " +
    "in this dialect when its params have `messages`, `skill`, `message.content` or `taskId`.",
  methods: Object.values(OMNIROUTE_METHODS),
  frame: OmniStreamFrame,
}, {
  id: "v1",
  name: "A2A 1.0",
  description: "Standard A2A 1.0 over JSON-RPC. A task outlives its connection. The skill and " +
    "its input go in `params.metadata`, and the route and cost come back in `task.metadata`.",
  version: "1.0",
  methods: Object.values(V1_METHODS),
}, {
  id: "v03",
  name: "A2A 0.3",
  description: "Standard A2A 0.3 over JSON-RPC, on the same tasks as 1.0. A protocol error " +
    "before a stream's first event is sent as the stream's only frame.",
  methods: Object.values(V03_METHODS),
}];

export const OmniTaskFailure = z.object({
  task: OmniTaskRef,
  metadata: ResultMetadata,
}).meta({
  id: "OmniTaskFailure",
  description: "`error.data` when the task of an OmniRoute `message/send` does not complete.",
});

export function requestOf({ name, params }: MethodContract): z.ZodType {
  return RpcRequest.extend({
    method: z.literal(name).meta({ ...RpcRequest.shape.method.meta() }),
    params: params.safeParse({}).success ? params.optional() : params,
  });
}

/** The JSON reply of a method, or for a stream each frame. */
export function replyOf(method: MethodContract, { frame }: DialectContract): z.ZodType {
  if (method.streams && frame) return frame.meta({});
  return z.object({ jsonrpc: RpcVersion, id: RpcId, result: method.result });
}

const ENVELOPE_ERRORS = `A result, or one of these errors:

| code | meaning |
|---|---|
| -32700 | the body is not JSON |
| -32600 | the body is not a JSON-RPC request |
| -32601 | the method is unknown |
| -32602 | the params are not valid; the message names the field |
| -32009 | \`A2A-Version\` is neither 0.3 nor 1.0 |`;

const STANDARD_ERRORS = `${ENVELOPE_ERRORS}
| -32001 | standard A2A: the task is unknown, has expired or is someone else's |
| -32002 | standard A2A: the task has ended, so it cannot be cancelled |
| -32004 | standard A2A: the task's state, or this server, does not allow the call |
| -32005 | standard A2A: a part or the body has a media type that cannot be used |
| -32603 | standard A2A: an internal error |`;

type Replies = Contract["responses"];

function refusal(code: number, message: string, description: string): Replies[string] {
  const example = { jsonrpc: "2.0", id: 1, error: { code, message } };
  return {
    description: `${code}: ${description}`,
    content: { "application/json": { schema: RpcErrorResponse, example } },
  };
}

const COMMON_REFUSALS: Replies = {
  401: refusal(-32600, "Unauthorized", "the key is missing or wrong."),
  403: refusal(-32600, "Forbidden", "the credential, or the caller's origin, may not use `/a2a`."),
  413: refusal(-32600, "Too large", "the request is over a limit, which the message names."),
  429: refusal(-32603, "Too many requests", "over a rate or concurrency limit."),
  503: refusal(
    -32000,
    "A2A is off",
    "A2A is switched off. -32603: the store is away, and the message names the task if there is one.",
  ),
};

/** The replies of standard A2A, where only access and availability change the HTTP status. */
export const STANDARD_REPLIES = { 200: { description: STANDARD_ERRORS }, ...COMMON_REFUSALS };

export const OMNIROUTE_REPLIES = {
  200: { description: ENVELOPE_ERRORS },
  400: refusal(-32602, "The task has finished", "OmniRoute dialect: it is too late to cancel."),
  404: refusal(-32601, "Task not found", "OmniRoute dialect: there is no such skill or task."),
  500: refusal(
    -32603,
    "No target answered",
    "OmniRoute dialect: the task failed, was refused by policy or was cancelled. `error.data` " +
      "is an `OmniTaskFailure`.",
  ),
  ...COMMON_REFUSALS,
};

/** The published document narrows the body and the 200 reply to the methods of `DIALECTS`. */
export const rpcRoute = defineRoute({
  method: "post",
  path: "/a2a",
  "x-access": "agent",
  operationId: "rpc",
  tags: ["A2A"],
  summary: "Call a JSON-RPC method",
  description: "One endpoint for the OmniRoute dialect and for standard A2A 0.3 and 1.0. The " +
    "method's name and params tell the dialect, and the reply is in the same one.",
  request: {
    headers: z.object({
      "A2A-Version": z.string().optional().describe("`1.0` or `0.3`. Standard clients send it."),
      "Idempotency-Key": IdempotencyKey.optional(),
    }),
    body: jsonBody(RpcRequest, "The call."),
  },
  responses: { ...OMNIROUTE_REPLIES, ...STANDARD_REPLIES },
});
