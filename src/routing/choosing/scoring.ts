import type { ModelUse } from "../../providers/mod.ts";
import type { Target } from "../health/mod.ts";
import type { Candidate, Pool } from "./pool.ts";
import type { Factors } from "./profiles.ts";

/** All that a strategy may look at. */
export interface ScoringContext {
  /** Those that suit the request and can take a call now, in the pool's order. */
  members: readonly Candidate[];
  pool: Pool;
  now: number;
  /** Who is asking. */
  owner: string;
  /** What the task is, when the caller hinted at it. */
  use: ModelUse | undefined;
  /** The size of the whole conversation, before any turn is left out. */
  conversationTokens: number;
  random(): number;
  /** The likely cost of the request in USD; `Infinity` when the price is unknown. */
  estimateUsd(target: Target): number;
  /** The same number for every turn of one conversation. */
  conversationKey: number;
  /** The target that holds the conversation's cache, if one is known to. */
  home: Target | undefined;
}

/** Scores the context's member at `index`. The highest goes first; a tie keeps the pool's order. */
export interface Scorer {
  (member: Candidate, index: number): number;
  /** What a score is made of, where it has parts. */
  factors?: (member: Candidate, index: number) => Factors;
}

/** An unknown quota ranks as half used. Before its first call, a target gets the doubt's benefit. */
export function measureHeadroom(target: Target, now: number): number {
  const unknown = target.record.calls === 0 ? 1 : 0.5;
  let most = 0;
  for (const modelKey of target.modelKeys) {
    const share = modelKey.shareLeft(now);
    most = Math.max(most, share === Infinity ? unknown : share);
  }
  return most;
}
