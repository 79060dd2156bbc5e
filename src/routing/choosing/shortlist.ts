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
  const scores = new Float64Array(members.length);
  members.forEach((member, index) => void (scores[index] = scorer(member, index)));
  const leaders = best(members, scores.slice());
  if (leaders.length === members.length) return leaders.filter(({ member }) => check(member));
  if (leaders.every(({ member }) => check(member))) return leaders;
  members.forEach((member, index) => {
    if (!check(member)) scores[index] = NaN;
  });
  return best(members, scores);
}

/** A few passes beat a sort. A score of NaN is out of the running, and `scores` is used up. */
function best(members: readonly Member[], scores: Float64Array): Ranked[] {
  const ranked: Ranked[] = [];
  while (ranked.length < LENGTH) {
    let index = -1;
    let score = -Infinity;
    for (let at = scores.length - 1; at >= 0; at--) {
      const other = scores[at] ?? NaN;
      if (other >= score) {
        index = at;
        score = other;
      }
    }
    const member = members[index];
    if (member === undefined) break;
    ranked.push({ member, index, score });
    scores[index] = NaN;
  }
  return ranked;
}
