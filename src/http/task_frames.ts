import type { EventStream } from "../a2a/mod.ts";
import {
  type AgentError,
  estimateMemory,
  LARGE_WORK_BYTES,
  splitJson,
  sseFrame,
} from "../core/mod.ts";
import type { Frame, FrameSource } from "./reply_stream.ts";

/** How a binding of A2A wraps what it sends. */
export interface Framing {
  event(event: unknown): unknown;
  error(error: AgentError): unknown;
}

/** A task's events as the frames of a stream. Updates that have gathered share a frame. */
export function frameTaskEvents({ opening, rest }: EventStream, framing: Framing): FrameSource {
  function encode(events: readonly unknown[]): Frame {
    const framed = events.map((event) => framing.event(event));
    const heldBytes = estimateMemory(framed);
    if (heldBytes >= LARGE_WORK_BYTES) return { pieces: splitEvents(framed), heldBytes };
    return framed.map((event) => sseFrame(event)).join("");
  }

  async function* frames(): AsyncGenerator<Frame> {
    yield encode(opening.splice(0));
    while (rest && !rest.subscription.isDrained) {
      yield encode((await rest.subscription.next()).flatMap(rest.encode));
    }
  }

  return {
    frames: frames(),
    encodeError: (error) =>
      sseFrame(rest?.encodeError ? framing.event(rest.encodeError(error)) : framing.error(error)),
    onAbandon(): void {
      // Its last frame was handed over, so there is nothing left to call off.
      if (!rest || rest.subscription.isDrained) return;
      rest.subscription.close();
      rest.onAbandon?.();
    },
  };
}

function* splitEvents(events: readonly unknown[]): Generator<string, undefined> {
  for (const event of events) {
    yield "data: ";
    yield* splitJson(event);
    yield "\n\n";
  }
}
