import type { Adapter, ModelRequest } from "../adapter.ts";
import { createDecoder } from "./decode.ts";
import { encode } from "./encode.ts";

function path({ call, stream }: ModelRequest): string {
  const name = encodeURIComponent(call.model.id.replace(/^models\//, "").toWellFormed());
  return `/models/${name}:${stream ? "streamGenerateContent?alt=sse" : "generateContent"}`;
}

/** Gemini generateContent. */
export const gemini: Adapter = {
  authHeader: "x-goog-api-key",
  callIds: /^[\w-]{1,64}$/,
  maxStopSequences: 5,
  hasSeed: true,
  path,
  encode,
  pin: ({ prompt: { maxOutputTokens } }) => ({ generationConfig: { maxOutputTokens } }),
  createDecoder,
};
