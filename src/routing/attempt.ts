import type { Charge, Reservation } from "../accounting/mod.ts";
import type { StopTimer } from "../core/mod.ts";
import type { AnswerEvent, CallResult } from "../providers/mod.ts";
import type { Choice } from "./choosing/mod.ts";
import type { AttemptReport } from "./types.ts";

/** One try at a target, from the wait for its money to its result. */
export class Attempt {
  readonly choice: Choice;
  readonly controller = new AbortController();
  /** When it was sent. Until then it waits for its reservation. */
  calledAt: number | undefined;
  /** When the provider first gave output, seen by the caller or not. */
  firstTokenAt: number | undefined;
  /** Whether it has been silent for long enough to start another beside it. */
  slow = false;
  stopSlowTimer: StopTimer | undefined;
  /** Whether another call answered first. */
  overtaken = false;
  /** Whether the caller has been given some of its events. */
  committed = false;
  /** The events that the caller has not been given yet. */
  readonly held: AnswerEvent[] = [];

  constructor(choice: Choice) {
    this.choice = choice;
  }
}

export interface EndedAttempt {
  readonly choice: Choice;
  readonly result: CallResult;
  readonly charge: Charge;
  readonly limitedBy: Reservation["limitedBy"];
  /** Whether its output cap was ours, and larger than some providers take. */
  readonly capWasLarge: boolean;
  readonly outcome: AttemptReport["outcome"];
  readonly latencyMs: number;
}
