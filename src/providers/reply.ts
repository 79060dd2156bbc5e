import { isObject, type Metadata } from "../core/mod.ts";
import { Answer } from "./answer.ts";
import { findError } from "./errors/cause.ts";
import { classify } from "./errors/classify.ts";
import { Meter } from "./meter.ts";
import type { FinishReason } from "./prompt.ts";
import type { Adapter, Decoder, ProviderFinish, StreamPart } from "./protocols/adapter.ts";
import { ADAPTERS } from "./protocols/mod.ts";
import { findProtocol } from "./quirks.ts";
import { header, type ReplyHeaders } from "./rate_limits.ts";
import { ReplyBody } from "./reply_body.ts";
import type { Call, Failure } from "./types.ts";
import { parseJson } from "./wire_values.ts";

const ERROR_BODY_BYTES = 64 * 1024;

export function broken(message: string): Failure {
  return { class: "broken", message };
}

function isGood(finish: ProviderFinish): boolean {
  return finish === "stop" || finish === "length" || finish === "tool-calls";
}

/** Reads one HTTP reply, whole or as events, and judges whether it is an answer. */
export class Reply {
  readonly status: number;
  readonly headers: ReplyHeaders;
  readonly body: ReplyBody;
  readonly answer: Answer;
  readonly meter = new Meter();
  /** What the reply says of itself. */
  readonly metadata: { model?: string | undefined; combo?: string | undefined } = {};
  /** Counts pieces of real output, hidden or not. Pings and blank text are none. */
  progress = 0;
  #document: Metadata | undefined;
  readonly #events: Metadata[] = [];
  readonly #call: Call;
  readonly #adapter: Adapter;
  readonly #passesThrough: boolean;
  #decode: Decoder | undefined;
  #ending: { finish: ProviderFinish; reason: string } | undefined;
  #error: unknown;
  #hasOtherOutput = false;
  /** "foreign" is a body that is something else altogether, such as a web page. */
  #state: "open" | "closed" | "malformed" | "foreign" = "open";

  constructor(call: Call, status: number, headers: ReplyHeaders) {
    const protocol = findProtocol(call.provider, call.model);
    this.#call = call;
    this.#adapter = ADAPTERS[protocol];
    this.#passesThrough = call.prompt.native?.protocol === protocol;
    this.status = status;
    this.headers = headers;
    this.answer = new Answer(call);
    const streamed = call.onEvents || header(headers, "content-type")?.includes("event-stream");
    this.body = new ReplyBody(
      this.ok && streamed ? (data, name) => this.#readEvent(data, name) : undefined,
    );
  }

  get ok(): boolean {
    return this.status < 300;
  }

  /** Whether the protocol's last event has come. */
  get closed(): boolean {
    return this.#state === "closed";
  }

  /** Whether the provider said how its answer ended. */
  get ended(): boolean {
    return this.#ending !== undefined;
  }

  get reportedError(): boolean {
    return this.#error !== undefined;
  }

  /** Whether it is known to fail, though its usage may be still to come. */
  get doomed(): boolean {
    return this.#ending !== undefined && this.finish === undefined;
  }

  /** Whether reading on could no longer change the verdict. */
  get decided(): boolean {
    if (!this.ok) return this.body.bytes > ERROR_BODY_BYTES;
    return this.#state !== "open" || this.#error !== undefined;
  }

