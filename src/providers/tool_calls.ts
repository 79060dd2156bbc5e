import type { Metadata, Signature, ToolCallPart } from "../core/mod.ts";
import type { ToolInput } from "./protocols/adapter.ts";
import { parseJson } from "./wire_values.ts";

/** Gathers the pieces of tool calls by their key. */
export class ToolCalls {
  readonly calls: ToolCallPart[] = [];
  readonly #byKey = new Map<unknown, ToolCallPart>();
  /** For servers that interleave calls and tell them apart by id alone. */
  readonly #byKeyAndId = new Map<string, ToolCallPart>();
  /** Each call's latest piece of arguments, and whether it said again what had come before. */
  readonly #latest = new Map<ToolCallPart, { delta: string; restates: boolean }>();
  readonly #sign: (data: Metadata) => Signature;

  constructor(sign: (data: Metadata) => Signature) {
    this.#sign = sign;
  }

  /** Returns the call if this piece opened it. */
  add(piece: ToolInput): ToolCallPart | undefined {
    const keyAndId = `${piece.key} ${piece.id}`;
    const known = (piece.id && this.#byKeyAndId.get(keyAndId)) || this.#byKey.get(piece.key);
    const call: ToolCallPart = known && !opensAnother(piece, known)
      ? known
      : { kind: "tool-call", id: "", name: "", arguments: "" };
    call.id ||= piece.id ?? "";
    if (piece.name && piece.name !== call.name) call.name += piece.name;
    if (piece.arguments !== undefined) call.arguments = piece.arguments;
    else if (piece.delta) this.#append(call, piece.delta);
    if (piece.id) this.#byKeyAndId.set(keyAndId, call);
    if (piece.signature) call.signature = this.#sign(piece.signature);
    if (call === known) return undefined;
    this.#byKey.set(piece.key, call);
    this.calls.push(call);
    return call;
  }

  /** Takes out the last call if it has no arguments yet. Once cut, it would pass for one with none. */
  dropUnwritten(): ToolCallPart | undefined {
    return this.calls.at(-1)?.arguments.trim() === "" ? this.calls.pop() : undefined;
  }

  /** Gives each call an id of its own, and an empty object if it has no arguments. */
  complete(): void {
    const ids = new Set([""]);
    for (const call of this.calls) {
      if (ids.has(call.id)) call.id = `call_${crypto.randomUUID().replaceAll("-", "")}`;
      ids.add(call.id);
      if (call.arguments.trim() === "") call.arguments = "{}";
      // Some servers send all the arguments so far in each piece, or once more at the end.
      const { delta = "", restates } = this.#latest.get(call) ?? {};
      if (restates && !isWhole(call.arguments) && isWhole(delta)) call.arguments = delta;
    }
  }

  /** An empty object before or after the real arguments is only a placeholder. */
  #append(call: ToolCallPart, delta: string): void {
    if (delta === "{}" && isWhole(call.arguments)) return;
    if (call.arguments === "{}" && delta.startsWith("{")) call.arguments = "";
    const before = this.#latest.get(call)?.delta;
    const restates = delta === call.arguments || (before !== undefined && delta.startsWith(before));
    this.#latest.set(call, { delta, restates });
    call.arguments += delta;
  }
}

/** Some servers give every call the same index, or none. Others repeat the name in every piece. */
function opensAnother({ id, name, delta }: ToolInput, call: ToolCallPart): boolean {
  if (!name || call.name === "") return false;
  if (id && call.id && id !== call.id) return true;
  // A name too may come in pieces.
  if (name !== call.name) return call.id === "" || call.arguments !== "";
  if (id === call.id && (delta === call.arguments || call.arguments === "{}")) return false;
  return delta?.startsWith("{") === true && isWhole(call.arguments);
}

function isWhole(json: string): boolean {
  return json.trimEnd().endsWith("}") && parseJson(json) !== undefined;
}
