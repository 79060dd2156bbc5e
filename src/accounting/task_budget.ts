import { addSpent } from "./money.ts";
import type { Picodollars, Spent } from "./types.ts";
import { WaitingLine } from "./waiting_line.ts";

/** The money of one task, or of a part of one. It lives on the node that runs the task. */
export class TaskBudget {
  spent: Spent;
  readonly #limit: Picodollars;
  readonly #whole: TaskBudget | undefined;
  #held: Picodollars = 0;
  #line: WaitingLine | undefined;

  constructor(limit: Picodollars, spent: Spent, whole?: TaskBudget) {
    this.#limit = limit;
    this.spent = spent;
    this.#whole = whole;
  }

  get unspent(): Picodollars {
    return Math.min(this.#limit - (this.spent.cost ?? 0), this.#whole?.unspent ?? Infinity);
  }

  /** What is neither spent nor held by a call under way. */
  get free(): Picodollars {
    const own = this.#limit - (this.spent.cost ?? 0) - this.#held;
    return Math.min(own, this.#whole?.free ?? Infinity);
  }

  /** By the calls of the whole task. */
  get held(): Picodollars {
    return this.#whole?.held ?? this.#held;
  }

  /** One for the whole task. */
  get line(): WaitingLine {
    return this.#whole?.line ?? (this.#line ??= new WaitingLine());
  }

  hold(amount: Picodollars): void {
    this.#held += amount;
    this.#whole?.hold(amount);
  }

  release(amount: Picodollars, charge?: Spent): void {
    this.#held -= amount;
    if (charge) this.spent = addSpent(this.spent, charge);
    this.#whole?.release(amount, charge);
    this.#line?.first?.wake();
  }
}
