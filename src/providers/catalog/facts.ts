// What the snapshot, a feed and a server's own list each say of a model, read by the same rules.
import { capExcludesReasoning } from "../quirks.ts";
import type { Model, Price, Rates } from "../types.ts";

/** What one source knows of a model. A fact that it does not give is absent or `undefined`. */
export type ModelFacts =
  & Pick<Model, "id">
  & { [Fact in keyof Omit<Model, "id">]?: Model[Fact] | undefined };

/** A model that nothing describes. Its server is left to refuse what it cannot read. */
export function unlistedModel(id: string, price: Price | null): Model {
  return {
    id,
    contextWindow: null,
    maxOutputTokens: null,
    // Ollama also lists models that it runs in its cloud, for a fee.
    price: /[:-]cloud$/.test(id) ? null : price,
    images: true,
    pdfs: true,
    reasoning: false,
    ...capExcludesReasoning(id) && { capExcludesReasoning: true },
    uses: ["general"],
  };
}

export function applyFacts(model: Model, facts: ModelFacts): Model {
  const given = Object.entries(facts).filter(([, value]) => value !== undefined);
  return { ...model, ...Object.fromEntries(given) };
}

/**
 * A published price. Sources write 0 for "free", "unknown" and "part of a plan" alike, so a rate
 * of 0 is unknown: a budget must not trust it.
 */
export function toPrice(rates: Rates, tiers: Price["tiers"] = []): Price | null {
  if (![rates, ...tiers].every(({ input, output }) => input > 0 && output > 0)) return null;
  const price = dropUnknownRates(rates);
  if (tiers.length === 0) return price;
  const ascending = tiers.toSorted((a, b) => a.aboveInputTokens - b.aboveInputTokens);
  return {
    ...price,
    tiers: ascending.map((tier) => ({
      aboveInputTokens: tier.aboveInputTokens,
      ...dropUnknownRates(tier),
    })),
  };
}

function dropUnknownRates({ input, output, cacheRead, cacheWrite }: Rates): Rates {
  return { input, output, ...(cacheRead && { cacheRead }), ...(cacheWrite && { cacheWrite }) };
}

const NOT_FOR_CHAT = new RegExp(
  [
    "embed|rerank|minilm|\\bbge\\b|moderation|prompt-guard",
    "whisper|transcribe|realtime|orpheus|\\b(tts|audio|lyria)\\b",
    "dall-e|stable-diffusion|\\b(image|imagen|sora|veo|flux)\\b",
    // Gemini serves these over other APIs.
    "^deep-research|^gemini-.*\\blive\\b",
    // These only complete text.
    "davinci|babbage|turbo-instruct",
  ].join("|"),
  "i",
);

/** Whether a model's id leaves open that it chats. */
export function mayChat(modelId: string): boolean {
  return !NOT_FOR_CHAT.test(modelId);
}
