import type { Target } from "../health/mod.ts";
import { stableScore } from "./auto.ts";
import type { Candidate, Entry, Pool } from "./pool.ts";
import type { Scorer, ScoringContext } from "./scoring.ts";
import { STRATEGIES } from "./strategies.ts";

const SHORTLIST_LENGTH = 5;
/** Scores this close differ by little more than what one node happens to have measured. */
const NEAR_BEST = 0.12;
/** A conversation leaves a target that fails more often than this. */
const SICK_FAILURE_RATE = 0.5;

export interface Ranked {
  candidate: Candidate;
  index: number;
  score: number;
}

export interface Ranking {
  /** The best few, by score. */
  shortlist: Ranked[];
  scorer: Scorer;
  context: ScoringContext;
  /** The one to call: the first of them, unless the conversation has a place of its own. */
  pick: Candidate;
  reason: string;
}

export interface RankingRules extends Omit<ScoringContext, "members" | "pool"> {
  isReady(target: Target): boolean;
  /** Dear to ask, so it is asked only of the leaders. */
  isAffordable(target: Target): boolean;
  /** How many of the request's settings it would leave out. Absent when the request has none. */
  countLeftOut?: ((target: Target) => number) | undefined;
  /** Whether another turn is likely, so that every node should make the same pick. */
  willContinue: boolean;
}

/** Orders the entries that can take a call by the pool's strategy. A nested pool goes by its own. */
export function rank(
  pool: Pool,
  entries: readonly Entry[],
  rules: RankingRules,
): Ranking | undefined {
  const members: Candidate[] = [];
  for (const entry of entries) {
    if ("target" in entry) {
      if (rules.isReady(entry.target)) members.push(entry);
      continue;
    }
    const pick = rank(entry.pool, entry.pool.entries, rules)?.pick;
    const { weight, lastPick } = entry;
    if (pick) members.push({ target: pick.target, weight, lastPick, nested: { entry, pick } });
  }
  const strategy = STRATEGIES[pool.strategy];
  const context = { ...rules, members, pool };
  const scorer = strategy.scorer(context);
  const everyone = members.map((candidate, index) => (
    { candidate, index, score: scorer(candidate, index) }
  ));
  const affordable = ({ candidate }: Ranked): boolean => rules.isAffordable(candidate.target);
  const scored = pool.strategy === "auto" && rules.countLeftOut
    ? keepMostFaithful(everyone, rules.countLeftOut, affordable)
    : everyone;
  const shortlist = takeBest(scored, SHORTLIST_LENGTH, affordable);
  const [best] = shortlist;
  if (!best) return undefined;
  const ranking = { shortlist, scorer, context, pick: best.candidate, reason: strategy.because };

  const { home, now, owner } = rules;
  if (home && !strategy.strict && home.record.failureRate(now, owner) < SICK_FAILURE_RATE) {
    const pick = members.find(({ target, weight }) => target === home && weight > 0);
    if (pick && rules.isAffordable(home)) {
      return { ...ranking, pick, reason: "where this conversation's prompt cache is" };
    }
  }
  const { factors } = scorer;
  if (!factors || !rules.willContinue) return ranking;
  const nearBest = scored.filter(({ score }) => score >= best.score - NEAR_BEST)
    .map(({ candidate, index }) => (
      { candidate, index, score: stableScore(factors(candidate, index), candidate.target, context) }
    ));
  const [stable] = takeBest(nearBest, 1, affordable);
  return { ...ranking, pick: stable?.candidate ?? best.candidate };
}

/** The best that pass, a tie going to the earlier. Sorting all is half the work in a large pool. */
function takeBest(
  scored: readonly Ranked[],
  count: number,
  passes: (ranked: Ranked) => boolean,
): Ranked[] {
  const left = [...scored];
  const taken: Ranked[] = [];
  while (taken.length < count && left.length > 0) {
    const best = left.reduce((best, other) => other.score > best.score ? other : best);
    if (!passes(best)) break;
    taken.push(...left.splice(left.indexOf(best), 1));
  }
  if (taken.length === count) return taken;
  // Many more may fail, and a search for each would take quadratic time.
  const rest = left.sort((a, b) => b.score - a.score || 0).values().drop(1).filter(passes);
  return [...taken, ...rest.take(count - taken.length)];
}

/** Those that leave out the fewest of the request's settings. The rest are their fallbacks. */
function keepMostFaithful(
  scored: Ranked[],
  countLeftOut: (target: Target) => number,
  affordable: (ranked: Ranked) => boolean,
): Ranked[] {
  const groups = Map.groupBy(scored, ({ candidate }) => countLeftOut(candidate.target));
  return [...groups].sort(([a], [b]) => a - b).map(([, group]) => group)
    .find((group) => takeBest(group, 1, affordable).length > 0) ?? [];
}