  /** Whether the provider may have done work that it bills. */
  get billable(): boolean {
    return this.meter.used || this.progress > 0 ||
      (this.ok && this.#error === undefined && this.#state !== "foreign");
  }

  /** The whole reply, if the caller speaks its protocol and is not reading its events. */
  get native(): Metadata | undefined {
    if (this.#events.length === 0 || !this.ended) return this.#document;
    return this.#call.prompt.native?.assemble?.(this.#events);
  }

  get finish(): FinishReason | undefined {
    return this.answer.resolveFinish(this.#ending?.finish);
  }

  /** Takes in what is left once the body has ended. */
  end(): void {
    if (!this.ok) return;
    this.body.end();
    if (this.decided || this.ended) return;
    const text = this.body.readDocument();
    const payload = parseJson(text);
    for (const item of Array.isArray(payload) ? payload : [payload]) {
      if (isObject(item)) this.#read(item);
    }
    if (this.body.events > 0) return;
    if (this.#passesThrough && isObject(payload)) this.#document = payload;
    const cutShort = payload === undefined && /^\s*([{[:]|$)/.test(text);
    if (!this.ended && !cutShort && this.meter.usage.input === undefined) this.#state = "foreign";
  }

  /** Why this is no answer, if it is none. `interruption` is what stopped it early. */
  verdict(now: number, interruption?: Failure): Failure | undefined {
    const { status, headers } = this;
    if (status >= 300 && status < 400) {
      return { ...broken(`HTTP ${status}: redirects are not followed; check baseUrl`), status };
    }
    if (!this.ok) {
      const text = this.body.readDocument();
      return classify({ status, headers, body: parseJson(text) ?? text }, this.#call, now);
    }
    if (this.answer.stopped) return undefined;
    if (this.#error !== undefined) {
      return classify({ status, headers, body: this.#error }, this.#call, now);
    }
    if (this.#ending) return this.#judgeEnding(this.#ending.finish, this.#ending.reason);
    if (interruption) return interruption;
    const streamed = this.body.events > 0;
    if (this.#state === "malformed" || (!streamed && this.progress === 0)) {
      return broken("The reply is not in the provider's protocol");
    }
    return broken(`The ${streamed ? "stream" : "reply"} ended before the answer did`);
  }

  #judgeEnding(finish: ProviderFinish, reason: string): Failure | undefined {
    if (finish === "filter") return { class: "content-filter", message: `Refused: ${reason}` };
    if (finish === "failed") return broken(`The answer broke off: ${reason}`);
    if (finish === "unusable") {
      return { class: "unfit-request", message: `The model gave no usable answer: ${reason}` };
    }
    if (finish === "length" || reason === "stop_sequence") return undefined;
    if (this.#hasOtherOutput && this.#passesThrough) return undefined;
    const { parts, calledTools } = this.answer;
    if (finish === "tool-calls" && !calledTools) return broken("The answer lacks its tool calls");
    if (parts.some((part) => part.kind === "tool-call" && part.name === "")) {
      return broken("A tool call has no name");
    }
    if (calledTools || parts.some((part) => part.kind === "text" && /\S/.test(part.text))) return;
    // A healthy model may have nothing to say before a stop sequence, or after a tool's result.
    const { stop, messages } = this.#call.prompt;
    const last = messages.at(-1);
    const invited = stop?.length || last?.role === "assistant" ||
      last?.parts.some(({ kind }) => kind === "tool-result");
    return { class: invited ? "unfit-request" : "broken", message: "The answer is empty" };
  }

  #readEvent(data: string, name: string | undefined): void {
    if (this.decided) return;
    const payload = parseJson(data);
    if (name === "error") this.#error = payload ?? data;
    else if (isObject(payload)) this.#relay(payload, name);
    else if (data.trim() === "[DONE]") this.#close();
    // An unnamed event that cannot be read may have held text, so the answer has a hole.
    else if (payload === undefined && (name === undefined || data.startsWith("{"))) {
      this.#state = "malformed";
    }
  }

  /** A final count shows that the provider, and not a proxy, closed the stream. */
  #close(): void {
    const capped =
      (this.meter.usage.output ?? 0) >= (this.#call.prompt.maxOutputTokens ?? Infinity);
    const implied = !this.ended && this.meter.final &&
      this.#adapter.implyFinish?.(capped ? "length" : "stop");
    if (implied) this.#relay(implied, undefined);
    this.#state = "closed";
  }

  #relay(payload: Metadata, name: string | undefined): void {
    if (this.#passesThrough) {
      if (this.#call.prompt.native?.assemble) this.#events.push(payload);
      else this.answer.addNative(name, payload);
    }
    this.#read(payload);
  }

  #read(payload: Metadata): void {
    this.#decode ??= this.#adapter.createDecoder((part) => this.#add(part), this.body.events > 0);
    try {
      this.#decode(payload);
      if (this.#passesThrough) {
        this.#adapter.amend?.(payload, { ...this.answer.takeAmendment(), finish: this.finish });
      }
    } catch {
      this.#state = "malformed";
      this.#ending = undefined;
    }
    this.#error ??= findError(payload);
  }

  #add(part: StreamPart): void {
    switch (part.type) {
      case "text":
      case "reasoning":
        this.#addOutput(part.text);
        return this.answer.add(part);
      case "tool-input":
        this.#addOutput(`${part.name ?? ""}${part.delta ?? part.arguments ?? ""}`);
        return this.answer.add(part);
      case "signature":
        return this.answer.add(part);
      case "other-output":
        this.#hasOtherOutput = true;
        this.progress++;
        return;
      case "activity":
        this.progress++;
        return;
      case "usage":
        return this.meter.addCounts(part);
      case "metadata":
        this.metadata.model = part.model ?? this.metadata.model;
        this.metadata.combo = part.combo ?? this.metadata.combo;
        return;
      case "finish":
        return this.#addFinish(part);
      case "error":
        this.#error = part.payload;
        return;
      case "end":
        this.#state = "closed";
    }
  }

  #addOutput(text: string): void {
    this.meter.addOutput(text.length);
    if (!/\S/.test(text)) return;
    this.progress++;
    // An answer that goes on had not stopped.
    if (this.#ending?.finish === "stop") this.#ending = undefined;
  }

  /** A later "stop" does not undo a failure or a cut. */
  #addFinish(part: { finish: ProviderFinish; reason: string }): void {
    const earlier = this.#ending?.finish;
    const settled = earlier === "filter" ? part.finish !== earlier : earlier !== undefined &&
      isGood(part.finish) && (earlier === "length" || !isGood(earlier));
    if (!settled) this.#ending = part;
    this.answer.flush();
  }
}
