import { continues, encodeOmniroute, type SendRequest, toRequest } from "./request.ts";
import type { Dialects, Result, StreamEvent } from "./rpc.ts";
import { readToEnd, sendForText } from "./text_stream.ts";
import type { ToolCall } from "./tools.ts";
import type { CallOptions } from "./transport.ts";
import type { JsonObject, Schemas } from "./types.ts";

/** The result of a skill whose metadata is an `Output`. */
export interface SendResult<Output = JsonObject>
  extends Omit<Result<"omniroute", "message/send">, "metadata"> {
  /** The answer: the first text artifact. */
  text: string;
  /** The skill's result metadata. */
  metadata: Output;
  /** The conversation, if the request named a `contextId` or a `taskId`. */
  contextId?: string;
  /** What a task in a conversation waits for. Answer with a request that has its `taskId`. */
  inputRequired?: { question: string; toolCalls?: ToolCall[] | undefined };
}

/** One event of a stream. Only the last has `metadata`, and a state other than `working`. */
export interface SendEvent<Output = JsonObject>
  extends Omit<StreamEvent<"omniroute", "message/stream">, "metadata"> {
  /** The result metadata. If the task did not complete: what there was of it, and `error`. */
  metadata?: Partial<Output> & { error?: string };
}

export async function send(
  dialects: Dialects,
  given: string | SendRequest,
  options?: CallOptions,
): Promise<SendResult> {
  const { omniroute } = dialects;
  const request = toRequest(given);
  if (!continues(request)) {
    const result = await omniroute.call("message/send", await encodeOmniroute(request), options);
    return { ...result, text: findText(result.artifacts) };
  }
  // Only a stream names its task in time for an abort to cancel it.
  const { taskId, contextId, last } = await readToEnd(sendForText(dialects, request, options));
  const { task: { state, artifacts, metadata } } = await omniroute
    .call("tasks/get", { taskId }, options);
  const result = { task: { id: taskId, state }, contextId, artifacts, text: findText(artifacts) };
  return last.type === "done" ? { ...result, metadata: last.metadata } : {
    ...result,
    metadata,
    inputRequired: { question: last.question, toolCalls: last.toolCalls },
  };
}

export async function* stream(
  { omniroute }: Dialects,
  request: string | SendRequest,
  options?: CallOptions,
): AsyncGenerator<SendEvent, void> {
  yield* omniroute.stream("message/stream", await encodeOmniroute(toRequest(request)), options);
}

function findText(artifacts: Schemas["OmniArtifact"][]): string {
  return artifacts.find(({ type }) => type === "text")?.content ?? "";
}
