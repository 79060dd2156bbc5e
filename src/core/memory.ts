import { type Clock, SECOND, sleep } from "./clock.ts";
import { AgentError } from "./errors.ts";
import { isObject } from "./is_object.ts";
import { KeyedSemaphore } from "./keyed_semaphore.ts";
import { Pacer } from "./pacer.ts";
import { Tally } from "./tally.ts";
import { LARGE_WORK_BYTES, yieldToRequests } from "./yield.ts";

/** A lease up to this size costs less than its connection, and is never refused. */
const TINY_LEASE_BYTES = 4 * 1024;
/** A lease up to this size may use the room that larger ones must leave. */
export const SMALL_LEASE_BYTES = 64 * 1024;
/** A shorter request adds too little to a pile to be held back. */
const SHORTEST_PACED_BYTES = 16 * 1024;
const LONGEST_WAIT_MS = 30 * SECOND;
/** About what the engine spends on one parsed value. */
export const BYTES_PER_VALUE = 64;

/** About the memory that parsed JSON takes, which for `[{},{},…` is twenty times its text. */
export function estimateMemory(value: unknown): number {
  if (typeof value === "string") return BYTES_PER_VALUE + value.length;
  let bytes = BYTES_PER_VALUE;
  if (Array.isArray(value)) { for (const item of value) bytes += estimateMemory(item); }
  else if (isObject(value)) { for (const name in value) bytes += estimateMemory(value[name]); }
  return bytes;
}

/** What stored JSON counts for: its text, unless parsing would make it over twice as large. */
export function weighJson(value: unknown, textBytes: number): number {
  return Math.max(textBytes, Math.floor(estimateMemory(value) / 2));
}

/**
 * The one account of the memory that callers' data takes: request bodies, history, stored tasks,
 * providers' replies, and replies that have not been read yet.
 *
 * An owner may hold as much as it leaves free, which is half of the limit when it is alone. So
 * however many owners take all they can, there is room for the next.
 *
 * @example
 * using lease = runtime.memory.lease(caller.owner);
 * await lease.growWhenFree(storedBytes);
 * const history = await readHistory();
 */
export class MemoryPool {
  readonly pacer: Pacer = new Pacer();
  readonly #limit: () => number;
  readonly #clock: Clock;
  readonly #bytes = new Tally();
  readonly #queues = new KeyedSemaphore(1);
  /** Wakes the first in each owner's queue, to look for room again. */
  readonly #waiters = new Set<() => void>();
  readonly #closing = new AbortController();

  constructor(limit: () => number, clock: Clock) {
    this.#limit = limit;
    this.#clock = clock;
  }

  get usedBytes(): number {
    return this.#bytes.total;
  }

  /** An empty lease. Release it, or declare it with `using`. */
  lease(owner: string): MemoryLease {
    return new MemoryLease(this, owner);
  }

  /** Refuses, with `reason`, whatever waits for room now or would have to. */
  close(reason: Error): void {
    this.#closing.abort(reason);
    this.pacer.stop();
  }

  /** Whether `owner` has room for one of its leases to grow by `bytes`, to `leaseBytes`. */
  hasRoom(owner: string, bytes: number, leaseBytes: number): boolean {
    const limit = this.#limit();
    const own = this.#bytes.heldBy(owner) + bytes;
    const total = this.#bytes.total + bytes;
    const spare = leaseBytes > SMALL_LEASE_BYTES ? limit / 8 : 0;
    const isGuaranteed = leaseBytes <= TINY_LEASE_BYTES || own <= limit / 256;
    const isNearlyAlone = total - leaseBytes <= limit / 16;
    return own + spare <= limit - total || isGuaranteed || isNearlyAlone;
  }

  /**
   * What a new request of `bytes` has to wait for, if anything. An owner who piles up work as fast
   * as it can keeps the collector and the store so busy that everyone's requests wait.
   */
  giveWay(owner: string, bytes: number): Promise<void> | undefined {
    const mustWait = this.pacer.isContended(owner) && bytes >= SHORTEST_PACED_BYTES &&
      this.#bytes.heldBy(owner) > this.#limit() / 16;
    return mustWait ? this.pacer.turnWhenIdle(owner) : undefined;
  }

  refusal(): AgentError {
    const message = "Too much at once: this caller is at its share of " +
      `limits.bodyBytesInFlight (${this.#limit()})`;
    return new AgentError("rate-limited", message, { retryAfterMs: SECOND });
  }

