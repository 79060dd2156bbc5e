import type { Config } from "../config/mod.ts";
import { ConcurrencyLimiter, type Live } from "../core/mod.ts";
import type { Api, ApiContext } from "./api.ts";
import { type FrameSource, streamReply } from "./reply_stream.ts";

export type { FrameSource };

const HEADERS = {
  "Content-Type": "text/event-stream",
  "Cache-Control": "no-cache, no-transform",
  "X-Accel-Buffering": "no",
};

/** A stream that holds just this text. */
export function finishedStream(frames: string): Response {
  return new Response(frames, { headers: HEADERS });
}

/** Serves server-sent events, within the limit on open streams. */
export class EventStreams {
  readonly #api: Api;
  readonly #places: ConcurrencyLimiter;

  constructor(api: Api, config: Live<Config>) {
    this.#api = api;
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
    c.get("resources").defer(this.#places.take(c.get("caller").owner));
    return new Response(streamReply(this.#api, c, await start()), { headers: HEADERS });
  }
}
