/**
 * A map for values that come and go with requests. V8 links each table that a `Map` has outgrown to
 * the next, so one that reaches the old generation keeps every later entry alive until a full
 * collection. Here an entry is emptied when it is deleted, and only that shell is kept.
 */
export class TransientMap<Key, Value> {
  readonly #entries = new Map<Key, { value: Value | undefined }>();

  get size(): number {
    return this.#entries.size;
  }

  get(key: Key): Value | undefined {
    return this.#entries.get(key)?.value;
  }

  set(key: Key, value: Value): void {
    this.#entries.set(key, { value });
  }

  delete(key: Key): void {
    const entry = this.#entries.get(key);
    if (entry) entry.value = undefined;
    this.#entries.delete(key);
  }

  keys(): Key[] {
    return [...this.#entries.keys()];
  }

  values(): Value[] {
    return [...this.#entries.values()].flatMap(({ value }) => value === undefined ? [] : [value]);
  }
}
