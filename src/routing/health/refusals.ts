import { MINUTE } from "../../core/mod.ts";

const REFUSALS_TO_DEMOTE = 3;
const DEMOTED_MS = 10 * MINUTE;
const MOST_KINDS = 1_000;

/**
 * The kinds of request that one model keeps refusing although others answer them. A kind includes
 * its caller, so that nobody can steer another's requests.
 */
export class Refusals {
  /** Least recently refused first. */
  readonly #byKind = new Map<string, { count: number; at: number }>();

  get isEmpty(): boolean {
    return this.#byKind.size === 0;
  }

  add(kind: string, now: number): void {
    const count = (this.#byKind.get(kind)?.count ?? 0) + 1;
    this.#byKind.delete(kind);
    this.#byKind.set(kind, { count, at: now });
    const [oldest = kind] = this.#byKind.keys();
    if (this.#byKind.size > MOST_KINDS) this.#byKind.delete(oldest);
  }

  demotes(kind: string, now: number): boolean {
    const known = this.#byKind.get(kind);
    return known !== undefined && known.count >= REFUSALS_TO_DEMOTE && now - known.at < DEMOTED_MS;
  }

  forget(kind: string): void {
    this.#byKind.delete(kind);
  }

  clear(): void {
    this.#byKind.clear();
  }
}
