// A provider wants its signatures back, and refuses another's. A client keeps no state for us, so
// each signature travels inside a field that the client returns, wrapped with its maker's name.
import { Buffer } from "node:buffer";
import { z } from "zod";
import { Signature } from "../../schemas/turn.ts";
import type { Metadata, ReasoningPart, ToolCallPart } from "../core/mod.ts";
import type { Protocol } from "../providers/mod.ts";
import type { Source } from "../routing/mod.ts";
import { parseObject } from "./json.ts";

/** Has only characters that every protocol allows in a tool call's id. */
const MARK = "__oa2a_";
/** Given to `bodyFor` in place of a provider's id, for a body with no signature at all. */
export const NO_PROVIDER = "";
/** As a signature's `provider`: some provider of its protocol, which may be sent it. */
const UNKNOWN_MAKER = "";

const Wrapped = z.object({
  signature: Signature.optional(),
  /** Reasoning that the caller was not shown. */
  text: z.string().optional(),
  /** What led to a tool call, for a protocol that has no other place for it. */
  reasoning: z.array(z.object({ text: z.string(), signature: Signature.optional() })).optional(),
});
type Wrapped = z.output<typeof Wrapped>;

export function wrap(contents: Wrapped): string {
  return MARK + Buffer.from(JSON.stringify(contents)).toString("base64url");
}

/** Nothing for a token that is not ours. One that a client has cut short holds nothing. */
export function unwrap(token: unknown): Wrapped | undefined {
  if (typeof token !== "string" || !token.startsWith(MARK)) return undefined;
  const json = Buffer.from(token.slice(MARK.length), "base64url").toString();
  return Wrapped.safeParse(parseObject(json)).data ?? {};
}

/** The id is the one field of a call that every client returns, so it takes the signatures. */
export function encodeCallId(
  { id, signature }: ToolCallPart,
  thoughts: readonly ReasoningPart[] = [],
): string {
  if (thoughts.length === 0) return signature ? id + wrap({ signature }) : id;
  const reasoning = thoughts.map(({ text, signature }) => ({ text, signature }));
  return id + wrap({ signature, reasoning });
}

export function decodeCallId(id: string): Wrapped & { id: string } {
  const at = id.indexOf(MARK, 1);
  return at < 0 ? { id } : { ...unwrap(id.slice(at)), id: id.slice(0, at) };
}

/** The id without its signature. Any other value is left as it is. */
export function stripCallId(id: unknown): unknown {
  return typeof id === "string" ? id.split(MARK, 1)[0] : id;
}

/** Reasoning as a client returned it. `data` is what its token means if a provider wrote it. */
export function decodeReasoning(
  shown: string,
  token: string | null | undefined,
  protocol: Protocol,
  data: Metadata,
): ReasoningPart {
  const { text = shown, signature } = unwrap(token) ??
    (token ? { signature: { provider: UNKNOWN_MAKER, protocol, model: "", data } } : {});
  return { kind: "reasoning", text, signature };
}

/** Handles the signatures of the front's own protocol, in bodies that pass through. */
export class Signer {
  readonly #protocol: Protocol;
  readonly #hasRivals: boolean;

  /** With one provider of this protocol there is no doubt of the maker, so nothing is wrapped. */
  constructor(protocol: Protocol, providersSpeakingIt: number) {
    this.#protocol = protocol;
    this.#hasRivals = providersSpeakingIt > 1;
  }

  /** Wraps the token at `holder[field]`, if there is one, as `data[name]` beside `more`. */
  mark(holder: Metadata, field: string, source: Source, name = field, more?: Metadata): void {
    const token = holder[field];
    if (!this.#hasRivals || typeof token !== "string" || token === "" || token.startsWith(MARK)) {
      return;
    }
    const { provider, protocol, model } = source;
    holder[field] = wrap({
      signature: { provider, protocol, model, data: { ...more, [name]: token } },
    });
  }

  /** What `providerId` wrote, if it is the maker of this wrapped token. */
  open({ signature }: Wrapped, providerId: string): Metadata | undefined {
    const isOwn = signature?.provider === providerId && signature.protocol === this.#protocol;
    return isOwn && providerId !== NO_PROVIDER ? signature.data : undefined;
  }
}
