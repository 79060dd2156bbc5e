import type { Protocol, Provider } from "../types.ts";
import type { Adapter } from "./adapter.ts";
import { anthropic } from "./anthropic.ts";
import { gemini } from "./gemini.ts";
import { openai } from "./openai.ts";

export { type Adapter, type Reading, tokens, word } from "./adapter.ts";

export const ADAPTERS: Record<Protocol, Adapter> = { openai, anthropic, gemini };

/** The headers of every call to `provider` with this key or OAuth token. */
export function requestHeaders(provider: Provider, credential?: string): Record<string, string> {
  const { protocol, compatibility = {}, oauth } = provider;
  const adapter = ADAPTERS[protocol];
  const name = compatibility.authHeader ?? (oauth ? "authorization" : adapter.authHeader);
  return {
    "content-type": "application/json",
    "user-agent": "omniroute-a2a",
    ...adapter.headers?.(compatibility),
    ...compatibility.headers,
    ...(credential && { [name]: name === "authorization" ? `Bearer ${credential}` : credential }),
  };
}
