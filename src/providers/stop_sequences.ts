import { measureOverlap } from "./inline_reasoning.ts";

/** Cuts a text at its first stop sequence, for models that refuse or ignore them. */
export class StopSequences {
  readonly #sequences: readonly string[];
  /** Text that may be the start of a sequence. */
  #held = "";
  #met = false;

  constructor(sequences: readonly string[]) {
    this.#sequences = sequences.filter((sequence) => sequence !== "");
  }

  get met(): boolean {
    return this.#met;
  }

  /** Takes the next piece, and gives the text that is now sure to come before any sequence. */
  push(piece: string): string {
    if (this.#met) return "";
    const text = this.#held + piece;
    const found = this.#sequences.map((sequence) => text.indexOf(sequence)).filter((at) => at >= 0);
    this.#met = found.length > 0;
    const end = this.#met ? found.reduce((a, b) => Math.min(a, b)) : this.#sequences
      .reduce((end, mark) => Math.min(end, text.length - measureOverlap(text, mark)), text.length);
    this.#held = this.#met ? "" : text.slice(end);
    return text.slice(0, end);
  }

  /** Gives up what was held back. */
  flush(): string {
    const held = this.#held;
    this.#held = "";
    return held;
  }
}