  /** For `MemoryLease`. */
  record(owner: string, change: number): void {
    this.#bytes.add(owner, change);
    if (change < 0) { for (const wake of this.#waiters) wake(); }
  }

  /** For `MemoryLease`: calls `tryGrow` in the owner's turn, until it succeeds or time is up. */
  enqueue(
    owner: string,
    bytes: number,
    tryGrow: () => boolean,
    until?: AbortSignal,
  ): Promise<void> {
    const closing = this.#closing.signal;
    const signal = until ? AbortSignal.any([until, closing]) : closing;
    const deadline = this.#clock.now() + LONGEST_WAIT_MS;
    return this.#queues.run(owner, async () => {
      for (;;) {
        signal.throwIfAborted();
        if (this.#clock.now() >= deadline) throw this.refusal();
        if (tryGrow()) break;
        await this.#nextRelease(deadline, signal);
      }
      if (bytes >= LARGE_WORK_BYTES) await this.pacer.turn(owner, bytes);
      signal.throwIfAborted();
    });
  }

  async #nextRelease(deadline: number, signal: AbortSignal): Promise<void> {
    const released = new AbortController();
    const wake = (): void => released.abort();
    this.#waiters.add(wake);
    const either = AbortSignal.any([signal, released.signal]);
    await sleep(this.#clock, deadline - this.#clock.now(), either);
    this.#waiters.delete(wake);
    // What was released may be about to be counted again, as the reply that is made of it.
    await yieldToRequests(0);
  }
}

/** The bytes that one piece of work holds, given back when its last holder lets go. */
export class MemoryLease implements Disposable {
  readonly #pool: MemoryPool;
  readonly #owner: string;
  #bytes = 0;
  #holders = 0;
  /** The first holder lets go. Calling it twice does nothing. */
  readonly release: () => void = this.hold();

  constructor(pool: MemoryPool, owner: string) {
    this.#pool = pool;
    this.#owner = owner;
  }

  get bytes(): number {
    return this.#bytes;
  }

  /**
   * For data that is arriving. `expected` is how much more will have come in the end, if known.
   * @throws {AgentError} "rate-limited", when the owner has no room.
   */
  grow(bytes: number, expected: number = bytes): void {
    if (!this.#fits(Math.max(bytes, expected))) throw this.#pool.refusal();
    this.resize(this.#bytes + bytes);
  }

  /**
   * For data that can wait, such as what is about to be read from the store.
   * @throws {AgentError} "rate-limited", when the owner has had no room for 30 seconds.
   */
  growWhenFree(bytes: number, signal?: AbortSignal): Promise<void> {
    return this.#growInTurn(bytes, bytes, signal);
  }

  /**
   * As `growWhenFree`, but a little room is enough, so the owner may pass its share by this one
   * lease. For reading tasks, which a caller must be able to do while they fill most of its share.
   */
  overdraw(bytes: number, signal?: AbortSignal): Promise<void> {
    return this.#growInTurn(bytes, Math.min(bytes, SMALL_LEASE_BYTES + 1), signal);
  }

  /** Resolves when its owner may work on `bytes`; see `Pacer`. */
  pace(bytes: number): Promise<void> {
    return this.#pool.pacer.turn(this.#owner, bytes);
  }

  /** For a request whose body this lease holds; see `MemoryPool.giveWay`. */
  giveWay(): Promise<void> | undefined {
    return this.#pool.giveWay(this.#owner, this.#bytes);
  }

  /** Never refuses: for shrinking, and for data that already exists and must not be lost. */
  resize(bytes: number): void {
    if (this.#holders > 0) this.#pool.record(this.#owner, bytes - this.#bytes);
    this.#bytes = bytes;
  }

  /** Adds a holder, such as a task that outlives its request. The returned function lets go. */
  hold(): () => void {
    let holding = true;
    if (this.#holders++ === 0 && this.#bytes > 0) this.#pool.record(this.#owner, this.#bytes);
    return () => {
      if (holding && --this.#holders === 0) this.#pool.record(this.#owner, -this.#bytes);
      holding = false;
    };
  }

  [Symbol.dispose](): void {
    this.release();
  }

  async #growInTurn(bytes: number, needed: number, signal?: AbortSignal): Promise<void> {
    const tryGrow = (): boolean => {
      const fits = this.#fits(needed);
      if (fits) this.resize(this.#bytes + bytes);
      return fits;
    };
    if (bytes < LARGE_WORK_BYTES && tryGrow()) return;
    await this.#pool.enqueue(this.#owner, bytes, tryGrow, signal);
  }

  #fits(bytes: number): boolean {
    return this.#pool.hasRoom(this.#owner, bytes, this.#bytes + bytes);
  }
}
