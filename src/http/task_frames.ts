import type { EventStream } from "../a2a/mod.ts";
import { type AgentError, sseFrame } from "../core/mod.ts";
import type { FrameSource } from "./event_streams.ts";

/** How a binding of A2A wraps what it sends. */
export interface Framing {
  event(event: unknown): unknown;
  error(error: AgentError): unknown;
}

/** A task's events as the frames of a stream. Updates that have gathered share a frame. */
export function frameTaskEvents({ opening, rest }: EventStream, framing: Framing): FrameSource {
  const encode = (events: readonly unknown[]): string =>
    events.map((event) => sseFrame(framing.event(event))).join("");

  async function* frames(): AsyncGenerator<string> {
    yield encode(opening.splice(0));
    while (rest && !rest.subscription.isDrained) {
      yield encode((await rest.subscription.next()).flatMap(rest.encode));
    }
  }

  return {
    frames: frames(),
    encodeError: (error) =>
      rest?.encodeError ? encode([rest.encodeError(error)]) : sseFrame(framing.error(error)),
    onAbandon(): void {
      // Its last frame was handed over, so there is nothing left to call off.
      if (!rest || rest.subscription.isDrained) return;
      rest.subscription.close();
      rest.onAbandon?.();
    },
  };
}
