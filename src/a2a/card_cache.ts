import type { Clock } from "../core/mod.ts";
import type { SkillCard } from "../skills/mod.ts";
import type { AgentCards } from "./card.ts";

export type CardVariant = "v1" | "merged" | "omniroute";

export interface RenderedCard {
  json: string;
  /** An HTTP date: when it was rendered, which is no earlier than its last change. */
  lastModified: string;
}

/** The base URL can come from the `Host` header, which anyone may vary. */
const MOST_RENDERINGS = 32;

/** Keeps each variant's JSON for as long as what it was made from stays the same. */
export class CardCache {
  readonly #cards: AgentCards;
  readonly #clock: Clock;
  readonly #rendered = new Map<string, RenderedCard>();
  #skills: readonly SkillCard[] = [];

  constructor(cards: AgentCards, clock: Clock) {
    this.#clock = clock;
    this.#cards = cards;
  }

  get(variant: CardVariant, baseUrl: string): RenderedCard {
    const skills = this.#cards.skills();
    const same = skills.length === this.#skills.length &&
      skills.every((skill, index) => skill === this.#skills[index]);
    if (!same || this.#rendered.size > MOST_RENDERINGS) {
      this.#rendered.clear();
      this.#skills = [...skills];
    }
    const key = `${variant} ${this.#cards.needsKey()} ${baseUrl}`;
    return this.#rendered.getOrInsertComputed(key, () => {
      const json = JSON.stringify(this.#cards[variant](baseUrl));
      return { json, lastModified: new Date(this.#clock.now()).toUTCString() };
    });
  }
}
