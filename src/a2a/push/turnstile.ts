interface Line {
  inside: number;
  /** A set, for its order and because taking its first costs the same however long it is. */
  waiting: Set<() => void>;
}

/** Lets only so much work run at once for each key. The rest waits, in order. */
export class Turnstile {
  readonly #width: number;
  readonly #lines = new Map<string, Line>();

  constructor(width: number) {
    this.#width = width;
  }

  async pass<Result>(key: string, work: () => Promise<Result>): Promise<Result> {
    const line = this.#lines.getOrInsertComputed(key, () => ({ inside: 0, waiting: new Set() }));
    if (line.inside < this.#width) line.inside++;
    else await new Promise<void>((admit) => line.waiting.add(admit));
    try {
      return await work();
    } finally {
      const [admitNext] = line.waiting;
      if (admitNext) {
        line.waiting.delete(admitNext);
        admitNext();
      } else if (--line.inside === 0) {
        this.#lines.delete(key);
      }
    }
  }
}
