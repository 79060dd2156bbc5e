import { estimateMemory, LARGE_WORK_BYTES, newId } from "../core/mod.ts";
import type { ApiContext, Middleware } from "./context.ts";
import { type ReplyServices, SLICE_BYTES, streamReply } from "./reply_stream.ts";

/** In characters, few enough to fit in a slice whatever they are. */
const PIECE_LENGTH = SLICE_BYTES / 8;

/** As `Response.json`, for a reply that can be large: until it is read, it counts as its caller's. */
export function replyJson(
  api: ReplyServices,
  c: ApiContext,
  value: unknown,
  status = 200,
): Response {
  const init = { status, headers: { "Content-Type": "application/json" } };
  const heldBytes = estimateMemory(value);
  if (heldBytes >= LARGE_WORK_BYTES) {
    return new Response(
      streamReply(api, c, { frames: encodeLazily(value), heldBytes, encodeError }),
      init,
    );
  }
  const text = JSON.stringify(value);
  return new Response(text.length > SLICE_BYTES ? streamWhole(api, c, text) : text, init);
}

/** Writes long strings as they are read. A 20 MB image written at once stalls every request. */
async function* encodeLazily(value: unknown): AsyncGenerator<string> {
  const mark = newId();
  const long: string[] = [];
  const around = JSON.stringify(value, (_, item: unknown) => {
    if (typeof item !== "string" || item.length <= PIECE_LENGTH) return item;
    long.push(item);
    return mark;
  }).split(mark);
  for (const [place, before] of around.entries()) {
    yield before;
    const text = long[place] ?? "";
    for (let at = 0; at < text.length; at += PIECE_LENGTH) {
      // A surrogate pair that is split comes out as two escapes, which read back as one character.
      yield JSON.stringify(text.slice(at, at + PIECE_LENGTH)).slice(1, -1);
    }
  }
}

function encodeError({ message: error }: Error): string {
  return JSON.stringify({ error });
}

/** Does the same for a handler that answers with `c.json`. */
export function countLargeReply(api: ReplyServices): Middleware {
  return async (c, next) => {
    await next();
    if (!c.res.headers.get("content-type")?.startsWith("application/json")) return;
    const bytes = await c.res.bytes();
    c.res = new Response(bytes.length > SLICE_BYTES ? streamWhole(api, c, bytes) : bytes, c.res);
  };
}

function streamWhole(api: ReplyServices, c: ApiContext, body: string | Uint8Array): ReadableStream {
  // Taken out of the list as it is sent, so that the text is not kept beside its bytes.
  const left = [body];
  const next = (): Promise<IteratorResult<string | Uint8Array>> => {
    const value = left.pop();
    return Promise.resolve(value === undefined ? { done: true, value } : { value });
  };
  const frames = { [Symbol.asyncIterator]: () => ({ next }) };
  return streamReply(api, c, { frames, encodeError });
}
