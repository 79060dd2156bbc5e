import type { Adapter } from "../adapter.ts";
import { amend, createDecoder } from "./decode.ts";
import { CALL_IDS, encode, fitNative, pin } from "./encode.ts";

/** OpenAI Chat Completions, and the servers that copy it. */
export const openai: Adapter = {
  authHeader: "authorization",
  callIds: CALL_IDS,
  maxStopSequences: 4,
  hasSeed: true,
  path: () => "/chat/completions",
  encode,
  fitNative,
  pin,
  createDecoder,
  amend,
  implyFinish: (finish_reason) => ({ choices: [{ index: 0, delta: {}, finish_reason }] }),
};
