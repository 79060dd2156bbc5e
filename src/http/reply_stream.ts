import { Buffer } from "node:buffer";
import type { Config } from "../config/mod.ts";
import {
  type AgentError,
  isoTime,
  type Live,
  type MemoryLease,
  type Runtime,
  SECOND,
  type StopTimer,
} from "../core/mod.ts";
import type { ApiContext } from "./context.ts";

const TICK_MS = 15 * SECOND;
/** The most that is handed to a connection at once, where it can no longer be counted or freed. */
export const SLICE_BYTES = 256 * 1024;

const encoder = new TextEncoder();

/** The part of `Api` that a reply needs. */
export interface ReplyServices {
  runtime: Runtime;
  config: Live<Config>;
  explain(error: unknown): AgentError;
}

/** A frame that is written only as it is read. */
export interface LongFrame {
  /** None is empty. */
  pieces: Iterator<string | Uint8Array, undefined>;
  /** The memory that it keeps until its end. */
  heldBytes: number;
}

/** For server-sent events, the text of whole events. */
export type Frame = string | Uint8Array | LongFrame;

/** What one reply sends. */
export interface FrameSource {
  /** Asked for its next frame only when the reader has taken the last. */
  frames: AsyncIterable<Frame>;
  /** The last frame, when `frames` throws or the caller's credential is revoked. */
  encodeError(error: AgentError): string;
  /** Sent every 15 seconds while the reader waits. @default a comment */
  keepAlive?: string | undefined;
  /** The reader left, or was cut off, before the end. */
  onAbandon?(): void;
}

/**
 * A reply's body, given out at its reader's pace. What waits to be read counts against the caller's
 * share of memory, and a reader that stalls or is revoked is cut off. It takes over the request's
 * resources, and releases them when it ends.
 */
export function streamReply(
  api: ReplyServices,
  c: ApiContext,
  source: FrameSource,
): ReadableStream {
  return new ReadableStream(new ReplySource(api, c, source), { highWaterMark: 0 });
}

type Output = ReadableStreamDefaultController<Uint8Array>;

class ReplySource implements UnderlyingDefaultSource<Uint8Array> {
  readonly #api: ReplyServices;
  readonly #source: FrameSource;
  readonly #frames: AsyncIterator<Frame, undefined>;
  readonly #resources: DisposableStack;
  readonly #memory: MemoryLease;
  readonly #revoked: AbortSignal | undefined;
  /** Absent on HTTP/2, whose requests have no `Host` and share their connection with others. */
  readonly #closeConnection: (() => void) | undefined;
  /** The rest of a long frame. */
  #unsent: LongFrame["pieces"] | undefined;
  /** Since when the reader has not asked for more. */
  #unreadSince: number | undefined;

  constructor(api: ReplyServices, c: ApiContext, source: FrameSource) {
    const { owner, revoked } = c.get("caller");
    this.#api = api;
    this.#source = source;
    this.#frames = source.frames[Symbol.asyncIterator]();
    this.#resources = c.get("resources").move();
    this.#memory = this.#resources.use(api.runtime.memory.lease(owner));
    this.#revoked = revoked;
    this.#closeConnection = c.req.raw.headers.has("host") ? c.env.close : undefined;
  }

  start(output: Output): Promise<void> | undefined {
    const { clock } = this.#api.runtime;
    let stopTimer: StopTimer;
    const tick = (): void => {
      stopTimer = clock.after(TICK_MS, tick);
      this.#tick(output);
    };
    stopTimer = clock.after(TICK_MS, tick);
    const onRevoked = (): void => {
      this.#fail(output, this.#revoked?.reason);
      this.cancel();
    };
    this.#revoked?.addEventListener("abort", onRevoked);
    this.#resources.defer(() => {
      stopTimer();
      this.#revoked?.removeEventListener("abort", onRevoked);
      this.#unsent = undefined;
    });
    if (this.#revoked?.aborted) return void onRevoked();
    // The first frame may be large, and has to be counted before the next request is let in.
    return this.pull(output);
  }

  async pull(output: Output): Promise<void> {
    this.#unreadSince = undefined;
    try {
      const bytes = this.#nextPiece() ?? await this.#nextFrame();
      if (this.#resources.disposed) return;
      if (bytes) return this.#send(output, bytes);
      output.close();
    } catch (error) {
      this.#fail(output, error);
    }
    this.#resources.dispose();
  }

  cancel(): void {
    if (this.#resources.disposed) return;
    this.#resources.dispose();
    this.#source.onAbandon?.();
    this.#frames.return?.().catch(() => {});
  }

  #nextPiece(): Uint8Array | undefined {
    const piece = this.#unsent?.next().value;
    return typeof piece === "string" ? encoder.encode(piece) : piece;
  }

  /** The next frame or, of a long one, its first piece. */
  async #nextFrame(): Promise<Uint8Array | undefined> {
    this.#unsent = undefined;
    if (this.#memory.bytes > 0) this.#memory.resize(0);
    let next: Frame | undefined = "";
    while (next === "") next = (await this.#frames.next()).value;
    let frame = typeof next === "string" ? Buffer.from(next) : next;
    if (frame === undefined || this.#resources.disposed) return undefined;
    if (frame instanceof Uint8Array) {
      if (frame.length <= SLICE_BYTES) return frame;
      frame = { pieces: slice(frame), heldBytes: frame.length };
    }
    this.#memory.resize(frame.heldBytes);
    this.#unsent = frame.pieces;
    return this.#nextPiece();
  }

  #send(output: Output, bytes: Uint8Array): void {
    this.#unreadSince = this.#api.runtime.clock.now();
    output.enqueue(bytes);
  }

  #tick(output: Output): void {
    const now = this.#api.runtime.clock.now();
    const { stalledStreamSeconds } = this.#api.config.current.limits;
    if (this.#unreadSince === undefined) {
      output.enqueue(encoder.encode(this.#source.keepAlive ?? `: heartbeat ${isoTime(now)}\n\n`));
    } else if (now - this.#unreadSince >= stalledStreamSeconds * SECOND) {
      this.cancel();
      this.#cut(output, `The reader passed limits.stalledStreamSeconds (${stalledStreamSeconds})`);
    }
  }

  #fail(output: Output, error: unknown): void {
    if (this.#resources.disposed) return;
    const told = this.#api.explain(error);
    // Nothing can follow half of a frame.
    if (this.#memory.bytes > 0) return this.#cut(output, told.message);
    output.enqueue(encoder.encode(this.#source.encodeError(told)));
    output.close();
  }

  #cut(output: Output, reason: string): void {
    output.error(reason);
    this.#closeConnection?.();
  }
}

function* slice(bytes: Uint8Array): Generator<Uint8Array, undefined> {
  for (let at = 0; at < bytes.length; at += SLICE_BYTES) yield bytes.subarray(at, at + SLICE_BYTES);
}
