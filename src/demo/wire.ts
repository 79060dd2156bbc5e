// The server's side of each protocol, for the demo's providers and the tests'.
import type { Protocol } from "../providers/mod.ts";
import { anthropic } from "./wires/anthropic.ts";
import { gemini } from "./wires/gemini.ts";
import { openai } from "./wires/openai.ts";
import { responses } from "./wires/responses.ts";
import type { Wire } from "./wires/wire.ts";

export { type Answer, frame, type ToolCall, type ToolUse } from "./wires/wire.ts";

export const WIRES: Record<Protocol, Wire> = {
  openai,
  anthropic,
  gemini,
  "openai-responses": responses,
};

/** What a request asks for, told from its path and body. */
export function readRequest(
  path: string,
  body: { model?: string; stream?: boolean },
): { protocol: Protocol; model: string; stream: boolean } {
  const [, model, method = ""] = /\/models\/([^:]+):(\w+)/.exec(path) ?? [];
  if (model) {
    const protocol = method.endsWith("Predict") ? "anthropic" : "gemini";
    return { protocol, model: decodeURIComponent(model), stream: method.startsWith("stream") };
  }
  const [, name] = /\/(messages|responses)($|\?)/.exec(path) ?? [];
  const protocol = name === "messages" ? "anthropic" : name ? "openai-responses" : "openai";
  return { protocol, model: body.model ?? "", stream: body.stream === true };
}
