import type { StrategyName } from "../../../schemas/config/routing.ts";
import { SECOND } from "../../core/mod.ts";
import type { Target } from "../health/mod.ts";
import { auto } from "./auto.ts";
import { type Field, headroomOf, type Scorer } from "./field.ts";
import { hashText } from "./hash.ts";

export interface Strategy {
  /** Why the target with the best score comes first. */
  because: string;
  scorer(field: Field): Scorer;
  /** Whether a provider's keys are used in order, rather than in turn. */
  keysInOrder?: boolean;
}

const inOrder: Scorer = (_member, index) => 0 - index;

/** The largest of `random ** (1 / weight)` is a fair draw by weight (Efraimidis and Spirakis). */
function weighted({ random }: Field): Scorer {
  return ({ weight }) => weight === 0 ? -1 : random() ** (1 / weight);
}

function powerOfTwoChoices({ members, random, now }: Field): Scorer {
  const first = Math.floor(random() * members.length);
  const second = (first + 1 + Math.floor(random() * (members.length - 1))) % members.length;
  return ({ target: { record } }, index) => {
    const idleness = 1 / (1 + record.inFlight + record.failureRate(now));
    if (index === first) return 1 + idleness + Number.EPSILON * 2;
    return index === second ? 1 + idleness : idleness;
  };
}

/** A target not yet called goes first, since only a call tells when its quota resets. */
function secondsToReset({ lanes, record }: Target, now: number): number {
  const soonest = Math.min(
    ...lanes.filter((lane) => lane.readyAt(now) <= now)
      .map((lane) => lane.resetAt(now) ?? Infinity),
  );
  return soonest === Infinity && record.calls === 0 ? 0 : (soonest - now) / SECOND;
}

/** Rendezvous hashing, so that every node sends a conversation to the same target. */
function byConversation({ pool, conversation }: Field): Scorer {
  const key = conversation();
  const home = pool.homeOf(key);
  return (member) => member === home ? 1 : hashText(member.target.name, key) / 2 ** 32;
}

export const STRATEGIES: Readonly<Record<StrategyName, Strategy>> = {
  "priority": { because: "the first available in order", scorer: () => inOrder },
  "fill-first": {
    because: "the first in order with quota left",
    scorer: () => inOrder,
    keysInOrder: true,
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
    scorer: ({ costOf }) => ({ target }) => 0 - costOf(target),
  },
  "headroom": {
    because: "the most quota left",
    scorer: ({ now }) => ({ target }) => headroomOf(target, now),
  },
  "reset-aware": {
    because: "its unused quota is lost soonest",
    scorer: ({ now }) => ({ target }) => 0 - secondsToReset(target, now),
  },
  "lkgp": {
    because: "the last known to work, else the first in order",
    scorer: ({ pool }) => (member, index) => member === pool.lastGood ? 1 : 0 - index,
  },
  "context-optimized": {
    because: "the smallest context window that holds the conversation",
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
