import type { Config } from "../config/mod.ts";
import {
  type AgentError,
  ConcurrencyLimiter,
  isoTime,
  type Live,
  SECOND,
  type StopTimer,
} from "../core/mod.ts";
import type { Api, ApiContext } from "./api.ts";

const KEEP_ALIVE_MS = 15 * SECOND;

const HEADERS = {
  "Content-Type": "text/event-stream",
  "Cache-Control": "no-cache, no-transform",
  "X-Accel-Buffering": "no",
};

/** What one stream sends. A frame is the text of one or more whole events; see `sseFrame`. */
export interface FrameSource {
  /** Asked for its next frame only when the reader has taken the last. */
  frames: AsyncIterable<string>;
  /** The last frame, when `frames` throws or the caller's credential is revoked. */
  encodeError(error: AgentError): string;
  /** Sent every 15 seconds while the reader waits. @default a comment */
  keepAlive?: string | undefined;
  /** The reader left, or was cut off, before the end. */
  onAbandon?(): void;
}

/** One server-sent event, which has a name if `event` is given. */
export function sseFrame(data: unknown, event?: string): string {
  return `${event === undefined ? "" : `event: ${event}\n`}data: ${JSON.stringify(data)}\n\n`;
}

/** A stream that holds just this text. */
export function finishedStream(frames: string): Response {
  return new Response(frames, { headers: HEADERS });
}

/** Serves server-sent events, within the limits on open and stalled streams. */
export class EventStreams {
  readonly #api: Api;
  readonly #config: Live<Config>;
  readonly #places: ConcurrencyLimiter;
  readonly #encoder = new TextEncoder();

  constructor(api: Api, config: Live<Config>) {
    this.#api = api;
    this.#config = config;
    this.#places = new ConcurrencyLimiter(
      "limits.openStreams",
      () => config.current.limits.openStreams,
    );
  }

  get open(): number {
    return this.#places.inUse;
  }

  /**
   * Takes a place before calling `start`, so that a refused stream starts no work. What `start`
   * throws is an ordinary refusal. The stream keeps the request's resources until it ends.
   */
  async serve(c: ApiContext, start: () => FrameSource | Promise<FrameSource>): Promise<Response> {
    const { owner, revoked } = c.get("caller");
    c.get("resources").defer(this.#places.take(owner));
    const source = this.#adapt(await start(), c.get("resources").move(), revoked);
    return new Response(new ReadableStream(source, { highWaterMark: 0 }), { headers: HEADERS });
  }

  #adapt(
    source: FrameSource,
    resources: DisposableStack,
    revoked: AbortSignal | undefined,
  ): UnderlyingDefaultSource<Uint8Array> {
    const { clock } = this.#api.runtime;
    const frames = source.frames[Symbol.asyncIterator]();
    let output: ReadableStreamDefaultController<Uint8Array>;
    let stopTimer: StopTimer;
    /** Since when the reader has not asked for more. */
    let unreadSince: number | undefined;

    const write = (text: string): void => output.enqueue(this.#encoder.encode(text));
    const abandon = (): void => {
      if (resources.disposed) return;
      resources.dispose();
      source.onAbandon?.();
      frames.return?.().catch(() => {});
    };
    const fail = (error: unknown): void => {
      if (resources.disposed) return;
      write(source.encodeError(this.#api.explain(error)));
      output.close();
    };
    const onRevoked = (): void => {
      fail(revoked?.reason);
      abandon();
    };
    const tick = (): void => {
      stopTimer = clock.after(KEEP_ALIVE_MS, tick);
      if (unreadSince === undefined) {
        return write(source.keepAlive ?? `: heartbeat ${isoTime(clock.now())}\n\n`);
      }
      const { stalledStreamSeconds } = this.#config.current.limits;
      if (clock.now() - unreadSince < stalledStreamSeconds * SECOND) return;
      abandon();
      output.error(`The reader passed limits.stalledStreamSeconds (${stalledStreamSeconds})`);
    };

    return {
      start: (controller): void => {
        output = controller;
        stopTimer = clock.after(KEEP_ALIVE_MS, tick);
        revoked?.addEventListener("abort", onRevoked);
        resources.defer(() => {
          stopTimer();
          revoked?.removeEventListener("abort", onRevoked);
        });
        if (revoked?.aborted) onRevoked();
      },
      pull: async (): Promise<void> => {
        unreadSince = undefined;
        try {
          let next = await frames.next();
          while (next.value === "") next = await frames.next();
          if (resources.disposed) return;
          if (!next.done) {
            unreadSince = clock.now();
            return write(next.value);
          }
          output.close();
        } catch (error) {
          fail(error);
        }
        resources.dispose();
      },
      cancel: abandon,
    };
  }
}
