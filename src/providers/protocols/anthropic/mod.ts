import type { Adapter, ModelRequest } from "../adapter.ts";
import { createDecoder } from "./decode.ts";
import { CALL_IDS, DEFAULT_VERSION, encode, fitNative, pin } from "./encode.ts";

function path({ call, quirks, stream }: ModelRequest): string {
  if (!quirks.vertex) return "/messages";
  const name = encodeURIComponent(call.model.id.toWellFormed()).replace("%40", "@");
  return `/models/${name}:${stream ? "streamRawPredict" : "rawPredict"}`;
}

/** Anthropic Messages. */
export const anthropic: Adapter = {
  authHeader: "x-api-key",
  callIds: CALL_IDS,
  maxStopSequences: Infinity,
  hasSeed: false,
  headers: ({ anthropicVersion = DEFAULT_VERSION }) => ({ "anthropic-version": anthropicVersion }),
  path,
  encode,
  fitNative,
  pin,
  createDecoder,
};
