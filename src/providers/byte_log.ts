import { Buffer } from "node:buffer";

const MOST_LOOSE_CHUNKS = 1024;

/** Gathers bytes in about their own size of memory, however finely they are split. */
export class ByteLog {
  #packed: Buffer[] = [];
  #loose: Buffer[] = [];

  add(chunk: Buffer): void {
    if (this.#loose.push(chunk) < MOST_LOOSE_CHUNKS) return;
    this.#packed.push(Buffer.concat(this.#loose));
    this.#loose = [];
  }

  clear(): void {
    this.#packed.length = this.#loose.length = 0;
  }

  text(): string {
    const chunks = this.#packed.concat(this.#loose);
    const [first] = chunks;
    return (first && chunks.length === 1 ? first : Buffer.concat(chunks)).toString();
  }
}
