// Signatures in Chat Completions bodies that pass through: Gemini's `extra_content` on a call, and
// OpenRouter's `reasoning_details` on a message.
import type { Metadata } from "../../core/mod.ts";
import type { Source } from "../../routing/mod.ts";
import { listObjects } from "../json.ts";
import { decodeCallId, NO_PROVIDER, type Signer, stripCallId, unwrap } from "../signatures.ts";

const DETAIL_TOKENS = ["signature", "data"];

/** Marks the signatures in a reply's message, or in a stream's delta, with their maker. */
export function markSignatures(message: Metadata, source: Source, signer: Signer): void {
  for (const detail of listObjects(message.reasoning_details)) {
    for (const field of DETAIL_TOKENS) signer.mark(detail, field, source);
  }
}

/** The body with this provider's signatures as it wrote them, and no other's. */
export function prepareBody(body: Metadata, providerId: string, signer: Signer): Metadata {
  function prepareMessage(message: Metadata): Metadata {
    if (message.role === "tool") {
      return { ...message, tool_call_id: stripCallId(message.tool_call_id) };
    }
    if (!message.tool_calls && !message.reasoning_details) return message;
    const prepared = { ...message };
    if (message.reasoning_details) prepared.reasoning_details = openDetails(message);
    if (message.tool_calls) {
      prepared.tool_calls = listObjects(message.tool_calls)
        .map((call) => prepareCall(call, prepared));
    }
    return prepared;
  }

  /** Gives `message` the reasoning that the call's id holds, if it is this provider's. */
  function prepareCall(call: Metadata, message: Metadata): Metadata {
    const { id, signature, reasoning } = decodeCallId(String(call.id));
    if (id === call.id && providerId !== NO_PROVIDER) return call;
    if (reasoning) message.reasoning_content = undefined;
    for (const thought of reasoning ?? []) {
      const { field, reasoning_details } = signer.open(thought, providerId) ?? {};
      if (reasoning_details) message.reasoning_details = reasoning_details;
      if (field === "reasoning_content" || field === "reasoning") message[field] = thought.text;
    }
    return { ...call, id, extra_content: signer.open({ signature }, providerId)?.extra_content };
  }

  function openDetails(message: Metadata): Metadata[] | undefined {
    const opened: Metadata[] = [];
    for (const detail of listObjects(message.reasoning_details)) {
      const wrapped = unwrap(detail.signature) ?? unwrap(detail.data);
      const tokens = wrapped ? signer.open(wrapped, providerId) : {};
      if (!tokens || providerId === NO_PROVIDER) return undefined;
      opened.push({ ...detail, ...tokens });
    }
    return opened;
  }

  return { ...body, messages: listObjects(body.messages).map(prepareMessage) };
}
