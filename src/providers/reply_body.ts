import { Buffer } from "node:buffer";
import { StringDecoder } from "node:string_decoder";
import { createParser } from "eventsource-parser";
import { ByteLog } from "./byte_log.ts";

/** A reply's body, which is server-sent events, one document, or events and then a document. */
export class ReplyBody {
  bytes = 0;
  events = 0;
  readonly #feedEvents: ((chunk: Buffer) => void) | undefined;
  /** The body; of a stream, only the reads since its last event. */
  readonly #rest = new ByteLog();

  /** With no `onEvent`, it is read as one document. */
  constructor(onEvent?: (data: string, name: string | undefined) => void) {
    if (!onEvent) return;
    const decoder = new StringDecoder();
    const parser = createParser({
      onEvent: ({ data, event }) => {
        if (data === "") return;
        this.events++;
        onEvent(data, event);
      },
    });
    this.#feedEvents = (chunk) => parser.feed(decoder.write(chunk));
  }

  feed(chunk: Buffer): void {
    this.bytes += chunk.length;
    const eventsBefore = this.events;
    this.#feedEvents?.(chunk);
    if (this.events > eventsBefore) this.#rest.clear();
    this.#rest.add(chunk);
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
