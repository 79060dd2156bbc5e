import { z } from "zod";

export const RpcId = z.union([z.string(), z.number(), z.null()])
  .meta({ id: "RpcId", description: "Echoed in the reply, with its type intact." });

export const RpcRequest = z.object({
  jsonrpc: z.literal("2.0"),
  id: RpcId.optional(),
  method: z.string().min(1),
  params: z.unknown().optional(),
}).meta({ id: "RpcRequest", description: "A JSON-RPC 2.0 request. Batches are not supported." });

export const RpcError = z.object({
  code: z.int(),
  message: z.string(),
  data: z.unknown().optional(),
}).meta({ id: "RpcError" });

export const RpcErrorResponse = z.object({ jsonrpc: z.literal("2.0"), id: RpcId, error: RpcError })
  .meta({ id: "RpcErrorResponse" });

export type RpcId = z.infer<typeof RpcId>;
export type RpcRequest = z.infer<typeof RpcRequest>;
export type RpcError = z.infer<typeof RpcError>;
export type RpcErrorResponse = z.infer<typeof RpcErrorResponse>;
