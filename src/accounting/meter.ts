import { type Clock, SECOND, type StopTimer } from "../core/mod.ts";
import type { AnswerEvent } from "../providers/mod.ts";
import type { CrashRecord } from "./crash_record.ts";
import { showsAllOutput } from "./quote.ts";
import { boundTokens } from "./token_bound.ts";
import type { AttemptPlan } from "./types.ts";

/** Text is counted in pieces of this size, since a count of each event would cost more. */
const PIECE_CHARS = 1_024;
/** In a longer gap between two pieces of text, the model may have written something else. */
const PAUSE_MS = SECOND;
const TOKENS_PER_SECOND = 1_000;
/** A model that costs more, in USD a million tokens, is a large one and far slower. */
const LARGE_MODEL_PRICE = 20;
const LARGE_MODEL_TOKENS_PER_SECOND = 250;

/** The most that a model is taken to write in `ms`. */
export function boundByTime({ model }: AttemptPlan, ms: number): number {
  const large = (model.price?.output ?? 0) > LARGE_MODEL_PRICE;
  return Math.ceil(ms / SECOND * (large ? LARGE_MODEL_TOKENS_PER_SECOND : TOKENS_PER_SECOND));
}

/** Follows a stream, and keeps its crash record ahead of what the model can have written. */
export class Meter {
  readonly #clock: Clock;
  readonly #plan: AttemptPlan;
  readonly #record: CrashRecord | undefined;
  readonly #startedAt: number;
  #lastTextAt = -Infinity;
  #speakingMs = 0;
  #uncounted = "";
  #heardTokens = 0;
  #stopTimer: StopTimer | undefined;

  constructor(clock: Clock, plan: AttemptPlan, record?: CrashRecord) {
    this.#clock = clock;
    this.#plan = plan;
    this.#record = record;
    this.#startedAt = clock.now();
    if (record && !showsAllOutput(plan)) this.#checkEverySecond();
  }

  /** How long the call has run with no text flowing. */
  get silentMs(): number {
    return Math.max(0, this.#clock.now() - this.#startedAt - this.#speakingMs);
  }

  hear(events: readonly AnswerEvent[]): void {
    if (events.some(({ type }) => type === "text")) {
      const now = this.#clock.now();
      if (now - this.#lastTextAt < PAUSE_MS) this.#speakingMs += now - this.#lastTextAt;
      this.#lastTextAt = now;
    }
    if (!this.#record) return;
    for (const event of events) {
      if (event.type === "tool-call") this.#uncounted += event.call.arguments;
      else if ("text" in event) this.#uncounted += event.text;
    }
    if (this.#uncounted.length < PIECE_CHARS) return;
    this.#heardTokens += boundTokens(this.#uncounted);
    this.#uncounted = "";
    this.#check();
  }

  close(): void {
    this.#stopTimer?.();
  }

  #checkEverySecond(): void {
    this.#stopTimer = this.#clock.after(SECOND, () => {
      this.#checkEverySecond();
      this.#check();
    });
  }

  #check(): void {
    const unseen = showsAllOutput(this.#plan) ? 0 : boundByTime(this.#plan, this.silentMs);
    this.#record?.keepAhead(this.#heardTokens + unseen, this.#clock.now());
  }
}
