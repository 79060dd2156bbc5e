import { HOUR } from "../../core/mod.ts";
import type { Model } from "../../providers/mod.ts";

const KEPT_MS = HOUR;
const MOST_KINDS = 1_000;

/**
 * What one model's errors have revealed, once a request in the changed form has been answered. An
 * error may be about one caller's value, so a lesson holds only for the same kind of request.
 */
export class Lessons {
  /** Oldest first. */
  readonly #byKind = new Map<string, { learned: Partial<Model>; at: number }>();

  get isEmpty(): boolean {
    return this.#byKind.size === 0;
  }

  add(kind: string, learned: Partial<Model>, now: number): void {
    this.#byKind.delete(kind);
    this.#byKind.set(kind, { learned, at: now });
    const [oldest = kind] = this.#byKind.keys();
    if (this.#byKind.size > MOST_KINDS) this.#byKind.delete(oldest);
  }

  find(kind: string, now: number): Partial<Model> | undefined {
    const known = this.#byKind.get(kind);
    if (known && now - known.at < KEPT_MS) return known.learned;
    this.#byKind.delete(kind);
  }

  clear(): void {
    this.#byKind.clear();
  }
}
