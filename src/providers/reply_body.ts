import { Buffer } from "node:buffer";
import { StringDecoder } from "node:string_decoder";
import { createParser } from "eventsource-parser";
import { ByteLog } from "./byte_log.ts";

/** An event this long holds something besides a piece of text, and that may be kept. */
const LONG_EVENT_BYTES = 4 * 1024;
/** About what it takes to keep one more piece of an answer. */
const BYTES_PER_EVENT = 16;

/** A reply's body, which is server-sent events, one document, or events and then a document. */
export class ReplyBody {
  bytes = 0;
  events = 0;
  readonly #feedEvents: ((chunk: Buffer) => void) | undefined;
  /** The body; of a stream, only the reads since its last event. */
  readonly #rest = new ByteLog();
  #restBytes = 0;
  #eventBytes = 0;

  /** With no `onEvent`, it is read as one document. */
  constructor(onEvent?: (data: string, name: string | undefined) => void) {
    if (!onEvent) return;
    const decoder = new StringDecoder();
    const parser = createParser({
      onEvent: ({ data, event }) => {
        if (data === "") return;
        this.events++;
        this.#eventBytes += data.length > LONG_EVENT_BYTES ? data.length : BYTES_PER_EVENT;
        onEvent(data, event);
      },
    });
    this.#feedEvents = (chunk) => parser.feed(decoder.write(chunk));
  }

  /** About what stays in memory of all that was fed, apart from the text of short events. */
  get heldBytes(): number {
    return this.#restBytes + this.#eventBytes;
  }

  feed(chunk: Buffer): void {
    this.bytes += chunk.length;
    const eventsBefore = this.events;
    this.#feedEvents?.(chunk);
    if (this.events > eventsBefore) {
      this.#rest.clear();
      this.#restBytes = 0;
    }
    this.#rest.add(chunk);
    this.#restBytes += chunk.length;
  }

  /** Some servers leave out the blank line after their last event. */
  end(): void {
    this.#feedEvents?.(Buffer.from("\n\n"));
  }

  /** The document. Gemini ends a stream with one when it fails. */
  readDocument(): string {
    const text = this.#rest.text();
    return this.events > 0 ? /^[{[].*/ms.exec(text)?.[0] ?? "" : text;
  }
}
