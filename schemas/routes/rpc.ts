import { z } from "zod";
import { RpcErrorResponse, RpcId, RpcRequest } from "../rpc/envelope.ts";
import { defineRoute, jsonBody, jsonReply } from "./contract.ts";

const RpcResponse = z.object({ jsonrpc: z.literal("2.0"), id: RpcId, result: z.unknown() });

export const rpcRoute = defineRoute({
  method: "post",
  path: "/a2a",
  "x-access": "agent",
  operationId: "rpc",
  tags: ["A2A"],
  summary: "Call a JSON-RPC method",
  description: "One endpoint for the OmniRoute dialect and for standard A2A 0.3 and 1.0.",
  request: { body: jsonBody(RpcRequest, "The call.") },
  responses: {
    200: jsonReply(z.union([RpcResponse, RpcErrorResponse]), "The result, or a protocol error."),
  },
});
