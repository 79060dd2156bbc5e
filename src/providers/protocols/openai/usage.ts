// Usage in both of OpenAI's protocols, as the servers that copy them report it.
import type { Usage } from "../../types.ts";
import { asCount } from "../../wire_values.ts";
import type { StreamPart } from "../adapter.ts";

interface InputDetails {
  cached_tokens?: unknown;
  cache_write_tokens?: unknown;
  cache_creation_input_tokens?: unknown;
}

export interface WireUsage {
  prompt_tokens?: unknown;
  input_tokens?: unknown;
  completion_tokens?: unknown;
  output_tokens?: unknown;
  total_tokens?: unknown;
  prompt_tokens_details?: InputDetails;
  input_tokens_details?: InputDetails;
  completion_tokens_details?: { reasoning_tokens?: unknown };
  output_tokens_details?: { reasoning_tokens?: unknown };
  reasoning_tokens?: unknown;
  /** DeepSeek. */
  prompt_cache_hit_tokens?: unknown;
  /** Moonshot and Together. */
  cached_tokens?: unknown;
  /** Mistral. */
  num_cached_tokens?: unknown;
  prompt_token_details?: InputDetails;
  /** Proxies in front of Claude. */
  cache_read_input_tokens?: unknown;
  cache_creation_input_tokens?: unknown;
  /** OpenRouter gives a number, and Perplexity an object. */
  cost?: number | { total_cost?: unknown } | null;
  is_byok?: unknown;
  cost_details?: { upstream_inference_cost?: unknown };
  /** xAI. */
  cost_in_usd_ticks?: unknown;
  /** DeepInfra. */
  estimated_cost?: unknown;
}

const TICKS_PER_USD = 1e10;

function asUsd(value: unknown): number | undefined {
  return typeof value === "number" && value >= 0 ? value : undefined;
}

function readCost(wire: WireUsage): number | undefined {
  const ticks = asUsd(wire.cost_in_usd_ticks);
  if (ticks !== undefined) return ticks / TICKS_PER_USD;
  const cost = asUsd(typeof wire.cost === "object" ? wire.cost?.total_cost : wire.cost) ??
    asUsd(wire.estimated_cost);
  if (wire.is_byok !== true || cost === undefined) return cost;
  // On a user's own provider key, OpenRouter's `cost` is only its fee. The provider bills the rest.
  const upstream = asUsd(wire.cost_details?.upstream_inference_cost);
  return upstream === undefined ? undefined : cost + upstream;
}

/** A server may fill one of these names and leave a zero under another. */
function findCount(...values: unknown[]): number {
  return asCount(values.find(asCount)) ?? 0;
}

export function readUsage(wire: WireUsage): StreamPart {
  const usage: Partial<Usage> = {};
  const prompt = asCount(wire.prompt_tokens ?? wire.input_tokens);
  const details = wire.prompt_tokens_details ?? wire.input_tokens_details ??
    wire.prompt_token_details;
  const cacheRead = findCount(
    details?.cached_tokens,
    wire.prompt_cache_hit_tokens,
    wire.cached_tokens,
    wire.num_cached_tokens,
    wire.cache_read_input_tokens,
  );
  const cacheWrite = findCount(
    details?.cache_write_tokens,
    details?.cache_creation_input_tokens,
    wire.cache_creation_input_tokens,
  );
  const cached = cacheRead + cacheWrite;
  if (prompt !== undefined) {
    // A prompt count below the cached count cannot include it.
    const input = cached <= prompt ? prompt - cached : prompt;
    Object.assign(usage, { input, cacheRead, cacheWrite });
  }
  const total = asCount(wire.total_tokens);
  const generated = prompt === undefined || total === undefined ? 0 : Math.max(0, total - prompt);
  const completion = asCount(wire.completion_tokens ?? wire.output_tokens) ??
    (generated || undefined);
  if (completion !== undefined) {
    const reasoning = findCount(
      (wire.completion_tokens_details ?? wire.output_tokens_details)?.reasoning_tokens,
      wire.reasoning_tokens,
    );
    // xAI and Gemini count reasoning outside the completion, which only the total gives away.
    const beyond = total === undefined && reasoning > completion
      ? reasoning
      : generated - completion;
    const apart = beyond > 0 && (beyond === reasoning || beyond !== cached) ? beyond : 0;
    Object.assign(usage, { output: completion + apart, reasoning: Math.max(reasoning, apart) });
  }
  return { type: "usage", usage, costUsd: readCost(wire) };
}
