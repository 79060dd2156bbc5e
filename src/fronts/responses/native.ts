// Ids and signatures in Responses bodies that pass through.
import type { Metadata } from "../../core/mod.ts";
import type { Source } from "../../routing/mod.ts";
import { listObjects } from "../json.ts";
import { NO_PROVIDER, type Signer, stripCallId, unwrap } from "../signatures.ts";

/** Marks the signature of a reply's item with its maker. */
export function markSignature(item: Metadata, source: Source, signer: Signer): void {
  if (item.type !== "reasoning") return;
  signer.mark(item, "encrypted_content", source, "encrypted_content", { id: item.id });
}

/**
 * The body with this provider's reasoning as it wrote it, and no other's. No other item keeps its
 * id: the provider has stored nothing for this caller, so an id could only name someone else's.
 */
export function prepareBody(body: Metadata, providerId: string, signer: Signer): Metadata {
  function prepareItem(item: Metadata): Metadata | [] {
    if (item.type !== "reasoning") {
      return { ...item, id: undefined, call_id: stripCallId(item.call_id) };
    }
    const wrapped = unwrap(item.encrypted_content);
    if (wrapped) {
      const own = signer.open(wrapped, providerId);
      // A caller can write a token of its own, so nothing but these two fields is taken from one.
      const { id = item.id, encrypted_content } = own ?? {};
      return encrypted_content ? { ...item, id, encrypted_content, status: undefined } : [];
    }
    // A server that does not encrypt its reasoning, such as vLLM, takes it back as text.
    const isWhole = item.encrypted_content || listObjects(item.content).length > 0;
    return isWhole && providerId !== NO_PROVIDER ? item : [];
  }

  if (!Array.isArray(body.input)) return body;
  return { ...body, input: listObjects(body.input).flatMap(prepareItem) };
}
