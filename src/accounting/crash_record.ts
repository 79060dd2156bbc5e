import { SECOND } from "../core/mod.ts";

/** The most that a stream writes between two checks. */
const STEP_TOKENS = 1_024;
/** The store always gets this long, since text may come in a burst that no lead covers. */
const GRACE_MS = 2 * SECOND;

export interface CrashRecordOptions {
  /** What the call was opened with. */
  storedTokens: number;
  /** The whole reservation, which needs no raising. */
  mostTokens: number;
  tokensPerSecond: number;
  /** Tells whether the figure was stored. */
  store(tokens: number): Promise<boolean>;
}

/**
 * The output that is charged for a stream if its node is found dead. The rest of the reservation
 * is then given to other calls, and the node may only be cut off, so the stream must stay within it.
 */
export class CrashRecord {
  /** The most that the stream had written at the last check. */
  writtenTokens = 0;
  readonly #overrun = new AbortController();
  readonly #options: CrashRecordOptions;
  #storedTokens: number;
  #askedTokens = 0;
  /** Since when a higher figure has been wanted. */
  #behindSince: number | undefined;

  constructor(options: CrashRecordOptions) {
    this.#options = options;
    this.#storedTokens = options.storedTokens;
  }

  /** Aborts when the stream is about to pass the stored figure. */
  get overrun(): AbortSignal {
    return this.#overrun.signal;
  }

  keepAhead(writtenTokens: number, now: number): void {
    const { mostTokens, tokensPerSecond } = this.#options;
    this.writtenTokens = writtenTokens;
    const leastLead = GRACE_MS / SECOND * tokensPerSecond + STEP_TOKENS;
    // The lead grows with the output, so that a long call needs few writes and outlasts a hiccup.
    const lead = Math.max(leastLead, Math.ceil(writtenTokens / 5));
    const needed = Math.min(writtenTokens + lead, mostTokens);
    if (needed <= this.#storedTokens) return;
    if (needed > this.#askedTokens) void this.#raise(writtenTokens + Math.ceil(1.5 * lead));
    this.#behindSince ??= now;
    const isLate = now - this.#behindSince >= GRACE_MS;
    if (isLate && writtenTokens + STEP_TOKENS > this.#storedTokens) this.#overrun.abort();
  }

  async #raise(tokens: number): Promise<void> {
    this.#askedTokens = tokens;
    if (await this.#options.store(tokens)) {
      this.#storedTokens = tokens;
      this.#behindSince = undefined;
    } else this.#askedTokens = 0;
  }
}
