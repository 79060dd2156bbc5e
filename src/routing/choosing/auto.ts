import type { Model, ModelUse } from "../../providers/mod.ts";
import type { Target } from "../health/mod.ts";
import { type Field, headroomOf, type Scorer } from "./field.ts";
import type { Member } from "./pool.ts";
import type { Factors } from "./profiles.ts";

/** Differences in latency that are small beside this are noise. */
const LATENCY_NOISE_MS = 20;
/** The fastest measured target scores a little under one not yet tried, which so gets its turn. */
const MEASURED_LATENCY = 0.8;
/** Beside a free target, the cheapest priced one scores this. */
const PRICED_BESIDE_FREE = 0.5;
/** Exploration may cost this many times what the best choice would. */
const EXPLORATION_PREMIUM = 3;

/** A weighted sum of health, quota left, cost, latency and task fit. */
export function auto({ members, pool, now, use, costOf }: Field): Scorer {
  const { weights, prefers } = pool.profile;
  const wanted = prefers === "general" ? use ?? prefers : prefers;
  const lowest = { cost: Infinity, latencyMs: Infinity };
  const costs = members.map(({ target }) => {
    const cost = costOf(target);
    if (cost > 0) lowest.cost = Math.min(lowest.cost, cost);
    lowest.latencyMs = Math.min(lowest.latencyMs, target.record.latencyMs ?? Infinity);
    return cost;
  });
  if (costs.includes(0)) lowest.cost *= PRICED_BESIDE_FREE;

  const factors = ({ target }: Member, index: number): Factors => ({
    health: healthOf(target, now),
    quota: headroomOf(target, now),
    cost: costFactor(costs[index] ?? Infinity, lowest.cost),
    latency: latencyFactor(target.record.latencyMs, lowest.latencyMs),
    fit: fitOf(target.model, wanted),
  });
  const score: Scorer = (member, index) => {
    const { health, quota, cost, latency, fit } = factors(member, index);
    return weights.health * health + weights.quota * quota + weights.cost * cost +
      weights.latency * latency + weights.fit * fit;
  };
  score.factors = factors;
  return score;
}

/** Whether a request meant for `best` may go to `other` instead, only to learn how it does. */
export function worthExploring(other: Target, best: Target, { costOf, pool, use }: Field): boolean {
  const wanted = use ?? pool.profile.prefers;
  return costOf(other) <= costOf(best) * EXPLORATION_PREMIUM &&
    fitOf(other.model, wanted) >= fitOf(best.model, wanted);
}

/** The failures of a provider's other models count half. */
function healthOf({ record, host }: Target, now: number): number {
  return 1 - Math.max(record.failureRate(now), host.record.failureRate(now) / 2);
}

function costFactor(cost: number, cheapest: number): number {
  if (cost === 0) return 1;
  return cost === Infinity ? 0 : cheapest / cost;
}

function latencyFactor(latencyMs: number | null, fastestMs: number): number {
  if (latencyMs === null) return 1;
  return MEASURED_LATENCY * (fastestMs + LATENCY_NOISE_MS) / (latencyMs + LATENCY_NOISE_MS);
}

function fitOf(model: Model, wanted: ModelUse): number {
  if (model.uses.includes(wanted)) return 1;
  return model.reasoning && (wanted === "smart" || wanted === "coding") ? 0.75 : 0.5;
}
