// A provider wants its signatures and reasoning back with the calls that they led to, and a Chat
// Completions client keeps no state for us. So they travel inside each call, in the one opaque
// field that such clients already return: Gemini's `thought_signature`.
import { Buffer } from "node:buffer";
import { z } from "zod";
import type { ChatMessage, ChatToolCall } from "../../schemas/chat.ts";
import { Signature } from "../../schemas/turn.ts";
import { AgentError, type ReasoningPart, type ToolCallPart } from "../core/mod.ts";

/** A dot is not base64, so no provider's own signature starts like this. */
const PREFIX = "oa2a.";

const Packed = z.object({
  signature: Signature.optional(),
  reasoning: z.array(z.object({ text: z.string(), signature: Signature.optional() })),
});
type Packed = z.output<typeof Packed>;

export function packSignatures(
  { signature }: ToolCallPart,
  reasoning: readonly ReasoningPart[],
): ChatToolCall["extra_content"] {
  if (!signature && reasoning.length === 0) return undefined;
  const packed: Packed = {
    signature,
    reasoning: reasoning.map(({ text, signature }) => ({ text, signature })),
  };
  const token = PREFIX + Buffer.from(JSON.stringify(packed)).toString("base64");
  return { google: { thought_signature: token } };
}

/** Gives nothing for a signature that a provider issued itself, since its origin is unknown. */
export function unpackSignatures(call: ChatToolCall): Packed | undefined {
  const token = findToken(call);
  if (token === undefined) return undefined;
  try {
    return Packed.parse(JSON.parse(Buffer.from(token.slice(PREFIX.length), "base64").toString()));
  } catch {
    throw new AgentError(
      "invalid-params",
      "Invalid params: a tool call's extra_content is damaged. Send it back unchanged, or not at all.",
    );
  }
}

/** Whether these messages hold what only `decodeChatMessages` can read, and no provider can. */
export function carriesSignatures(messages: readonly ChatMessage[]): boolean {
  return messages.some(({ tool_calls }) => tool_calls?.some(findToken));
}

function findToken({ extra_content }: ChatToolCall): string | undefined {
  const token = extra_content?.google?.thought_signature;
  return token?.startsWith(PREFIX) ? token : undefined;
}
