// What one row of a server's model list says. No standard covers more than `id`, so each fact is
// looked for under the names that vendors give it, and resellers copy.
import { mayChat, type ModelFacts, toPrice } from "./catalog/facts.ts";
import type { Price, Rates } from "./types.ts";

type Fields = Readonly<Record<string, unknown>>;

/** Its fields are unchecked. */
export interface ListRow extends Fields {
  /** Mistral's are flags, and Anthropic's are `{supported}`. */
  capabilities?: Fields | null;
  /** OpenRouter and Hugging Face. */
  architecture?: Fields | null;
  top_provider?: Fields | null;
  /** llama.cpp. */
  meta?: Fields | null;
  pricing?: Fields | null;
}

const PER_MILLION = 1e6;
/** No model costs $10,000 for a million tokens, so a higher rate is in some other unit. */
const HIGHEST_RATE = 10_000;
const OTHER_TYPES =
  /^(embed|rerank|moderation|audio|speech|tts|stt|transcri|video|image(?!-text))|to-(image|speech|video)/i;

function findCount(...values: unknown[]): number | undefined {
  return values.find((value): value is number => Number.isSafeInteger(value) && Number(value) > 0);
}

function findFlag(...values: unknown[]): boolean | undefined {
  return values
    .map((value) =>
      typeof value === "object" && value && "supported" in value ? value.supported : value
    )
    .find((value) => typeof value === "boolean");
}

/** Whether `list` holds one of `names`, or `undefined` when there is no such list. */
function includes(list: unknown, ...names: string[]): boolean | undefined {
  if (!Array.isArray(list) || list.length === 0) return undefined;
  return names.some((name) => list.includes(name));
}

function chats(id: string, row: ListRow, vendor: string | undefined): boolean {
  if (row.active === false || row.lifecycle === "retired") return false;
  const stated = findFlag(row.capabilities?.completion_chat, row.supports_chat);
  if (stated !== undefined) return stated && mayChat(id);
  if (typeof row.type === "string") {
    // Together's "language" and "code" models only complete text. Vercel's "language" ones chat.
    if (row.type === "chat") return true;
    if (vendor === "together" || OTHER_TYPES.test(row.type)) return false;
  }
  return mayChat(id) && includes(row.supportedGenerationMethods, "generateContent") !== false &&
    includes(row.architecture?.output_modalities ?? row.output_modalities, "text") !== false;
}

/** The facts of a chat model, or `undefined` for any other row. */
export function readListedModel(row: ListRow, vendor: string | undefined): ModelFacts | undefined {
  const name = typeof row.name === "string" ? row.name.replace(/^models\//, "") : undefined;
  const id = typeof row.id === "string" ? row.id : name;
  if (!id || !chats(id, row, vendor)) return undefined;
  const can = row.capabilities ?? {};
  const inputs = row.architecture?.input_modalities ?? row.input_modalities;
  const features = row.supported_features ?? row.supported_parameters;
  // Others than Vercel use tags for anything.
  const tags = row.type === "language" ? row.tags : undefined;
  return {
    id,
    contextWindow: findCount(
      row.meta?.n_ctx,
      row.max_model_len,
      row.context_length,
      row.context_window,
      row.max_context_length,
      row.max_input_tokens,
      row.inputTokenLimit,
    ),
    maxOutputTokens: findCount(
      row.top_provider?.max_completion_tokens,
      row.max_completion_tokens,
      row.max_output_tokens,
      row.max_output_length,
      row.max_tokens,
      row.outputTokenLimit,
    ),
    tools: findFlag(
      can.function_calling,
      can.tool_calling,
      row.supports_tools,
      includes(features, "tools", "function_calling", "function-calling"),
      includes(tags, "tool-use"),
    ),
    images: findFlag(
      can.vision,
      can.image_input,
      row.supports_image_input,
      row.supports_image_in,
      includes(inputs, "image"),
      includes(tags, "vision"),
    ),
    pdfs: findFlag(can.pdf_input, includes(inputs, "file", "pdf"), includes(tags, "file-input")),
    reasoning: findFlag(
      can.reasoning,
      can.thinking,
      row.thinking,
      row.supports_reasoning,
      includes(features, "reasoning"),
      includes(tags, "reasoning"),
    ),
    price: row.pricing ? readPrice(row.pricing, vendor) : undefined,
  };
}

/**
 * OpenRouter and Vercel write dollars for one token as strings, and Together dollars for a million
 * as numbers. Elsewhere a number could be either, so it counts only with its unit.
 */
function readPrice(pricing: Fields, vendor: string | undefined): Price | undefined {
  const { currency = "USD", unit } = pricing;
  const perMillion = vendor === "together" ||
    /million|\b1m\b/i.test(String(unit).replaceAll("_", " "));
  if (String(currency).toUpperCase() !== "USD" || (unit && !perMillion)) return undefined;
  const readRate = (value: unknown): number => {
    const scale = perMillion ? 1 : typeof value === "string" ? PER_MILLION : 0;
    const rate = Number((Number(value) * scale).toPrecision(12));
    return rate > 0 && rate < HIGHEST_RATE ? rate : 0;
  };
  const readRates = (rates: Fields): Rates => ({
    input: readRate(rates.prompt ?? rates.input),
    output: readRate(rates.completion ?? rates.output),
    cacheRead: readRate(rates.input_cache_read ?? rates.cached_input),
    cacheWrite: readRate(rates.input_cache_write),
  });
  const overrides: (Fields | null)[] = Array.isArray(pricing.overrides) ? pricing.overrides : [];
  const tiers = overrides.flatMap((override) => {
    const aboveInputTokens = findCount(override?.min_prompt_tokens);
    return aboveInputTokens
      ? [{ aboveInputTokens, ...readRates({ ...pricing, ...override }) }]
      : [];
  });
  return toPrice(readRates(pricing), tiers) ?? undefined;
}
