// Makes a conversation, which other models may have had a part in, acceptable to this one.
import type { Message, Part, Signature } from "../core/mod.ts";

interface OpenCall {
  id: string;
  name: string;
}

/** Gives the tool calls of one conversation ids that are unique and of an accepted form. */
export class CallIds {
  readonly #form: RegExp;
  readonly #used = new Set<string>();
  /** The calls that await a result, by the id that they came with. Some servers repeat ids. */
  readonly #open = new Map<string, OpenCall[]>();
  #made = 0;

  constructor(form: RegExp) {
    this.#form = form;
  }

  /** The id to send for a call. */
  open(given: string, name = ""): string {
    let id = given;
    // Nine letters and digits suit every vendor. Counting keeps a cached prefix the same.
    while (!this.#form.test(id) || this.#used.has(id)) {
      id = `call${(this.#made++).toString(36).padStart(5, "0")}`;
    }
    this.#used.add(id);
    const waiting = this.#open.get(given) ?? [];
    waiting.push({ id, name });
    this.#open.set(given, waiting);
    return id;
  }

  /** The call that a result answers. */
  answer(given: string): OpenCall | undefined {
    return this.#open.get(given)?.shift();
  }
}

/**
 * Removes the signatures that `accepts` refuses, with the reasoning that they sign, and gives tool
 * calls and their results matching ids and names.
 */
export function prepareHistory(
  messages: readonly Message[],
  ids: CallIds,
  accepts: (signature: Signature) => boolean,
): Message[] {
  const isForeign = ({ signature }: Part): boolean =>
    signature !== undefined && !accepts(signature);
  function prepare(given: Part): Part {
    const part = isForeign(given) ? { ...given, signature: undefined } : given;
    if (part.kind === "tool-result") {
      const call = ids.answer(part.id);
      return call ? { ...part, id: call.id, name: call.name } : part;
    }
    if (part.kind !== "tool-call") return part;
    const id = ids.open(part.id, part.name);
    return id === part.id ? part : { ...part, id };
  }
  return messages.map(({ role, parts, metadata }) => ({
    role,
    parts: parts.filter((part) => part.kind !== "reasoning" || !isForeign(part)).map(prepare),
    metadata,
  }));
}
