/** Numbers the calls of one node in the order they began. */
export type Ticket = number;

/** How soon a request that finds a probe under way looks again. */
const PROBE_POLL_MS = 250;

/** Keeps calls out until a time, and then lets one probe through before the others. */
export class Gate {
  /** 0 while calls pass freely. */
  until = 0;
  /**
   * The one caller whose calls shut it. Its requests may be what fails, so until another caller's
   * call fails too, only it is kept out.
   */
  accuser: string | undefined;
  #probeMs = 0;
  #probe: Ticket | undefined;
  #probeUntil = 0;

  /** A time after `now` when a call may not pass yet. */
  readyAt(now: number, owner?: string): number {
    if (this.accuser !== undefined && owner !== undefined && owner !== this.accuser) return 0;
    if (this.until === 0 || this.until > now) return this.until;
    return this.#probeUntil > now ? now + PROBE_POLL_MS : 0;
  }

  /** A probe has the gate to itself for at most `probeMs`; with 0 there is no probe. */
  shut(until: number, probeMs: number): void {
    this.until = until;
    this.#probeMs = probeMs;
    this.#probeUntil = 0;
  }

  /** Notes a failure before it is counted. With no `owner`, no request can have caused it. */
  accuse(owner: string | undefined, now: number): void {
    this.accuser = this.until <= now || this.accuser === owner ? owner : undefined;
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
