/** A value that can be replaced while the server runs, such as the config. */
export class Live<Value> {
  #current: Value;
  readonly #listeners: ((value: Value) => void)[] = [];

  constructor(initial: Value) {
    this.#current = initial;
  }

  get current(): Value {
    return this.#current;
  }

  onChange(listener: (value: Value) => void): void {
    this.#listeners.push(listener);
  }

  replace(value: Value): void {
    this.#current = value;
    for (const listener of this.#listeners) listener(value);
  }
}
