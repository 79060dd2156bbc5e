import type { Metadata, Signature, ToolCallPart } from "../core/mod.ts";
import type { ToolInput } from "./protocols/adapter.ts";
import { parseJson } from "./wire_values.ts";

/** Gathers the pieces of tool calls by their key. */
export class ToolCalls {
  readonly calls: ToolCallPart[] = [];
  readonly #byKey = new Map<unknown, ToolCallPart>();
  readonly #sign: (data: Metadata) => Signature;

  constructor(sign: (data: Metadata) => Signature) {
    this.#sign = sign;
  }

  /** Returns the call if this piece opened it. */
  add(piece: ToolInput): ToolCallPart | undefined {
    const known = this.#byKey.get(piece.key);
    const call: ToolCallPart = known && !opensAnother(piece, known)
      ? known
      : { kind: "tool-call", id: "", name: "", arguments: "" };
    call.id ||= piece.id ?? "";
    call.name ||= piece.name ?? "";
    call.arguments = piece.arguments ?? call.arguments + (piece.delta ?? "");
    if (piece.signature) call.signature = this.#sign(piece.signature);
    if (call === known) return undefined;
    this.#byKey.set(piece.key, call);
    this.calls.push(call);
    return call;
  }

  /** Gives each call an id of its own. Unless they were `cut`, no arguments mean an empty object. */
  complete(cut: boolean): void {
    const ids = new Set([""]);
    for (const call of this.calls) {
      if (ids.has(call.id)) call.id = `call_${crypto.randomUUID().replaceAll("-", "")}`;
      ids.add(call.id);
      if (!cut && call.arguments.trim() === "") call.arguments = "{}";
    }
  }
}

/** Some servers give every call the same index, or none. Others repeat the name in every piece. */
function opensAnother({ id, name, delta }: ToolInput, call: ToolCallPart): boolean {
  if (!name || call.name === "") return false;
  if (name !== call.name || (id && call.id && id !== call.id)) return true;
  return delta?.startsWith("{") === true && call.arguments.endsWith("}") &&
    parseJson(call.arguments) !== undefined;
}
