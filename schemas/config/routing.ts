import { z } from "zod";
import { positive } from "./fields.ts";

/** The strategies that put targets in an order, and call one. */
export const OrderingStrategy = z.enum([
  "priority",
  "weighted",
  "round-robin",
  "random",
  "fill-first",
  "p2c",
  "least-used",
  "cost-optimized",
  "headroom",
  "reset-aware",
  "strict-random",
  "reset-window",
  "expiry-first",
  "quota-weighted",
  "lkgp",
  "context-optimized",
  "cache-optimized",
  "auto",
]);
export type OrderingStrategy = z.infer<typeof OrderingStrategy>;

export const StrategyName = z.enum([...OrderingStrategy.options, "fusion", "pipeline"]);
export type StrategyName = z.infer<typeof StrategyName>;

export const AUTO_VARIANTS = [
  "auto",
  "auto/coding",
  "auto/fast",
  "auto/cheap",
  "auto/smart",
  "auto/offline",
  "auto/free",
] as const;

const TargetName = z.string().trim().min(1).describe(
  "`provider/model`, a bare model id, another combo or an `auto` variant.",
);

const Combo = z.strictObject({
  strategy: StrategyName.default("priority").describe(
    "How the targets are ordered, or with `fusion` and `pipeline` how they work together.",
  ),
  targets: z.array(z.union([
    TargetName,
    z.strictObject({
      target: TargetName,
      weight: z.number().nonnegative().default(1)
        .describe("Its share under `weighted`. At 0 it serves only as a fallback."),
      prompt: z.string().optional().describe("Under `pipeline`: this step's system prompt."),
    }),
  ])).min(1).describe("The models that it chooses among."),
  hedgeAfterMs: z.int().positive().optional()
    .describe("Also starts the next target when the first has said nothing for this long."),
  judge: TargetName.optional()
    .describe(
      "Under `fusion`: who writes the answer from the panel's. Defaults to the first target.",
    ),
  minPanel: z.int().positive().optional()
    .describe("Under `fusion`: how many answers the judge waits for, 2 by default."),
  stragglerGraceMs: z.int().nonnegative().optional()
    .describe("Under `fusion`: how much longer the rest then get, 8000 by default."),
});
export type Combo = z.output<typeof Combo>;

const RoutingSettings = z.strictObject({
  maxAttempts: positive(8, "Provider calls for one request, hedges and retries included."),
  retries: z.int().nonnegative().default(1)
    .describe("How often a target that broke is called again, once no other is left."),
  maxRefusals: positive(3, "Providers that must refuse a request before it is the caller's fault."),
  maxWaitMs: z.int().nonnegative().default(5_000)
    .describe("How long one request may wait in all while every target is cooling down."),
  exploration: z.number().min(0).max(1).default(0.05)
    .describe("The share of `auto` requests sent to a runner-up, to keep its figures fresh."),
  failOverOnContentFilter: z.boolean().default(false)
    .describe("Whether a prompt that one provider's content filter refused goes to the next."),
  breaker: z.strictObject({
    failures: positive(8, "Failures in a row that open it."),
    openMs: positive(30_000, "How long it stays open before one probe is let through."),
  }).prefault({}).describe("Stops calls to a provider, or to one model, that keeps breaking."),
  cooldown: z.strictObject({
    baseMs: positive(3_000, "The first pause when the provider names none. It then doubles."),
    maxMs: positive(300_000, "The longest pause that doubling leads to."),
    maxHintMs: positive(86_400_000, "The longest pause that a provider may ask for."),
  }).prefault({}).describe("Rests a key and model after a rate limit."),
  lockout: z.strictObject({
    modelMs: positive(120_000, "The first lockout of a model that a key cannot use."),
    keyMs: positive(600_000, "The first lockout of a key that is refused or out of credit."),
    maxMs: positive(1_800_000, "The longest lockout that doubling leads to."),
  }).prefault({}).describe("Sets aside a key, or one of its models, that cannot work."),
  decisions: z.strictObject({
    keepHours: z.number().positive().default(168).describe("How long a decision is kept."),
    maxCount: z.int().nonnegative().default(1_000)
      .describe("How many decisions are kept for each caller. 0 switches the log off."),
  }).prefault({}).describe("The log of why each model was chosen."),
});
export type RoutingSettings = z.output<typeof RoutingSettings>;

export const routingSections = {
  combos: z.record(z.string().trim().min(1), Combo).default({})
    .describe("Named groups of targets, which a caller asks for as `combo` or `model`."),
  routing: RoutingSettings.prefault({}).describe("How the router rides out failures."),
};
