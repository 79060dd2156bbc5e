import type { FailureClass } from "../../providers/mod.ts";
import type { Lane, Target } from "../health/mod.ts";
import type { Conversation, Excerpt } from "./conversation.ts";
import type { Member } from "./pool.ts";

export interface FailedCall {
  target: Target;
  lane: Lane;
  excerpt: Excerpt;
  failure: FailureClass;
  /** How many more calls the target may get after it breaks. */
  retries: number;
  /** Whether the same call must not be made again. */
  final: boolean;
}

/** What a failure rules out for the rest of the request: one key, or the model on every key. */
const SCOPE: Record<FailureClass, "lane" | "target" | "nothing"> = {
  "aborted": "nothing",
  "rate-limit": "lane",
  "daily-quota": "lane",
  "credit-gone": "lane",
  "bad-key": "lane",
  "model-unavailable": "lane",
  "unfit-request": "lane",
  "stale-socket": "target",
  "broken": "target",
  "context-overflow": "target",
  "content-filter": "target",
  "refused": "target",
  "invalid-answer": "target",
  "oversized-reply": "target",
};

interface Bar {
  on: Target | Lane;
  /** What lifts it: the end of another call, or every other target having had its chance. */
  until: "settled" | "next-round" | "shortened" | "never";
}

/** What one request has learned about which targets not to call again. */
export class Setbacks {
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
    if (call.failure === "context-overflow") this.#overflow = call;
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

  lanesOf({ lanes }: Target): readonly Lane[] {
    return this.#bars.length === 0 ? lanes : lanes.filter((lane) => !this.#isBarred(lane));
  }

  /** Leaves out the providers that broke, if any other remains, so that one outage costs one call. */
  elsewhereFirst(members: readonly Member[]): readonly Member[] {
    if (this.#calls.length === 0) return members;
    const failed = new Set(this.#calls.map(({ target }) => target.host));
    const others = members.filter(({ target }) => !failed.has(target.host));
    return others.length > 0 ? others : members;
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

  #reprieve({ target, failure, retries, final }: FailedCall): Bar["until"] {
    if (failure === "context-overflow") return "shortened";
    if (final) return "never";
    if (["rate-limit", "daily-quota", "stale-socket"].includes(failure)) return "next-round";
    if (failure !== "broken") return "never";
    const breaks = this.#calls.filter((call) => call.target === target && call.failure === failure);
    return breaks.length <= retries ? "next-round" : "never";
  }

  #isBarred(subject: Target | Lane): boolean {
    return this.#bars.some(({ on }) => on === subject);
  }

  #lift(until: Bar["until"]): void {
    this.#bars = this.#bars.filter((bar) => bar.until !== until);
  }
}
