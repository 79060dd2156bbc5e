import {
  type AgentError,
  type Clock,
  type MemoryLease,
  type Metadata,
  SECOND,
  SMALL_LEASE_BYTES,
} from "../core/mod.ts";
import type { AnswerEvent } from "../providers/mod.ts";
import type { AnswerSink, Source } from "../routing/mod.ts";
import { FrontError } from "./errors.ts";
import type { StreamEncoder } from "./front.ts";

/** How long the status waits for the first content. Proxies commonly cut at 30 or 60 seconds. */
const FIRST_KEEP_ALIVE_MS = 15 * SECOND;

/** Takes the router's events as they come, and gives their frames as fast as the caller reads. */
export class AnswerStream implements AnswerSink {
  /** Who is answering, once anyone is. */
  source: Source | undefined;
  readonly #encoder: StreamEncoder;
  readonly #memory: MemoryLease;
  #relays = false;
  #unread = "";
  #ended = false;
  #failure: { error: unknown } | undefined;
  #wake: (() => void) | undefined;

  /** `memory` counts what waits to be read. With no room for more, `emit` throws and the call ends. */
  constructor(encoder: StreamEncoder, memory: MemoryLease) {
    this.#memory = memory;
    this.#encoder = encoder;
  }

  emit(events: readonly AnswerEvent[], source: Source): void {
    if (!this.source) this.#relays = events.some(({ type }) => type === "native");
    this.source = source;
    if (this.#unread.length > SMALL_LEASE_BYTES) {
      this.#memory.grow(this.#unread.length - this.#memory.bytes);
    }
    if (!this.#relays) return this.#write(this.#encoder.translate(events, source));
    let frames = "";
    for (const event of events) {
      if (event.type === "native") frames += this.#encoder.relay(nameEvent(event), source);
    }
    this.#write(frames);
  }

  /**
   * Resolves when the status must be sent: at the first content, or the first keep-alive. Rejects
   * if the request fails before then. `closing` gives the last frames.
   */
  async start(closing: Promise<string>, clock: Clock): Promise<void> {
    closing.then((frames) => this.#end(frames), (error: unknown) => {
      this.#failure = { error };
      this.#end("");
    });
    const stopTimer = clock.after(FIRST_KEEP_ALIVE_MS, () => this.#write(this.keepAlive));
    await this.#more();
    stopTimer();
    if (this.#failure && this.#unread === "") throw this.#failure.error;
  }

  get keepAlive(): string {
    return this.#encoder.keepAlive();
  }

  readonly frames: AsyncIterable<string> = this.#read();

  encodeError(error: AgentError): string {
    return this.#encoder.fail(FrontError.from(error));
  }

  async *#read(): AsyncGenerator<string> {
    while (this.#unread !== "" || !this.#ended) {
      await this.#more();
      const frames = this.#unread;
      this.#unread = "";
      if (this.#memory.bytes > 0) this.#memory.resize(0);
      yield frames;
    }
    if (this.#failure) throw this.#failure.error;
  }

  #more(): Promise<void> | undefined {
    if (this.#unread === "" && !this.#ended) return new Promise((wake) => this.#wake = wake);
  }

  #write(frames: string): void {
    this.#unread += frames;
    if (this.#unread !== "") this.#wake?.();
  }

  #end(frames: string): void {
    this.#ended = true;
    this.#unread += frames;
    this.#wake?.();
  }
}

/** Some servers name an event only on its `event:` line. */
function nameEvent({ name, payload }: { name: string | undefined; payload: Metadata }): Metadata {
  return name === undefined || name === "message" || "type" in payload
    ? payload
    : { type: name, ...payload };
}
