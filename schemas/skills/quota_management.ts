import { z } from "zod";
import { Timestamp } from "../routes/contract.ts";

const QueryType = z.enum(["summary", "ranking", "free_suggestion"]);
export type QueryType = z.output<typeof QueryType>;

export const QuotaManagementInput = z.object({
  queryType: QueryType.nullish().describe("Taken from the message's words when absent."),
  provider: z.string().trim().max(256).nullish()
    .describe("Narrows the report to one provider. Taken from the message's words when absent."),
}).meta({ id: "QuotaManagementInput" });

export const TokenStatus = z.enum(["none", "valid", "expiring", "expired", "failed"]);

const figures = {
  quotaUsed: z.number().nullable()
    .describe("How much is used, in the limit's unit; null when it is not known."),
  quotaTotal: z.number().nullable()
    .describe("How much the limit allows; null when it is not known."),
  percentRemaining: z.number().nullable().describe("From 0 to 100; null when it is not known."),
  resetAt: Timestamp.nullable(),
};

const QuotaLimit = z.object({
  unit: z.string().describe("Such as `requests`, `tokens` or `requestsPerDay`."),
  source: z.enum(["config", "headers"])
    .describe("Whether the limit is configured, or read from the provider's replies."),
  model: z.string().nullable().describe("Null when it covers every model."),
  remaining: z.number().nullable().describe("How much is left; null when it is not known."),
  ...figures,
}).meta({ id: "QuotaLimit" });
export type QuotaLimit = z.output<typeof QuotaLimit>;

export const QuotaRow = z.object({
  provider: z.string().describe("The provider's id."),
  connectionId: z.string().describe("Which of the provider's keys. Never the key itself."),
  ...figures,
  tokenStatus: TokenStatus.describe(
    "The OAuth token's state. A plain key is `valid` until it is refused, and then `failed`.",
  ),
  usable: z.boolean().describe("Whether this key can take a call for some model now."),
  heldUntil: Timestamp.nullable().describe("When its last cooldown or lockout ends."),
  limits: z.array(QuotaLimit).describe("Every known limit, the tightest first."),
}).meta({ id: "QuotaRow", description: "One key. Its figures are those of its tightest limit." });
export type QuotaRow = z.output<typeof QuotaRow>;

const quotas = z.array(QuotaRow).describe("A row for each provider key.");

export const QuotaManagementOutput = z.discriminatedUnion("queryType", [
  z.object({
    queryType: z.literal("summary").describe("An overview of every quota."),
    providerCount: z.int().describe("How many providers the report covers."),
    warnings: z.int().describe("Keys with 10% or less left, or in a cooldown or lockout."),
    advice: z.array(z.string()).describe("When to slow down or switch."),
    quotas,
  }),
  z.object({
    queryType: z.literal("ranking").describe("The providers, by how much quota they have left."),
    providers: z.array(z.string())
      .describe("Most quota left first, then those whose quota is unknown, then the unusable."),
    quotas,
  }),
  z.object({
    queryType: z.literal("free_suggestion").describe("What can be used at no cost."),
    freeCombos: z.int().describe("Combos whose every target costs 0 or has a free tier."),
    combos: z.array(z.string()).describe("The names of those combos."),
    freeModels: z.array(z.string()).describe("Models whose price is 0."),
    freeTierProviders: z.array(z.string()).describe("The providers that have a free tier."),
    quotas,
  }),
]).meta({ id: "QuotaManagementOutput" });
export type QuotaManagementOutput = z.output<typeof QuotaManagementOutput>;
