// Reads a feed in the format of models.dev's api.json. A provider's `api` and `env` are never read.
import { z } from "zod";
import { AgentError, describeIssues, yieldToRequests } from "../../core/mod.ts";
import type { Price, Protocol, Rates } from "../types.ts";
import { mayChat, type ModelFacts, toPrice } from "./facts.ts";
import { type CatalogProvider, catalogProviders, listAliases } from "./providers.ts";

const MOST_MODELS = 10_000;

const Rate = z.number().min(0).max(1e6);
const Tokens = z.number().min(0).max(1e12).transform(Math.floor);

const Cost = z.object({
  input: Rate,
  output: Rate,
  reasoning: Rate.nullish(),
  cache_read: Rate.nullish(),
  cache_write: Rate.nullish(),
});

const FeedModel = z.object({
  cost: Cost.extend({
    tiers: z.array(Cost.extend({ tier: z.object({ size: Tokens }) })).max(20).nullish(),
    context_over_200k: Cost.nullish(),
  }).nullish(),
  limit: z.object({ context: Tokens.nullish(), output: Tokens.nullish() }).nullish(),
  modalities: z.object({
    input: z.array(z.string()).nullish(),
    output: z.array(z.string()).nullish(),
  }).nullish(),
  reasoning: z.boolean().nullish(),
  tool_call: z.boolean().nullish(),
  temperature: z.boolean().nullish(),
  provider: z.object({ npm: z.string().nullish(), shape: z.string().nullish() }).nullish(),
});
type FeedModel = z.output<typeof FeedModel>;

const FeedProvider = z.object({
  models: z.record(z.string().regex(/^[^\p{C}]{1,256}$/u), FeedModel)
    .refine((models) => Object.keys(models).length <= MOST_MODELS, `Over ${MOST_MODELS} models`),
});

const FeedDocument = z.record(z.string(), z.unknown());

/** A feed names the protocol of a model by the AI SDK package that calls it. */
export const PACKAGE_PROTOCOLS: ReadonlyMap<string, Protocol> = new Map([
  ["@ai-sdk/openai-compatible", "openai"],
  ["@ai-sdk/openai", "openai-responses"],
  ["@ai-sdk/anthropic", "anthropic"],
  ["@ai-sdk/google", "gemini"],
]);

export function faultyFeed(problem: string): AgentError {
  return new AgentError("invalid-params", `The catalog is unchanged. ${problem}`);
}

/** The chat models of each catalog provider in a feed. Throws if any of them is faulty. */
export async function parseFeed(feed: unknown): Promise<Map<string, ModelFacts[]>> {
  const document = FeedDocument.safeParse(typeof feed === "string" ? parseJson(feed) : feed).data;
  const found = new Map<string, ModelFacts[]>();
  for (const provider of catalogProviders().filter(({ kind }) => kind !== "local")) {
    const name = [provider.id, ...listAliases(provider.id)].find((id) => document?.[id]);
    if (name === undefined) continue;
    const parsed = FeedProvider.safeParse(document?.[name]);
    if (!parsed.success) throw faultyFeed(`In the feed, ${describeIssues(parsed.error, name)}`);
    const models = Object.entries(parsed.data.models)
      .flatMap(([id, model]) => readModel(id, model, provider) ?? []);
    if (models.length > 0) found.set(provider.id, models);
    await yieldToRequests(0);
  }
  if (found.size > 0) return found;
  throw faultyFeed(
    "The feed has no chat model of any provider in the catalog. It must have the form of " +
      'models.dev\'s api.json: {"openai": {"models": {"gpt-4o": {"cost": …}}}}.',
  );
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text.trimStart());
  } catch {
    // The parser's own message would quote the text, which could be any page or file.
    throw faultyFeed("The feed is not JSON, or is cut short.");
  }
}

function readModel(
  id: string,
  model: FeedModel,
  provider: CatalogProvider,
): ModelFacts | undefined {
  const { cost, limit, modalities } = model;
  const protocol = provider.findProtocol
    ? provider.findProtocol(id)
    : readProtocol(model, provider);
  const chats = [modalities?.input, modalities?.output].every((kinds) =>
    kinds?.includes("text") ?? true
  );
  if (protocol === null || !chats || !mayChat(id)) return undefined;
  return {
    id,
    contextWindow: limit?.context || undefined,
    maxOutputTokens: limit?.output || undefined,
    price: (cost && readPrice(cost)) ?? undefined,
    images: modalities?.input?.includes("image"),
    pdfs: modalities?.input?.includes("pdf"),
    reasoning: model.reasoning ?? undefined,
    tools: model.tool_call ?? undefined,
    sampling: model.temperature ?? undefined,
    protocol,
  };
}

/** A model's own protocol counts only where the catalog already has an address for it. */
function readProtocol(
  { provider: own }: FeedModel,
  provider: CatalogProvider,
): Protocol | undefined {
  const shaped = own?.shape === "responses" ? "openai-responses" : "openai";
  const protocol = own?.shape ? shaped : PACKAGE_PROTOCOLS.get(own?.npm ?? "");
  if (!protocol || protocol === provider.protocol) return undefined;
  const sameAddress = [protocol, provider.protocol].every((name) => name.startsWith("openai"));
  return sameAddress || provider.paths?.[protocol] ? protocol : undefined;
}

function readPrice(cost: NonNullable<FeedModel["cost"]>): Price | null {
  const { context_over_200k: long } = cost;
  const tiers = cost.tiers ?? (long ? [{ ...long, tier: { size: 200_000 } }] : []);
  return toPrice(
    readRates(cost),
    tiers.map((above) => ({ aboveInputTokens: above.tier.size, ...readRates(above) })),
  );
}

function readRates(cost: z.output<typeof Cost>): Rates {
  return {
    input: cost.input,
    // There is one rate for all output, so it is the dearer.
    output: Math.max(cost.output, cost.reasoning ?? 0),
    cacheRead: cost.cache_read ?? undefined,
    cacheWrite: cost.cache_write ?? undefined,
  };
}
