import { type Artifact, newId, type Part, textPart } from "../core/mod.ts";
import { appendPart } from "./parts.ts";
import type { ArtifactUpdate } from "./task.ts";

/** The artifact that a running skill emits piece by piece. */
export class Answer {
  readonly #id = newId();
  #parts: Part[] = [];
  #begun = false;

  add(part: Part): ArtifactUpdate {
    const append = this.#parts.length > 0;
    appendPart(this.#parts, part);
    this.#begun = true;
    return {
      kind: "artifact",
      artifact: { id: this.#id, parts: [part] },
      append,
      lastChunk: false,
    };
  }

  get isEmpty(): boolean {
    return this.#parts.length === 0;
  }

  /** Readers learn of this from the next piece, which replaces what they have. */
  clear(): void {
    this.#parts = [];
  }

  /** The artifact so far, if anything was ever emitted. */
  artifacts(): Artifact[] {
    if (!this.#begun) return [];
    return [{ id: this.#id, parts: this.isEmpty ? [textPart("")] : [...this.#parts] }];
  }

  closingUpdates(): ArtifactUpdate[] {
    if (!this.#begun) return [];
    const artifact = { id: this.#id, parts: [textPart("")] };
    return [{ kind: "artifact", artifact, append: !this.isEmpty, lastChunk: true }];
  }
}
