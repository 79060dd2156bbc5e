import { type Clock, SECOND, type StopTimer } from "../core/mod.ts";
import type { AnswerEvent } from "../providers/mod.ts";
import { estimateOutput } from "./token_bound.ts";

/** Text is counted in pieces of this size, since a count of each event would cost more. */
const PIECE_CHARS = 1_024;
const CHECK_MS = 10 * SECOND;
/** The pace at which a model is taken to keep up output that does not show. */
const UNSEEN_PER_SECOND = 200;

/** Keeps what a crash would charge for a call ahead of what the call has written. */
export interface Checkpoints {
  /** The output that is on record at the start, and that each checkpoint adds to what is written. */
  leadTokens: number;
  hidesOutput: boolean;
  store(outputTokens: number): void;
}

/** Follows the output of a call, for the estimate that is needed if it never ends well. */
export class Meter {
  readonly #clock: Clock;
  readonly #checkpoints: Checkpoints | undefined;
  #firstTextAt: number | undefined;
  #lastTextAt = 0;
  #uncounted = "";
  #tokensSinceCheckpoint = 0;
  #tokensAtCheckpoint = 0;
  #stopTimer: StopTimer | undefined;

  constructor(clock: Clock, checkpoints?: Checkpoints) {
    this.#clock = clock;
    this.#checkpoints = checkpoints;
    if (checkpoints?.hidesOutput) this.#countTime();
  }

  /** How long text was flowing. */
  get speakingMs(): number {
    return this.#lastTextAt - (this.#firstTextAt ?? 0);
  }

  hear(events: readonly AnswerEvent[]): void {
    for (const event of events) {
      if (event.type === "text") {
        this.#lastTextAt = this.#clock.now();
        this.#firstTextAt ??= this.#lastTextAt;
      }
      if (!this.#checkpoints) continue;
      if (event.type === "tool-call") this.#uncounted += event.call.arguments;
      else if ("text" in event) this.#uncounted += event.text;
    }
    if (this.#uncounted.length < PIECE_CHARS) return;
    this.#count(estimateOutput([this.#uncounted]));
    this.#uncounted = "";
  }

  close(): void {
    this.#stopTimer?.();
  }

  #countTime(): void {
    this.#stopTimer = this.#clock.after(CHECK_MS, () => {
      this.#count(CHECK_MS / SECOND * UNSEEN_PER_SECOND);
      this.#countTime();
    });
  }

  #count(tokens: number): void {
    if (!this.#checkpoints) return;
    const { leadTokens, store } = this.#checkpoints;
    this.#tokensSinceCheckpoint += tokens;
    if (this.#tokensSinceCheckpoint < leadTokens / 2) return;
    this.#tokensAtCheckpoint += Math.ceil(this.#tokensSinceCheckpoint);
    this.#tokensSinceCheckpoint = 0;
    store(this.#tokensAtCheckpoint + leadTokens);
  }
}
