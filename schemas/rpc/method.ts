import type { z } from "zod";

/** One JSON-RPC method of one dialect. The server, the API docs and the SDK all come from it. */
export interface MethodContract<
  Params extends z.ZodType = z.ZodType,
  Result extends z.ZodType = z.ZodType,
> {
  name: string;
  summary: string;
  /** Markdown, with the errors that are particular to the method. */
  description: string;
  params: Params;
  /** For a stream, the shape of each event. */
  result: Result;
  /** Whether the reply is a stream of server-sent events. */
  streams: boolean;
  /** Params that work against the demo server. `TASK_ID` stands for the id of a task. */
  example: z.input<Params>;
}

export function defineMethod<Params extends z.ZodType, Result extends z.ZodType>(
  contract: MethodContract<Params, Result>,
): MethodContract<Params, Result> {
  return contract;
}
