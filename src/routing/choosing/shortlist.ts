import type { Scorer } from "./field.ts";
import type { Member } from "./pool.ts";

const LENGTH = 5;

export interface Ranked {
  member: Member;
  index: number;
  score: number;
}

/**
 * The best few members that pass `check`, best first. The check is dear, so it is put to every
 * member only when one of the leaders fails it.
 */
export function shortlist(
  members: readonly Member[],
  scorer: Scorer,
  check: (member: Member) => boolean,
): Ranked[] {
  const scored = members.map((member, index) => ({ member, index, score: scorer(member, index) }));
  const passes = ({ member }: Ranked): boolean => check(member);
  const leaders = best(scored);
  if (leaders.length === scored.length) return leaders.filter(passes);
  return leaders.every(passes) ? leaders : best(scored.filter(passes));
}

/** One pass, which beats a sort. Of two with the same score, the earlier stays ahead. */
function best(scored: readonly Ranked[]): Ranked[] {
  const leaders: Ranked[] = [];
  for (const entry of scored) {
    let place = leaders.length;
    for (; place > 0; place--) {
      const ahead = leaders[place - 1];
      if (ahead === undefined || ahead.score >= entry.score) break;
      if (place < LENGTH) leaders[place] = ahead;
    }
    if (place < LENGTH) leaders[place] = entry;
  }
  return leaders;
}
