interface Queue {
  running: number;
  /** A set, for its order and because taking its first costs the same however long it is. */
  waiting: Set<() => void>;
}

/** Lets only so much work run at once for each key. The rest waits, in order. */
export class KeyedSemaphore {
  readonly #permits: number;
  readonly #queues = new Map<string, Queue>();

  constructor(permits: number) {
    this.#permits = permits;
  }

  async run<Result>(key: string, work: () => Promise<Result>): Promise<Result> {
    const queue = this.#queues.getOrInsertComputed(key, () => ({ running: 0, waiting: new Set() }));
    if (queue.running < this.#permits) queue.running++;
    else await new Promise<void>((admit) => queue.waiting.add(admit));
    try {
      return await work();
    } finally {
      const [admitNext] = queue.waiting;
      if (admitNext) {
        queue.waiting.delete(admitNext);
        admitNext();
      } else if (--queue.running === 0) {
        this.#queues.delete(key);
      }
    }
  }
}
