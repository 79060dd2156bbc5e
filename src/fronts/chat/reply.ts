import type { ChatToolCall } from "../../../schemas/chat.ts";
import type { ChatCompletion, ChatUsage } from "../../../schemas/fronts/chat_completions.ts";
import type { Metadata, ReasoningPart } from "../../core/mod.ts";
import type { FinishReason } from "../../providers/mod.ts";
import type { Answer } from "../../routing/mod.ts";
import { asObject, listObjects } from "../json.ts";
import { encodeCallId, type Signer } from "../signatures.ts";
import { markSignatures } from "./native.ts";
import { NativeCalls } from "./native_calls.ts";

export interface ReplyOptions {
  id: string;
  created: number;
  showsReasoning: boolean;
  signer: Signer;
}

export const FINISH_REASONS: Readonly<Record<FinishReason, string>> = {
  "stop": "stop",
  "length": "length",
  "tool-calls": "tool_calls",
};

export function encodeCompletion(
  answer: Answer,
  cost: number | null,
  { id, created, showsReasoning, signer }: ReplyOptions,
): Metadata {
  const { native, model, parts, text } = answer;
  const heading = { id, object: "chat.completion" as const, created, model };
  if (native) {
    const [choice = {}] = listObjects(native.choices);
    const message = asObject(choice.message);
    markSignatures(message, answer, signer);
    const written = new NativeCalls();
    written.take(message);
    const calls = written.encode(parts);
    if (calls.length > 0) message.tool_calls = calls;
    choice.finish_reason = FINISH_REASONS[answer.finish];
    return { ...heading, ...native, usage: encodeUsage(answer, cost, native.usage) };
  }
  const calls = encodeCalls(answer);
  const thoughts = showsReasoning ? parts.filter((part) => part.kind === "reasoning") : [];
  return {
    ...heading,
    choices: [{
      index: 0,
      message: {
        role: "assistant",
        content: text === "" && calls.length > 0 ? null : text,
        refusal: null,
        reasoning_content: thoughts.map((thought) => thought.text).join("") || undefined,
        tool_calls: calls.length > 0 ? calls : undefined,
      },
      finish_reason: FINISH_REASONS[answer.finish],
    }],
    usage: encodeUsage(answer, cost),
  } satisfies ChatCompletion;
}

/** Signatures go in a call's id, since LangChain and opencode drop any field they do not know. */
export function encodeCalls({ parts }: Answer): ChatToolCall[] {
  const calls: ChatToolCall[] = [];
  const signed: ReasoningPart[] = [];
  for (const part of parts) {
    if (part.kind === "reasoning" && part.signature) signed.push(part);
    if (part.kind !== "tool-call") continue;
    const id = encodeCallId(part, signed.splice(0));
    calls.push({ id, type: "function", function: { name: part.name, arguments: part.arguments } });
  }
  return calls;
}

/** `reported` is the provider's own, whose other fields pass through. */
export function encodeUsage(
  { charge }: Answer,
  cost: number | null,
  reported?: unknown,
): ChatUsage {
  const { input, cacheRead, cacheWrite, output, reasoning } = charge.usage;
  const prompt = input + cacheRead + cacheWrite;
  return {
    prompt_tokens: prompt,
    completion_tokens: output,
    total_tokens: prompt + output,
    prompt_tokens_details: { cached_tokens: cacheRead, cache_write_tokens: cacheWrite },
    completion_tokens_details: { reasoning_tokens: reasoning },
    ...asObject(reported),
    cost,
  };
}
