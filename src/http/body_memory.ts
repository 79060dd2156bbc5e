import type { Config } from "../config/mod.ts";
import { AgentError, type Live, SECOND } from "../core/mod.ts";

export const SMALL_BODY_BYTES = 64 * 1024;

/** The bytes that all bodies hold together, shared so that large ones never crowd out small. */
export class BodyMemory {
  readonly #config: Live<Config>;
  #used = 0;

  constructor(config: Live<Config>) {
    this.#config = config;
  }

  /**
   * Refuses a body that has `held` bytes and will come to `size`, unless there is room. A large one
   * must leave as much free as it takes, and an eighth of the whole, or else be the only large one.
   */
  checkRoom(held: number, size: number): void {
    const limit = this.#config.current.limits.bodyBytesInFlight;
    const others = this.#used - held;
    const spare = size <= SMALL_BODY_BYTES ? 0 : Math.max(size, limit / 8);
    if (others + size + spare <= limit || others <= limit / 16) return;
    const message = `Too much at once: the server is at limits.bodyBytesInFlight (${limit})`;
    throw new AgentError("rate-limited", message, { retryAfterMs: SECOND });
  }

  add(bytes: number): void {
    this.#used += bytes;
  }
}

/** One body's part of the memory, given back when its last holder lets go. */
export class BodyShare {
  readonly #memory: BodyMemory;
  #bytes = 0;
  #holders = 0;

  constructor(memory: BodyMemory) {
    this.#memory = memory;
  }

  /** Grows to `bytes`, if there is room for the `expected` bytes that the body will come to. */
  growTo(bytes: number, expected = bytes): void {
    this.#memory.checkRoom(this.#bytes, Math.max(bytes, expected));
    this.#memory.add(bytes - this.#bytes);
    this.#bytes = bytes;
  }

  /** The returned function lets go, once. */
  hold(): () => void {
    let holding = true;
    if (this.#holders++ === 0) this.#memory.add(this.#bytes);
    return () => {
      if (holding && --this.#holders === 0) this.#memory.add(-this.#bytes);
      holding = false;
    };
  }
}
