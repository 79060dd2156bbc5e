import { type Metadata, newId } from "../../core/mod.ts";
import { asObject, listObjects } from "../json.ts";

/**
 * Clients gather a streamed call's pieces by `index`, and need an id and a type on the first. Some
 * servers leave these out, or give every call the index 0.
 */
export class CallNumbers {
  /** The latest call under each of the provider's indexes. */
  readonly #calls = new Map<unknown, { id: unknown; index: number }>();
  #count = 0;

  assign(delta: Metadata): void {
    for (const piece of listObjects(delta.tool_calls)) {
      const open = this.#calls.get(piece.index);
      const isOther = piece.id ? piece.id !== open?.id : piece.index === undefined;
      if (open && !(isOther && asObject(piece.function).name)) {
        piece.index = open.index;
        delete piece.id;
        continue;
      }
      piece.id ||= `call_${newId()}`;
      piece.type ??= "function";
      this.#calls.set(piece.index, { id: piece.id, index: this.#count });
      piece.index = this.#count++;
    }
  }
}
