import type { Model, ModelUse } from "../../providers/mod.ts";
import type { Target } from "../health/mod.ts";
import { measureHeadroom, type Scorer, type ScoringContext } from "./scoring.ts";
import { rendezvous } from "./hash.ts";
import type { Candidate } from "./pool.ts";
import type { Factors } from "./profiles.ts";

/** Differences in latency that are small beside this are noise. */
const LATENCY_NOISE_MS = 20;
/** The fastest measured target scores a little under one not yet tried, which so gets its turn. */
const MEASURED_LATENCY = 0.8;
/** Beside a free target, the cheapest priced one scores this. */
const PRICED_BESIDE_FREE = 0.5;
/** Exploration may cost this many times what the best choice would. */
const EXPLORATION_PREMIUM = 3;
const TIE_BREAK = 0.002;

/** A weighted sum of health, quota left, cost, latency and task fit. */
export function auto({ members, pool, now, owner, use, estimateUsd }: ScoringContext): Scorer {
  const { weights, prefers } = pool.profile;
  const wanted = prefers === "general" ? use ?? prefers : prefers;
  const lowest = { cost: Infinity, latencyMs: Infinity };
  const costs = members.map(({ target }) => {
    const cost = estimateUsd(target);
    if (cost > 0) lowest.cost = Math.min(lowest.cost, cost);
    lowest.latencyMs = Math.min(lowest.latencyMs, target.record.latencyMs ?? Infinity);
    return cost;
  });
  if (costs.includes(0)) lowest.cost *= PRICED_BESIDE_FREE;

  const factors = ({ target }: Candidate, index: number): Factors => ({
    health: healthFactor(target, now, owner),
    quota: measureHeadroom(target, now),
    cost: costFactor(costs[index] ?? Infinity, lowest.cost),
    latency: latencyFactor(target.record.latencyMs, lowest.latencyMs),
    fit: fitFactor(target.model, wanted),
  });
  const score: Scorer = (member, index) => {
    const { health, quota, cost, latency, fit } = factors(member, index);
    return weights.health * health + weights.quota * quota + weights.cost * cost +
      weights.latency * latency + weights.fit * fit;
  };
  score.factors = factors;
  return score;
}

/**
 * The part of a score that is the same on every node, with ties broken by the conversation. Among
 * targets that score about as well, it picks the one that other nodes would pick too.
 */
export function stableScore(
  { cost, fit }: Factors,
  target: Target,
  context: ScoringContext,
): number {
  const { weights } = context.pool.profile;
  return weights.cost * cost + weights.fit * fit +
    TIE_BREAK * rendezvous(target.name, context.conversationKey);
}

/** Whether a request meant for `best` may go to `other` instead, only to learn how it does. */
export function worthExploring(
  other: Target,
  best: Target,
  { estimateUsd, pool, use }: ScoringContext,
): boolean {
  const wanted = use ?? pool.profile.prefers;
  return estimateUsd(other) <= estimateUsd(best) * EXPLORATION_PREMIUM &&
    fitFactor(other.model, wanted) >= fitFactor(best.model, wanted);
}

/** The failures of a provider's other models count half. */
function healthFactor({ record, host }: Target, now: number, owner: string): number {
  return 1 - Math.max(record.failureRate(now, owner), host.record.failureRate(now, owner) / 2);
}

function costFactor(cost: number, cheapest: number): number {
  if (cost === 0) return 1;
  return cost === Infinity ? 0 : cheapest / cost;
}

function latencyFactor(latencyMs: number | null, fastestMs: number): number {
  if (latencyMs === null) return 1;
  return MEASURED_LATENCY * (fastestMs + LATENCY_NOISE_MS) / (latencyMs + LATENCY_NOISE_MS);
}

function fitFactor(model: Model, wanted: ModelUse): number {
  if (model.uses.includes(wanted)) return 1;
  return model.reasoning && (wanted === "smart" || wanted === "coding") ? 0.75 : 0.5;
}
