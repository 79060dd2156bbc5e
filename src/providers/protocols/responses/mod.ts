import type { Adapter } from "../adapter.ts";
import { createDecoder } from "./decode.ts";
import { encode, fitNative, pin } from "./encode.ts";

/** OpenAI Responses, used without its storage. */
export const responses: Adapter = {
  authHeader: "authorization",
  callIds: /^[\w-]{1,64}$/,
  maxStopSequences: 0,
  hasSeed: false,
  path: () => "/responses",
  encode,
  fitNative,
  pin,
  createDecoder,
};
