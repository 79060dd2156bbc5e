import { z } from "zod";

export const RpcVersion = z.literal("2.0").describe("The version of JSON-RPC.");

export const RpcId = z.union([z.string(), z.number(), z.null()])
  .meta({ id: "RpcId", description: "Echoed in the reply, with its type intact." });

export const RpcRequest = z.object({
  jsonrpc: RpcVersion,
  id: RpcId.optional(),
  method: z.string().min(1).describe("The method's name."),
  params: z.unknown().optional().describe("The method's input."),
}).meta({ id: "RpcRequest", description: "A JSON-RPC 2.0 request. Batches are not supported." });

export const RpcError = z.object({
  code: z.int().describe("The kind of error, for programs."),
  message: z.string().describe("What went wrong, in words."),
  data: z.unknown().optional().describe("More about it, such as the task that failed."),
}).meta({ id: "RpcError", description: "Why the call was refused, or failed." });

export const RpcErrorResponse = z.object({ jsonrpc: RpcVersion, id: RpcId, error: RpcError })
  .meta({ id: "RpcErrorResponse" });

export type RpcId = z.infer<typeof RpcId>;
export type RpcRequest = z.infer<typeof RpcRequest>;
export type RpcError = z.infer<typeof RpcError>;
export type RpcErrorResponse = z.infer<typeof RpcErrorResponse>;
