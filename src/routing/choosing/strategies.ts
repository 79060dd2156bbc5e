import type { OrderingStrategy } from "../../../schemas/config/routing.ts";
import { HOUR, SECOND } from "../../core/mod.ts";
import type { Target } from "../health/mod.ts";
import { auto } from "./auto.ts";
import { measureHeadroom, type Scorer, type ScoringContext } from "./scoring.ts";
import { rendezvous } from "./hash.ts";

export interface Strategy {
  /** Why the target with the best score comes first. */
  because: string;
  scorer(context: ScoringContext): Scorer;
  /** Whether a provider's keys are used in order, rather than in turn. */
  keysInOrder?: boolean;
  /** Whether its order holds for every turn. Under the others a conversation stays where it is. */
  strict?: boolean;
}

const TIED_RESET_SECONDS = 60;
const SHORTEST_EXPIRY_HOURS = 0.25;

const inOrder: Scorer = (_member, index) => 0 - index;

/** The largest of these is a fair draw by weight (Efraimidis and Spirakis). */
function draw(random: () => number, weight: number): number {
  return weight === 0 ? -1 : random() ** (1 / weight);
}

function weighted({ random }: ScoringContext): Scorer {
  return ({ weight }) => draw(random, weight);
}

function powerOfTwoChoices({ members, random, now, owner }: ScoringContext): Scorer {
  const first = Math.floor(random() * members.length);
  const second = (first + 1 + Math.floor(random() * (members.length - 1))) % members.length;
  return ({ target: { record } }, index) => {
    const idleness = 1 / (1 + record.inFlight + record.failureRate(now, owner));
    if (index === first) return 1 + idleness + Number.EPSILON * 2;
    return index === second ? 1 + idleness : idleness;
  };
}

/** A target not yet called goes first, since only a call tells when its quota resets. */
function secondsToReset({ modelKeys, record }: Target, now: number): number {
  const soonest = Math.min(
    ...modelKeys.filter((modelKey) => modelKey.readyAt(now) <= now)
      .map((modelKey) => modelKey.resetAt(now) ?? Infinity),
  );
  return soonest === Infinity && record.calls === 0 ? 0 : (soonest - now) / SECOND;
}

/** Soonest first and unknown last. Resets within a minute of the soonest take turns. */
function resetWindow({ members, now }: ScoringContext): Scorer {
  const waits = members.map(({ target }) => secondsToReset(target, now));
  const soonest = Math.min(...waits);
  return ({ lastPick }, index) => {
    const wait = waits[index] ?? Infinity;
    return wait === soonest || wait - soonest <= TIED_RESET_SECONDS ? 1 / (1 + lastPick) : -wait;
  };
}

/** The share of quota that would be lost, for each hour until it is. */
function expiryFirst({ now }: ScoringContext): Scorer {
  return ({ target }) =>
    measureHeadroom(target, now) /
    Math.max(secondsToReset(target, now) * SECOND / HOUR, SHORTEST_EXPIRY_HOURS);
}

function quotaWeighted({ random, now }: ScoringContext): Scorer {
  return ({ target }) => draw(random, measureHeadroom(target, now) / (1 + target.record.inFlight));
}

/** Those that have not led in this round come first, in random order. */
function strictRandom({ members, pool, random }: ScoringContext): Scorer {
  if (members.every(({ lastPick }) => lastPick > pool.roundStart)) pool.startRound();
  return ({ lastPick }) => random() + (lastPick > pool.roundStart ? 0 : 1);
}

function byConversation({ home, conversationKey }: ScoringContext): Scorer {
  return ({ target }) => target === home ? 1 : rendezvous(target.name, conversationKey);
}

export const STRATEGIES: Readonly<Record<OrderingStrategy, Strategy>> = {
  "priority": { because: "the first available in order", scorer: () => inOrder, strict: true },
  "fill-first": {
    because: "the first in order with quota left",
    scorer: () => inOrder,
    keysInOrder: true,
    strict: true,
  },
  "weighted": { because: "drawn by weight", scorer: weighted },
  "round-robin": { because: "next in turn", scorer: () => ({ lastPick }) => 0 - lastPick },
  "random": { because: "drawn at random", scorer: ({ random }) => random },
  "p2c": { because: "the less busy of two drawn at random", scorer: powerOfTwoChoices },
  "least-used": {
    because: "the fewest calls so far",
    scorer: () => ({ target }) => 0 - target.record.calls,
  },
  "cost-optimized": {
    because: "the lowest estimated cost",
    scorer: ({ estimateUsd }) => ({ target }) => 0 - estimateUsd(target),
    strict: true,
  },
  "headroom": {
    because: "the most quota left",
    scorer: ({ now }) => ({ target }) => measureHeadroom(target, now),
  },
  "reset-aware": {
    because: "its unused quota is lost soonest",
    scorer: ({ now }) => ({ target }) => 0 - secondsToReset(target, now),
  },
  "strict-random": { because: "dealt from a shuffled deck", scorer: strictRandom },
  "reset-window": { because: "its quota resets soonest", scorer: resetWindow },
  "expiry-first": { because: "the most quota to lose for each hour left", scorer: expiryFirst },
  "quota-weighted": { because: "drawn by quota left and calls in flight", scorer: quotaWeighted },
  "lkgp": {
    because: "the last known to work, else the first in order",
    scorer: ({ pool }) => ({ target }, index) => target === pool.lastGood ? 1 : 0 - index,
  },
  "context-optimized": {
    because: "the smallest context window that holds the conversation",
    strict: true,
    scorer: ({ conversationTokens }) => ({ target: { model: { contextWindow } } }) => {
      if (contextWindow === null) return 0;
      const filled = conversationTokens / contextWindow;
      return filled <= 1 ? filled : -filled;
    },
  },
  "cache-optimized": {
    because: "where this conversation's prompt cache is",
    scorer: byConversation,
    keysInOrder: true,
  },
  "auto": { because: "the best score for health, quota, cost, latency and fit", scorer: auto },
};
