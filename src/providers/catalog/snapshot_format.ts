// The snapshot keeps its rows as JSON text, so that only the providers in use are ever parsed.
import { ReasoningEffort } from "../../../schemas/turn.ts";
import { capExcludesReasoning } from "../quirks.ts";
import type { Model, Price, Protocol, Rates } from "../types.ts";
import { toPrice } from "./facts.ts";

/** USD per million tokens, where 0 means unknown. */
export type RateRow = [input: number, output: number, cacheRead: number, cacheWrite: number];

export type ModelRow = [
  id: string,
  contextWindow: number,
  maxOutputTokens: number,
  /** Letters of `TRAITS` and `PROTOCOL_LETTERS`, and the index of each reasoning effort it takes. */
  traits: string,
  rates: RateRow,
  ...tiers: [aboveInputTokens: number, rates: RateRow][],
];

export const TRAITS = { images: "i", pdfs: "p", reasoning: "r", fixedSampling: "f" } as const;

/** Marks a model whose protocol is not its provider's. */
export const PROTOCOL_LETTERS: readonly [letter: string, protocol: Protocol][] = [
  ["R", "openai-responses"],
  ["A", "anthropic"],
  ["G", "gemini"],
];

export interface SnapshotProvider {
  name: string;
  protocol: Protocol;
  baseUrl: string;
  /** A `ModelRow[]`. */
  models: string;
}

export type LongTailRow = [
  id: string,
  name: string,
  baseUrl: string,
  keyVariable: string,
  protocol?: Protocol,
];

export function decodeModels(text: string): Model[] {
  const rows: ModelRow[] = JSON.parse(text);
  return rows.map((row) => {
    const [id, contextWindow, maxOutputTokens, traits] = row;
    const efforts = ReasoningEffort.options.filter((_, index) => traits.includes(String(index)));
    return {
      id,
      contextWindow: contextWindow || null,
      maxOutputTokens: maxOutputTokens || null,
      price: decodePrice(row),
      images: traits.includes(TRAITS.images),
      pdfs: traits.includes(TRAITS.pdfs),
      reasoning: traits.includes(TRAITS.reasoning),
      ...capExcludesReasoning(id) && { capExcludesReasoning: true },
      // The source lists no chat model that cannot call tools.
      tools: true,
      sampling: !traits.includes(TRAITS.fixedSampling),
      protocol: PROTOCOL_LETTERS.find(([letter]) => traits.includes(letter))?.[1],
      efforts: efforts.length > 0 || !traits.includes(TRAITS.reasoning) ? efforts : undefined,
      uses: [],
    };
  });
}

function decodePrice([, , , , rates, ...tiers]: ModelRow): Price | null {
  return toPrice(
    decodeRates(rates),
    tiers.map(([aboveInputTokens, above]) => ({ aboveInputTokens, ...decodeRates(above) })),
  );
}

function decodeRates([input, output, cacheRead, cacheWrite]: RateRow): Rates {
  return { input, output, cacheRead, cacheWrite };
}
