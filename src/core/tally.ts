/** How much of something each owner holds, and all of them together. */
export class Tally {
  readonly #byOwner = new Map<string, number>();
  #total = 0;

  get total(): number {
    return this.#total;
  }

  heldBy(owner: string): number {
    return this.#byOwner.get(owner) ?? 0;
  }

  add(owner: string, change: number): void {
    const held = this.heldBy(owner) + change;
    if (held === 0) this.#byOwner.delete(owner);
    else this.#byOwner.set(owner, held);
    this.#total += change;
  }
}
