import { type EventStream, forCaller } from "../a2a/mod.ts";
import type { Config } from "../config/mod.ts";
import {
  type AgentError,
  Allowance,
  type Caller,
  isoTime,
  type Live,
  type Runtime,
  SECOND,
  type StopTimer,
} from "../core/mod.ts";

const HEARTBEAT_MS = 15 * SECOND;

const HEADERS = {
  "Content-Type": "text/event-stream",
  "Cache-Control": "no-cache, no-transform",
  "X-Accel-Buffering": "no",
};

/** How a binding wraps what it sends. */
export interface Framing {
  event(event: unknown): unknown;
  error(error: AgentError): unknown;
}

function dataLines(frames: readonly unknown[]): string {
  return frames.reduce<string>((text, frame) => `${text}data: ${JSON.stringify(frame)}\n\n`, "");
}

/** A stream that holds just these frames. */
export function finishedStream(frames: readonly unknown[]): Response {
  return new Response(dataLines(frames), { headers: HEADERS });
}

/** Serves task updates as server-sent events, within the limits on open and stalled streams. */
export class EventStreams {
  readonly #runtime: Runtime;
  readonly #config: Live<Config>;
  readonly #places: Allowance;
  readonly #encoder = new TextEncoder();

  constructor(runtime: Runtime, config: Live<Config>) {
    this.#runtime = runtime;
    this.#config = config;
    this.#places = new Allowance("limits.openStreams", () => config.current.limits.openStreams);
  }

  get open(): number {
    return this.#places.inUse;
  }

  /** Takes a place before calling `start`, so that a refused stream starts no task. */
  async serve(
    caller: Caller,
    framing: Framing,
    start: () => Promise<EventStream>,
  ): Promise<Response> {
    const leave = this.#places.take(caller.owner);
    let handedOver = false;
    try {
      const { opening, rest } = await start();
      const frames = opening.map(framing.event);
      if (!rest) return finishedStream(frames);
      const source = this.#source(dataLines(frames), rest, framing, leave);
      handedOver = true;
      return new Response(new ReadableStream(source, { highWaterMark: 0 }), { headers: HEADERS });
    } finally {
      if (!handedOver) leave();
    }
  }

  #source(
    opening: string,
    { subscription, encode, encodeError, onAbandon }: NonNullable<EventStream["rest"]>,
    framing: Framing,
    leave: () => void,
  ): UnderlyingDefaultSource<Uint8Array> {
    const { clock } = this.#runtime;
    let output: ReadableStreamDefaultController<Uint8Array>;
    let stopHeartbeat: StopTimer;
    /** Since when the reader has not asked for more. */
    let unreadSince: number | undefined;
    let open = true;

    const send = (text: string): void => {
      unreadSince = clock.now();
      output.enqueue(this.#encoder.encode(text));
    };
    const finish = (): void => {
      open = false;
      stopHeartbeat();
      leave();
    };
    const abandon = (): void => {
      if (!open) return;
      finish();
      subscription.close();
      onAbandon?.();
    };
    const beat = (): void => {
      stopHeartbeat = clock.after(HEARTBEAT_MS, beat);
      if (unreadSince === undefined) {
        return output.enqueue(this.#encoder.encode(`: heartbeat ${isoTime(clock.now())}\n\n`));
      }
      const { stalledStreamSeconds } = this.#config.current.limits;
      if (clock.now() - unreadSince < stalledStreamSeconds * SECOND) return;
      abandon();
      output.error(`The reader passed limits.stalledStreamSeconds (${stalledStreamSeconds})`);
    };
    const nextText = async (): Promise<string> => {
      try {
        let text = "";
        while (text === "" && !subscription.isDrained) {
          text = dataLines((await subscription.next()).flatMap(encode).map(framing.event));
        }
        return text;
      } catch (error) {
        const told = forCaller(error, this.#runtime);
        return dataLines([encodeError ? framing.event(encodeError(told)) : framing.error(told)]);
      }
    };
    const pull = async (): Promise<void> => {
      unreadSince = undefined;
      const text = await nextText();
      if (!open) return;
      if (text !== "") send(text);
      if (!subscription.isDrained) return;
      finish();
      output.close();
    };

    return {
      start: (controller): void => {
        output = controller;
        stopHeartbeat = clock.after(HEARTBEAT_MS, beat);
        send(opening);
      },
      pull,
      cancel: abandon,
    };
  }
}
