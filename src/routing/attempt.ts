import type { Charge, Reservation } from "../accounting/mod.ts";
import type { StopTimer } from "../core/mod.ts";
import type { CallResult } from "../providers/mod.ts";
import type { Choice } from "./choosing/mod.ts";
import type { Visit } from "./health/mod.ts";
import type { AttemptReport } from "./types.ts";

/** A provider call under way. */
export interface Attempt {
  readonly choice: Choice;
  readonly visit: Visit;
  readonly reservation: Reservation;
  readonly calledAt: number;
  readonly controller: AbortController;
  call?: Promise<CallResult>;
  stopHedgeTimer?: StopTimer;
  /** Whether it has been silent for long enough to start another beside it. */
  slow: boolean;
  /** Whether another call answered first. */
  overtaken: boolean;
  /** When its text began to reach the caller. */
  spokeAt?: number;
  result?: CallResult;
}

export interface EndedAttempt {
  readonly choice: Choice;
  readonly result: CallResult;
  readonly charge: Charge;
  readonly limitedBy: Reservation["limitedBy"];
  readonly outcome: AttemptReport["outcome"];
  readonly latencyMs: number;
}

/** What a reservation is settled with when its call is no longer wanted. */
export const NEVER_CALLED: CallResult = {
  failure: { class: "aborted", message: "The call was not made" },
  parts: [],
  text: "",
  billable: false,
  usage: {},
  quota: [],
};
