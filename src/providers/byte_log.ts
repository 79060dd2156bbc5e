import { Buffer } from "node:buffer";

const MOST_LOOSE_CHUNKS = 1024;
/** Joining more at once would hold up other requests. */
const MOST_LOOSE_BYTES = 256 * 1024;

/** Gathers bytes in about their own size of memory, however finely they are split. */
export class ByteLog {
  #packed: Buffer[] = [];
  #loose: Buffer[] = [];
  #looseBytes = 0;

  add(chunk: Buffer): void {
    this.#looseBytes += chunk.length;
    if (this.#loose.push(chunk) < MOST_LOOSE_CHUNKS && this.#looseBytes < MOST_LOOSE_BYTES) return;
    this.#packed.push(Buffer.concat(this.#loose));
    this.#loose = [];
    this.#looseBytes = 0;
  }

  clear(): void {
    this.#packed.length = this.#loose.length = this.#looseBytes = 0;
  }

  text(): string {
    const chunks = this.#packed.concat(this.#loose);
    const [first] = chunks;
    return (first && chunks.length === 1 ? first : Buffer.concat(chunks)).toString();
  }
}
