import { Buffer } from "node:buffer";
import { StringDecoder } from "node:string_decoder";
import { createParser } from "eventsource-parser";
import { ByteLog } from "./byte_log.ts";
import { classify } from "./classify.ts";
import type { Adapter, Reading } from "./protocols/mod.ts";
import { header, type ReplyHeaders } from "./rate_limits.ts";
import type { Failure } from "./types.ts";

const ERROR_BODY_BYTES = 64 * 1024;

export function broken(message: string): Failure {
  return { class: "broken", message };
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text.trim());
  } catch {
    return undefined;
  }
}

/** Reads one HTTP reply, whole or as events, and judges whether it is an answer. */
export class Reply {
  readonly reading: Reading = { text: "", progress: 0, thoughts: "", usage: {} };
  readonly status: number;
  readonly headers: ReplyHeaders;
  readonly #adapter: Adapter;
  readonly #feedEvents: ((chunk: Buffer) => void) | undefined;
  /** The body; of a stream, only the reads since its last event. */
  readonly #body = new ByteLog();
  #bytes = 0;
  #events = 0;
  #malformed = false;
  /** Whether the whole body was something else, such as a web page. */
  #foreign = false;

  constructor(adapter: Adapter, status: number, headers: ReplyHeaders, streamAsked: boolean) {
    this.#adapter = adapter;
    this.status = status;
    this.headers = headers;
    const streamed = streamAsked || header(headers, "content-type")?.includes("event-stream");
    if (!this.ok || !streamed) return;
    const decoder = new StringDecoder();
    const parser = createParser({ onEvent: ({ data, event }) => this.#readEvent(data, event) });
    this.#feedEvents = (chunk) => parser.feed(decoder.write(chunk));
  }

  get ok(): boolean {
    return this.status < 300;
  }

  get bytes(): number {
    return this.#bytes;
  }

  /** Whether reading on could no longer change the verdict. */
  get decided(): boolean {
    if (!this.ok) return this.#bytes > ERROR_BODY_BYTES;
    return this.#malformed || this.reading.closed === true || this.reading.error !== undefined;
  }

  /** Whether the provider may have done work that it bills. */
  get billable(): boolean {
    const { error, progress, usage, costUsd } = this.reading;
    if (progress > 0 || usage.output || costUsd) return true;
    return this.ok && error === undefined && !this.#foreign;
  }

  feed(chunk: Buffer): void {
    this.#bytes += chunk.length;
    const eventsBefore = this.#events;
    this.#feedEvents?.(chunk);
    if (this.#events > eventsBefore) this.#body.clear();
    this.#body.add(chunk);
  }

  /** Takes in what is left once the body has ended. */
  end(): void {
    if (!this.ok) return;
    // Some servers leave out the blank line after their last event.
    this.#feedEvents?.(Buffer.from("\n\n"));
    if (this.decided || this.reading.ending) return;
    // A stream may end in bare JSON: Gemini's errors, or a server that does not stream at all.
    const text = this.#body.text();
    const payload = parseJson(this.#events > 0 ? /^[{[].*/ms.exec(text)?.[0] ?? "" : text);
    for (const item of [payload].flat()) this.#read(item);
    if (this.#events > 0 || this.reading.ending) return;
    const { hasText, endingOptional } = this.reading;
    if (hasText && endingOptional && !Array.isArray(payload)) this.reading.ending = "stop";
    const cutShort = payload === undefined && /^\s*([{[:]|$)/.test(text);
    this.#foreign = !cutShort && this.reading.usage.input === undefined;
  }

  /** Why this is no answer, if it is none. `interruption` is what stopped it early. */
  verdict(now: number, interruption?: Failure): Failure | undefined {
    const { status, headers, reading: { error, ending, reason } } = this;
    if (status >= 300 && status < 400) {
      return { ...broken(`HTTP ${status}: redirects are not followed; check baseUrl`), status };
    }
    if (!this.ok) {
      const text = this.#body.text();
      return classify({ status, headers, body: parseJson(text) ?? text }, now);
    }
    if (error !== undefined) return classify({ status, headers, body: error }, now);
    if (ending === "filter") return { class: "content-filter", message: `Refused: ${reason}` };
    if (ending === "failed") return broken(`The answer broke off: ${reason}`);
    if (ending) return undefined;
    if (interruption) return interruption;
    if (this.#malformed || (this.#events === 0 && !this.reading.hasText)) {
      return broken("The reply is not in the provider's protocol");
    }
    return broken(`The ${this.#events > 0 ? "stream" : "reply"} ended before the answer did`);
  }

  #readEvent(data: string, name: string | undefined): void {
    if (this.decided || data === "") return;
    this.#events++;
    const payload = parseJson(data);
    if (name === "error") this.reading.error = payload ?? data;
    else if (payload !== undefined) this.#read(payload);
    else if (data.trim() === "[DONE]") this.reading.closed = true;
    // An unnamed event that cannot be read may have held text, so the answer has a hole.
    else if (name === undefined || data.startsWith("{")) this.#malformed = true;
  }

  #read(payload: unknown): void {
    if (typeof payload !== "object" || payload === null) return;
    try {
      this.#adapter.read(payload, this.reading);
    } catch {
      this.#malformed = true;
    }
  }
}
