/** Numbers the calls of one node in the order they began. */
export type Ticket = number;

/** How soon a request that finds a probe under way looks again. */
const PROBE_POLL_MS = 250;

/** Keeps calls out until a time, and then lets one probe through before the others. */
export class Gate {
  /** 0 while calls pass freely. */
  until = 0;
  #probeMs = 0;
  #probe: Ticket | undefined;
  #probeUntil = 0;

  /** A time after `now` when a call may not pass yet. */
  readyAt(now: number): number {
    if (this.until === 0 || this.until > now) return this.until;
    return this.#probeUntil > now ? now + PROBE_POLL_MS : 0;
  }

  /** A probe has the gate to itself for at most `probeMs`; with 0 there is no probe. */
  shut(until: number, probeMs: number): void {
    this.until = until;
    this.#probeMs = probeMs;
    this.#probeUntil = 0;
  }

  enter(ticket: Ticket, now: number): void {
    if (this.until === 0 || this.until > now) return;
    this.#probe = ticket;
    this.#probeUntil = now + this.#probeMs;
  }

  leave(ticket: Ticket): void {
    if (this.#probe === ticket) this.#probeUntil = 0;
  }

  clear(): void {
    this.until = 0;
    this.#probeUntil = 0;
  }
}
