import type { FailureClass } from "../../providers/mod.ts";
import type { Host, ModelKey, Target } from "../health/mod.ts";
import type { Conversation, Excerpt } from "./conversation.ts";

export interface FailedCall {
  target: Target;
  modelKey: ModelKey;
  excerpt: Excerpt;
  failure: FailureClass;
  /** How many more calls the target may get after it breaks. */
  retries: number;
  /** Whether the same call must not be made again. */
  final: boolean;
  /** Whether its error told us how to ask in a way that may pass. */
  repaired: boolean;
}

/** What a failure rules out for the rest of the request: one key, or the model on every key. */
const SCOPE: Record<FailureClass, "modelKey" | "target" | "nothing"> = {
  "aborted": "nothing",
  "rate-limit": "modelKey",
  "daily-quota": "modelKey",
  "credit-gone": "modelKey",
  "bad-key": "modelKey",
  "model-unavailable": "modelKey",
  "unfit-request": "modelKey",
  "stale-socket": "target",
  "broken": "target",
  "context-overflow": "target",
  "content-filter": "target",
  "refused": "target",
  "invalid-answer": "target",
  "oversized-reply": "target",
};

const REFUSALS_AT_ONE_PROVIDER = 2;

interface Bar {
  on: Target | ModelKey;
  /** What lifts it: the end of another call, or every other target having had its chance. */
  until: "settled" | "next-round" | "shortened" | "never";
}

/** What one request has learned about which targets not to call again. */
export class Exclusions {
  readonly #calls: FailedCall[] = [];
  #bars: Bar[] = [];
  #overflow: FailedCall | undefined;

  /** The budget may be held by a call in flight, so this lasts only until one ends. */
  refused(target: Target): void {
    this.#bars.push({ on: target, until: "settled" });
  }

  forgetRefusals(): void {
    this.#lift("settled");
  }

  failed(call: FailedCall): void {
    this.forgetRefusals();
    const scope = SCOPE[call.failure];
    if (scope === "nothing") return;
    this.#calls.push(call);
    if (call.failure === "context-overflow" && !call.repaired) this.#overflow = call;
    this.#bars.push({ on: call[scope], until: this.#reprieve(call) });
  }

  wasCalled(target: Target): boolean {
    return this.#calls.length > 0 && this.#calls.some((call) => call.target === target);
  }

  /** After an overflow, that includes every target whose window is known to be no larger. */
  rulesOut(target: Target): boolean {
    if (this.#bars.length === 0) return false;
    const tooSmall = this.#overflow?.target.model.contextWindow ?? 0;
    return this.#isBarred(target) || (target.model.contextWindow ?? Infinity) <= tooSmall;
  }

  allowedKeys({ modelKeys }: Target): readonly ModelKey[] {
    return this.#bars.length === 0
      ? modelKeys
      : modelKeys.filter((modelKey) => !this.#isBarred(modelKey));
  }

  /** How many calls to this provider have failed. */
  failuresAt(host: Host): number {
    return this.#calls.filter(({ target }) => target.host === host).length;
  }

  /** Whether this provider has refused the request so often that others should be asked first. */
  keepsRefusing(host: Host): boolean {
    const refusals = this.#calls
      .filter(({ target, failure }) => target.host === host && failure === "refused");
    return refusals.length >= REFUSALS_AT_ONE_PROVIDER;
  }

  get isEmpty(): boolean {
    return this.#calls.length === 0;
  }

  /** Lifts the bars that a second round may overcome. Tells whether there were any. */
  startOver(conversation: Conversation): boolean {
    const before = this.#bars.length;
    this.#lift("next-round");
    if (this.#overflow && this.#overflow.excerpt.keptTurns > 0) {
      conversation.shortenFrom(this.#overflow.excerpt);
      this.#overflow = undefined;
      this.#lift("shortened");
    }
    return this.#bars.length < before;
  }

  #reprieve({ target, failure, retries, final, repaired }: FailedCall): Bar["until"] {
    if (repaired) return "next-round";
    if (failure === "context-overflow") return "shortened";
    if (final) return "never";
    if (["rate-limit", "daily-quota", "stale-socket"].includes(failure)) return "next-round";
    if (failure !== "broken") return "never";
    const breaks = this.#calls.filter((call) => call.target === target && call.failure === failure);
    return breaks.length <= retries ? "next-round" : "never";
  }

  #isBarred(subject: Target | ModelKey): boolean {
    return this.#bars.some(({ on }) => on === subject);
  }

  #lift(until: Bar["until"]): void {
    this.#bars = this.#bars.filter((bar) => bar.until !== until);
  }
}
