import { createParser } from "eventsource-parser";
import { errorFrom, isObject, StreamError } from "./errors.ts";
import { hasType, readBody } from "./transport.ts";
import type { JsonObject } from "./types.ts";

/** Nothing is sent until the first event is asked for, and leaving the loop hangs up. */
export type TaskEvents<Event> = AsyncGenerator<Event, void>;

/** The states after which a stream closes, as any dialect spells them. */
const CLOSING_STATE = /(completed|failed|cancell?ed|rejected|input.required)$/i;

export function isClosing(state: unknown): boolean {
  return CLOSING_STATE.test(String(state));
}

/** Whether a task's stream may end after this event. */
function isLast(event: JsonObject): boolean {
  const subject = event.task ?? event.statusUpdate ?? event;
  if ("message" in event || event.kind === "message") return true;
  if (!isObject(subject)) return false;
  return isClosing(isObject(subject.status) ? subject.status.state : subject.state);
}

function findTaskId(first: JsonObject): string | undefined {
  const { id } = isObject(first.task) ? first.task : first;
  return typeof id === "string" ? id : undefined;
}

/** The events of a task's stream, in any dialect or binding, without their envelopes. */
export async function* taskEvents<Event>(
  open: () => Promise<Response>,
  idleMs: number,
  signal: AbortSignal | undefined,
): TaskEvents<Event> {
  const response = await open();
  if (!response.body || !hasType(response, "text/event-stream")) {
    throw errorFrom(response, await readBody(response));
  }
  const reader = response.body.getReader();
  const decoder = new TextDecoder();
  const frames: string[] = [];
  const parser = createParser({ onEvent: ({ data }) => frames.push(data) });
  // Runtimes may forget a request's signal once they have collected the request or response.
  const hangUp = (): Promise<void> => reader.cancel().catch(() => {});
  signal?.addEventListener("abort", hangUp);
  let first: JsonObject | undefined;
  let last: JsonObject | undefined;
  let cause: unknown;
  const giveUp = (): void => {
    cause = new Error(`Nothing arrived for ${idleMs} ms`);
    hangUp();
  };
  try {
    while (!signal?.aborted) {
      const watchdog = setTimeout(giveUp, idleMs);
      const chunk = await reader.read().catch((error) => void (cause = error));
      clearTimeout(watchdog);
      if (!chunk || chunk.done) break;
      parser.feed(decoder.decode(chunk.value, { stream: true }));
      for (const data of frames.splice(0)) {
        signal?.throwIfAborted();
        const frame = JSON.parse(data);
        if (frame.error) throw errorFrom(response, frame);
        const event = frame.jsonrpc ? frame.result ?? frame.params : frame;
        last = event;
        first ??= event;
        yield event;
      }
    }
    if (last && isLast(last)) return;
    signal?.throwIfAborted();
    throw new StreamError(first && findTaskId(first), cause);
  } finally {
    signal?.removeEventListener("abort", hangUp);
    await hangUp();
  }
}
