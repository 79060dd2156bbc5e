import type { StreamPart } from "./protocols/adapter.ts";
import type { Usage } from "./types.ts";

/** A count of zero may stand for output this short. Beyond it, the server did not count. */
const FEW_CHARACTERS = 64;

/** Keeps a provider's counts, and whether they cover all the output that it sent. */
export class Meter {
  readonly usage: Partial<Usage> = {};
  #costUsd: number | undefined;
  #characters = 0;
  /** `#characters` when the output was last counted. */
  #countedAt: number | undefined;
  /** Whether the last count only kept up with the output, as some servers' do on every chunk. */
  #running = false;

  get characters(): number {
    return this.#characters;
  }

  addOutput(characters: number): void {
    this.#characters += characters;
  }

  addCounts({ usage, costUsd }: Extract<StreamPart, { type: "usage" }>): void {
    Object.assign(this.usage, usage);
    this.#costUsd = costUsd ?? this.#costUsd;
    if (usage.output === undefined) return;
    this.#running = (this.#countedAt ?? Infinity) < this.#characters;
    this.#countedAt = this.#characters;
  }

  /** Whether there was output, or a report of some. */
  get used(): boolean {
    return Boolean(this.#characters || this.usage.output || this.#costUsd);
  }

  /** Whether a count came after the last output. */
  get current(): boolean {
    return this.#countedAt === this.#characters;
  }

  get final(): boolean {
    return this.current && !this.#running;
  }

  get believable(): boolean {
    return this.current && (this.usage.output !== 0 || this.#characters <= FEW_CHARACTERS);
  }

  /** The reported cost, unless more output followed it. */
  get costUsd(): number | undefined {
    return this.#countedAt === undefined || this.current ? this.#costUsd : undefined;
  }
}
