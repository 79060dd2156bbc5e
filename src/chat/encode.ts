import type { ChatToolCall } from "../../schemas/chat.ts";
import type { Part, ReasoningPart, ToolCallPart } from "../core/mod.ts";
import { packSignatures } from "./signatures.ts";

/** `reasoning` is what the model thought since the answer's previous call. */
export function encodeChatToolCall(
  call: ToolCallPart,
  reasoning: readonly ReasoningPart[] = [],
): ChatToolCall {
  return {
    id: call.id,
    type: "function",
    function: { name: call.name, arguments: call.arguments },
    extra_content: packSignatures(call, reasoning),
  };
}

/** The calls among an answer's parts. */
export function encodeChatToolCalls(parts: readonly Part[]): ChatToolCall[] {
  const calls: ChatToolCall[] = [];
  const reasoning: ReasoningPart[] = [];
  for (const part of parts) {
    // No provider wants back what it has not signed, and the caller may not have asked for it.
    if (part.kind === "reasoning" && part.signature) reasoning.push(part);
    if (part.kind === "tool-call") calls.push(encodeChatToolCall(part, reasoning.splice(0)));
  }
  return calls;
}
