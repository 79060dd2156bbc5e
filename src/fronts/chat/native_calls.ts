import { isToolCall, type Metadata, type Part } from "../../core/mod.ts";
import { asObject, listObjects } from "../json.ts";
import { encodeCallId } from "../signatures.ts";

/**
 * The tool calls of a reply that passes through. Servers split, number and repeat them in ways that
 * clients misread, so a client gets them as the router gathered and checked them.
 */
export class NativeCalls {
  /** The provider's first piece of each call, by its id, for the fields that we do not know. */
  readonly #written = new Map<unknown, Metadata>();

  /** Takes the calls out of a message, or of a stream's delta. */
  take(message: Metadata): void {
    const pieces = listObjects(message.tool_calls);
    for (const piece of pieces) this.#written.getOrInsert(piece.id, piece);
    if (pieces.length > 0) delete message.tool_calls;
  }

  /** None if none was taken, as with the older `function_call`, which passes through as it is. */
  encode(parts: readonly Part[]): Metadata[] {
    if (this.#written.size === 0) return [];
    return parts.filter(isToolCall).map((call) => {
      const { index: _index, ...written } = this.#written.get(call.id) ?? {};
      const { name, arguments: input } = call;
      const id = encodeCallId(call);
      if (written.custom) return { ...written, id, custom: { name, input } };
      const details = { ...asObject(written.function), name, arguments: input };
      return { ...written, id, type: "function", function: details };
    });
  }
}
