import { Buffer } from "node:buffer";
import { Readable } from "node:stream";
import { inTurns, type Metadata, splitJson } from "../core/mod.ts";

/**
 * A large request body, written as its socket takes it and never held whole. It is gone through
 * once before, for its length, since not every provider takes a chunked request.
 */
export async function streamBody(value: Metadata): Promise<{ length: number; body: Readable }> {
  let length = 0;
  for await (const piece of inTurns(splitJson(value))) length += Buffer.byteLength(piece);
  return { length, body: Readable.from(inTurns(splitJson(value)), { highWaterMark: 1 }) };
}
