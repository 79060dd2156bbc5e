import type { Protocol, Provider } from "../types.ts";
import type { Adapter } from "./adapter.ts";
import { anthropic } from "./anthropic/mod.ts";
import { gemini } from "./gemini/mod.ts";
import { openai } from "./openai/mod.ts";
import { responses } from "./responses/mod.ts";

export const ADAPTERS: Record<Protocol, Adapter> = {
  openai,
  anthropic,
  gemini,
  "openai-responses": responses,
};

/** The headers of every call to `provider` with this key or OAuth token. */
export function requestHeaders(
  provider: Provider,
  credential?: string,
  protocol: Protocol = provider.protocol,
): Record<string, string> {
  const { compatibility = {}, oauth } = provider;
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
