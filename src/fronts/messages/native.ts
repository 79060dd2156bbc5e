// Signatures in Messages bodies that pass through.
import type { Metadata } from "../../core/mod.ts";
import type { Source } from "../../routing/mod.ts";
import { moveReasoningFirst } from "../blocks.ts";
import { listObjects } from "../json.ts";
import { NO_PROVIDER, type Signer, stripCallId, unwrap } from "../signatures.ts";

/** Marks the signature in a reply's block, or in a stream's delta, with its maker. */
export function markSignature(block: Metadata, source: Source, signer: Signer): void {
  signer.mark(block, "signature", source);
  if (block.type === "redacted_thinking") signer.mark(block, "data", source, "redacted");
}

/** The body with this provider's signatures as it wrote them, and no other's. */
export function prepareBody(body: Metadata, providerId: string, signer: Signer): Metadata {
  function prepareBlock(block: Metadata): Metadata | [] {
    if (block.type === "tool_use") return { ...block, id: stripCallId(block.id) };
    if (block.type === "tool_result") {
      return { ...block, tool_use_id: stripCallId(block.tool_use_id) };
    }
    if (!isThinking(block.type)) return block;
    const wrapped = unwrap(block.signature ?? block.data);
    if (!wrapped) return providerId === NO_PROVIDER ? [] : block;
    const own = signer.open(wrapped, providerId);
    if (!own) return [];
    return own.redacted
      ? { type: "redacted_thinking", data: own.redacted }
      : { type: "thinking", thinking: wrapped.text ?? block.thinking, signature: own.signature };
  }

  const messages = listObjects(body.messages).flatMap((message) => {
    const blocks = listObjects(message.content);
    if (blocks.length === 0) return message;
    const content = blocks.flatMap<Metadata>(prepareBlock);
    if (blocks.some(({ data }) => unwrap(data)?.text !== undefined)) {
      moveReasoningFirst(content, ({ type }) => isThinking(type) ? "reasoning" : type);
    }
    return content.length > 0 ? { ...message, content } : [];
  });
  return { ...body, messages };
}

function isThinking(type: unknown): boolean {
  return type === "thinking" || type === "redacted_thinking";
}
