import { estimateMemory, LARGE_WORK_BYTES, splitJson } from "../core/mod.ts";
import type { ApiContext, Middleware } from "./context.ts";
import { type Frame, type ReplyServices, SLICE_BYTES, streamReply } from "./reply_stream.ts";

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
    return new Response(streamWhole(api, c, { pieces: splitJson(value), heldBytes }), init);
  }
  const text = JSON.stringify(value);
  return new Response(text.length > SLICE_BYTES ? streamWhole(api, c, text) : text, init);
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

function streamWhole(api: ReplyServices, c: ApiContext, body: Frame): ReadableStream {
  // Taken out of the list as it is sent, so that the text is not kept beside its bytes.
  const left = [body];
  const next = (): Promise<IteratorResult<Frame>> => {
    const value = left.pop();
    return Promise.resolve(value === undefined ? { done: true, value } : { value });
  };
  const frames = { [Symbol.asyncIterator]: () => ({ next }) };
  return streamReply(api, c, { frames, encodeError });
}
