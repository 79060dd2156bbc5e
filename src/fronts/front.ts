import type { Decision } from "../../schemas/routes/routing.ts";
import type { Metadata } from "../core/mod.ts";
import type { AnswerEvent, Protocol } from "../providers/mod.ts";
import type { Answer, RouteRequest, Source } from "../routing/mod.ts";
import type { FrontError } from "./errors.ts";
import type { Reader } from "./responses/store.ts";
import type { Signer } from "./signatures.ts";

/** A provider's protocol, served to callers: a codec between it and the router. */
export interface Front {
  via: Decision["via"];
  protocol: Protocol;
  /** Throws an `AgentError` for a body that is not valid. */
  decode(body: unknown, context: DecodeContext): Turn | Promise<Turn>;
  encodeError(error: FrontError): unknown;
}

export interface DecodeContext {
  requestId: string;
  headers: Headers;
  /** In Unix seconds. */
  createdAt: number;
  signer: Signer;
  reader: Reader;
}

/** One decoded request, which knows how to write its own reply. `cost` is in US dollars. */
export interface Turn {
  request: RouteRequest;
  streams: boolean;
  /** The hosted tools that were offered, and that no model will see. */
  omittedTools?: readonly string[] | undefined;
  encodeReply(answer: Answer, cost: number | null): Metadata | Promise<Metadata>;
  openStream(): StreamEncoder;
}

/** Each method gives the text of the server-sent events to send, which may be none. */
export interface StreamEncoder {
  /** The events of a provider that was called in another protocol. */
  translate(events: readonly AnswerEvent[], source: Source): string;
  /** One event of a provider that was called in this protocol. A stream has one kind only. */
  relay(payload: Metadata, source: Source): string;
  keepAlive(): string;
  finish(answer: Answer, cost: number | null): string | Promise<string>;
  fail(error: FrontError): string;
}
