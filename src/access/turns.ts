/** Runs steps one after another, so that an older read never overwrites a newer one. */
export class Turns {
  #last: Promise<unknown> = Promise.resolve();

  take<Result>(step: () => Result | Promise<Result>): Promise<Result> {
    const result = this.#last.then(step);
    this.#last = result.catch(() => {});
    return result;
  }
}
