import { ModelUse } from "../../../schemas/config/providers.ts";
import type { AUTO_VARIANTS } from "../../../schemas/config/routing.ts";

/** Each runs from 0 to 1, and more is better. */
export type Factors = Record<"health" | "quota" | "cost" | "latency" | "fit", number>;

/** What one `auto` variant cares about. */
export interface Profile {
  /** They add up to 1. */
  weights: Factors;
  /** A model takes part when it has one of these uses. */
  admits: readonly ModelUse[];
  prefers: ModelUse;
  freeOnly?: boolean;
  /** Prices are known without trying, so a variant that goes by price has nothing to learn. */
  neverExplores?: boolean;
}

const EVERY_USE = ModelUse.options;

export const BALANCED: Profile = {
  weights: { health: 0.35, quota: 0.1, cost: 0.2, latency: 0.15, fit: 0.2 },
  admits: ["general"],
  prefers: "general",
};

export const PROFILES: Readonly<Record<(typeof AUTO_VARIANTS)[number], Profile>> = {
  "auto": BALANCED,
  "auto/coding": {
    weights: { health: 0.3, quota: 0.05, cost: 0.1, latency: 0.05, fit: 0.5 },
    admits: ["coding", "general"],
    prefers: "coding",
  },
  "auto/fast": {
    weights: { health: 0.25, quota: 0.02, cost: 0.03, latency: 0.6, fit: 0.1 },
    admits: ["fast", "general"],
    prefers: "fast",
  },
  "auto/cheap": {
    weights: { health: 0.15, quota: 0.01, cost: 0.82, latency: 0.01, fit: 0.01 },
    admits: EVERY_USE,
    prefers: "general",
    neverExplores: true,
  },
  "auto/smart": {
    weights: { health: 0.3, quota: 0.05, cost: 0.02, latency: 0.03, fit: 0.6 },
    admits: ["smart", "general"],
    prefers: "smart",
  },
  "auto/offline": {
    weights: { health: 0.2, quota: 0.7, cost: 0.04, latency: 0.02, fit: 0.04 },
    admits: ["general"],
    prefers: "general",
  },
  "auto/free": { ...BALANCED, admits: EVERY_USE, freeOnly: true },
};

const ROLE_USES = new Map<string, ModelUse>([
  ["coding", "coding"],
  ["review", "coding"],
  ["debugging", "coding"],
  ["planning", "smart"],
  ["analysis", "smart"],
  ["reasoning", "smart"],
  ["fast", "fast"],
]);

/** The use that a caller's `role` hints at. */
export function useForRole(role: string | undefined): ModelUse | undefined {
  return role === undefined ? undefined : ROLE_USES.get(role.toLowerCase());
}
