import { type Clock, SECOND } from "../core/mod.ts";
import type { AnswerEvent } from "../providers/mod.ts";
import type { Terms } from "./quote.ts";
import { estimateOutput, MARGIN } from "./token_bound.ts";

/** What a provider may write between our last read and its seeing the socket close. */
export const LEAD_TOKENS = 256;
/** More is reserved when less than this is left, and then up to twice this. */
export const STEP_TOKENS = 512;
/** How long output may run past its reservation while the store has not answered. */
const GRACE_MS = SECOND;
const MOST_TOKENS_PER_CHAR = 3;

/** Reserves up to so many more tokens, and tells how many it got. It never rejects. */
export type TopUp = (tokens: number) => Promise<number>;

/** Follows a streamed call, and keeps its reservation ahead of what it has written. */
export class Meter {
  readonly #clock: Clock;
  readonly #mostTokens: number;
  readonly #topUp: TopUp;
  #reservedTokens: number;
  #countedTokens = 0;
  /** Text is counted only once it could matter. */
  #uncounted = "";
  #firstTextAt: number | undefined;
  #lastTextAt = 0;
  /** The most that came while the store was asked. A fast stream needs a long lead. */
  #burstTokens = 0;
  #askedAt: number | undefined;
  #closed = false;

  constructor(clock: Clock, terms: Terms, topUp: TopUp) {
    this.#clock = clock;
    this.#mostTokens = terms.mostTokens;
    this.#reservedTokens = terms.reservedTokens;
    this.#topUp = topUp;
  }

  /** How long text was flowing. */
  get speakingMs(): number {
    return this.#lastTextAt - (this.#firstTextAt ?? 0);
  }

  /** What is reserved, or what was written if that is more. */
  get tokens(): number {
    return Math.min(
      Math.max(this.#reservedTokens, Math.ceil(this.#countedTokens / MARGIN)),
      this.#mostTokens,
    );
  }

  readonly hear = (events: readonly AnswerEvent[], stop: () => void): void => {
    const growing = this.#reservedTokens < this.#mostTokens;
    for (const event of events) {
      if (event.type === "text") {
        this.#lastTextAt = this.#clock.now();
        this.#firstTextAt ??= this.#lastTextAt;
      }
      if (growing && "text" in event) this.#uncounted += event.text;
    }
    if (growing) this.#keepAhead(stop);
  };

  close(): void {
    this.#closed = true;
  }

  #keepAhead(stop: () => void): void {
    if (this.#closed || this.#reservedTokens >= this.#mostTokens) return;
    if (this.#left - this.#uncounted.length * MOST_TOKENS_PER_CHAR >= this.#step) return;
    this.#countedTokens += estimateOutput([this.#uncounted]);
    this.#uncounted = "";
    if (this.#left >= this.#step) return;
    if (this.#askedAt === undefined) this.#ask(stop);
    else if (this.#left < 0 && this.#clock.now() - this.#askedAt > GRACE_MS) stop();
  }

  get #step(): number {
    return Math.max(STEP_TOKENS, 2 * this.#burstTokens);
  }

  get #left(): number {
    return this.#reservedTokens - this.#countedTokens;
  }

  async #ask(stop: () => void): Promise<void> {
    this.#askedAt = this.#clock.now();
    const countedBefore = this.#countedTokens;
    const wanted = Math.ceil(2 * this.#step - this.#left);
    const granted = await this.#topUp(Math.min(wanted, this.#mostTokens - this.#reservedTokens));
    this.#askedAt = undefined;
    this.#reservedTokens += granted;
    this.#burstTokens = Math.max(this.#burstTokens, this.#countedTokens - countedBefore);
    if (granted > 0) this.#keepAhead(stop);
    else if (!this.#closed && this.#left < LEAD_TOKENS + this.#burstTokens) stop();
  }
}
