import type { TraceEvent } from "../../schemas/skills/smart_routing.ts";
import { isoTime } from "../core/mod.ts";
import type { EndedAttempt } from "./attempt.ts";
import type { Choice } from "./choosing/mod.ts";

/** What happened to one request, in order. */
export class Trace {
  readonly events: TraceEvent[] = [];
  readonly attempts: EndedAttempt[] = [];
  /** Those of `attempts` that failed by themselves, and were not called off. */
  readonly failedAttempts: EndedAttempt[] = [];
  primary: Choice | undefined;
  /** The failures since the last call began. What they are called depends on what comes next. */
  #failures: { event: TraceEvent; choice: Choice }[] = [];
  #waitedMs = 0;

  waited(ms: number): void {
    this.#waitedMs += ms;
  }

  started(choice: Choice, besideAnother: boolean, now: number): void {
    let event: TraceEvent["event"] = "fallback_selected";
    if (this.primary === undefined) event = "primary_selected";
    else if (besideAnother) event = "hedge_started";
    else if (this.attempts.at(-1)?.choice.modelKey === choice.modelKey) event = "retry_started";
    this.#passOverFor(choice);
    const wait = this.#waitedMs > 0 ? `, after waiting ${this.#waitedMs}ms` : "";
    this.#add(event, choice, choice.reason + wait, now);
    this.primary ??= choice;
    this.#waitedMs = 0;
  }

  ended(attempt: EndedAttempt, now: number): void {
    const { choice, outcome, result: { failure } } = attempt;
    this.attempts.push(attempt);
    if (outcome === "hedge-lost") this.#add("hedge_lost", choice, "another answered first", now);
    else if (outcome === "aborted") this.#add("attempt_cancelled", choice, "the task ended", now);
    else if (failure) {
      const event = this.#add("attempt_failed", choice, `${outcome}: ${failure.message}`, now);
      this.#failures.push({ event, choice });
      this.failedAttempts.push(attempt);
    } else this.#passOverFor(choice);
  }

  #passOverFor({ modelKey }: Choice): void {
    for (const { choice, event } of this.#failures.splice(0)) {
      if (choice.modelKey !== modelKey) event.event = "fallback_needed";
    }
  }

  #add(event: TraceEvent["event"], { plan }: Choice, reason: string, now: number): TraceEvent {
    const { providerId: provider, model } = plan;
    const entry = { event, provider, model: model.id, reason, timestamp: isoTime(now) };
    this.events.push(entry);
    return entry;
  }
}
