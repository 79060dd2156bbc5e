/** Runs steps one after another, so that an older read never overwrites a newer one. */
export class Mutex {
  #last: Promise<unknown> = Promise.resolve();

  run<Result>(step: () => Result | Promise<Result>): Promise<Result> {
    const result = this.#last.then(step);
    this.#last = result.catch(() => {});
    return result;
  }
}
