import type { EXIT_CODES } from "../capabilities/mod.ts";

/** Ends the command with this outcome's exit code, and the message, if any, on standard error. */
export class Exit extends Error {
  readonly outcome: keyof typeof EXIT_CODES;

  constructor(outcome: keyof typeof EXIT_CODES, message = "") {
    super(message);
    this.outcome = outcome;
  }
}
