import type {
  ResponseObject,
  ResponsesRequest,
  ResponsesUsage,
} from "../../../schemas/fronts/responses.ts";
import type { Metadata } from "../../core/mod.ts";
import type { Answer } from "../../routing/mod.ts";
import { BlockSplitter } from "../blocks.ts";
import { asObject, listObjects } from "../json.ts";
import type { Signer } from "../signatures.ts";
import { markSignature } from "./native.ts";
import { OutputWriter } from "./output.ts";
import type { ToolSet } from "./tools.ts";

export interface ReplyOptions {
  /** Ends the ids of the response and its items. */
  idSuffix: string;
  createdAt: number;
  request: ResponsesRequest;
  tools: ToolSet;
  showsReasoning: boolean;
  signer: Signer;
  /** Resolves with whether it was stored. Absent when the caller said `store: false`. */
  save: ((response: Metadata) => Promise<boolean>) | undefined;
}

export function encodeResponse(
  answer: Answer,
  cost: number | null,
  reply: ReplyOptions,
): Promise<Metadata> {
  const { native } = answer;
  if (native) {
    for (const item of listObjects(native.output)) markSignature(item, answer, reply.signer);
    return finishResponse(answer, cost, reply, native);
  }
  const writer = new OutputWriter(reply.idSuffix, reply.tools);
  new BlockSplitter(writer, reply.showsReasoning).pushAll(answer.parts);
  return finishResponse(answer, cost, reply, { output: writer.output });
}

/** `given` has the provider's own fields, where they pass through. The id is always ours. */
export function describeResponse(reply: ReplyOptions, model: string, given?: Metadata): Metadata {
  const { request } = reply;
  const ours = {
    id: `resp_${reply.idSuffix}`,
    store: reply.save !== undefined,
    previous_response_id: request.previous_response_id ?? null,
  };
  const response: ResponseObject = {
    ...ours,
    object: "response",
    created_at: reply.createdAt,
    status: "in_progress",
    model,
    output: [],
    error: null,
    incomplete_details: null,
    usage: null,
    instructions: request.instructions ?? null,
    tools: request.tools ?? [],
    tool_choice: request.tool_choice ?? "auto",
    parallel_tool_calls: request.parallel_tool_calls ?? true,
    max_output_tokens: request.max_output_tokens ?? null,
    temperature: request.temperature ?? null,
    top_p: request.top_p ?? null,
    reasoning: request.reasoning ?? null,
    text: request.text ?? { format: { type: "text" } },
    metadata: request.metadata ?? {},
  };
  return { ...response, ...given, ...ours };
}

/** Stores the response before the caller is told of it, since the next turn may name it. */
export async function finishResponse(
  answer: Answer,
  cost: number | null,
  reply: ReplyOptions,
  given: Metadata,
): Promise<Metadata> {
  const isCut = answer.finish === "length";
  const response = describeResponse(reply, answer.model, {
    ...given,
    status: isCut ? "incomplete" : "completed",
    incomplete_details: isCut ? given.incomplete_details ?? { reason: "max_output_tokens" } : null,
    usage: encodeUsage(answer, cost, given.usage),
  });
  if (reply.save) response.store = await reply.save(response);
  return response;
}

function encodeUsage({ charge }: Answer, cost: number | null, reported: unknown): ResponsesUsage {
  const { input, cacheRead, cacheWrite, output, reasoning } = charge.usage;
  const prompt = input + cacheRead + cacheWrite;
  return {
    input_tokens: prompt,
    input_tokens_details: { cached_tokens: cacheRead, cache_write_tokens: cacheWrite },
    output_tokens: output,
    output_tokens_details: { reasoning_tokens: reasoning },
    total_tokens: prompt + output,
    ...asObject(reported),
    cost,
  };
}
