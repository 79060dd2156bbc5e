import type { Decision } from "../../../schemas/routes/routing.ts";
import type { Ranking } from "./ranking.ts";

/**
 * The best few targets at a request's first pick, for the decision log. Thousands wait there to be
 * stored. As objects they were most of what the collector had to copy, so they are kept as numbers.
 */
export class Shortlist {
  readonly #targets: string[] = [];
  /** For each target, its score and then any factors of that score. */
  readonly #figures: number[] = [];

  get isEmpty(): boolean {
    return this.#targets.length === 0;
  }

  fill({ shortlist, scorer }: Ranking): void {
    for (const { candidate, index, score } of shortlist) {
      this.#targets.push(candidate.target.name);
      this.#figures.push(score);
      if (!scorer.factors) continue;
      const { health, quota, cost, latency, fit } = scorer.factors(candidate, index);
      this.#figures.push(health, quota, cost, latency, fit);
    }
  }

  /** Takes on another's contents, in the arrays that it has. */
  copy(other: Shortlist): void {
    other.#targets.forEach((target, at) => this.#targets[at] = target);
    other.#figures.forEach((figure, at) => this.#figures[at] = figure);
    this.#targets.length = other.#targets.length;
    this.#figures.length = other.#figures.length;
  }

  list(): Decision["candidates"] {
    const each = this.#figures.length / this.#targets.length;
    return this.#targets.map((target, place) => {
      const [score = NaN, health = 0, quota = 0, cost = 0, latency = 0, fit = 0] = this.#figures
        .slice(place * each, (place + 1) * each);
      const factors = each > 1 ? { health, quota, cost, latency, fit } : undefined;
      return { target, score: Number.isFinite(score) ? score : null, factors };
    });
  }
}
