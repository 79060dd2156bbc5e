import { type Artifact, newId, type Part } from "../core/mod.ts";
import { appendPart } from "./parts.ts";
import type { ArtifactUpdate } from "./task.ts";

/** What a running skill emits piece by piece: the answer, and apart from it the reasoning. */
export class Output {
  #answer: GrowingArtifact | undefined;
  #reasoning: GrowingArtifact | undefined;

  add(part: Part): ArtifactUpdate {
    const artifact = part.kind === "reasoning"
      ? this.#reasoning ??= new GrowingArtifact("reasoning")
      : this.#answer ??= new GrowingArtifact("text");
    return artifact.add(part);
  }

  get isEmpty(): boolean {
    return this.#begun.every(({ parts }) => parts.length === 0);
  }

  /** Readers learn of this from each artifact's next piece, which replaces what they have. */
  clear(): void {
    for (const artifact of this.#begun) artifact.parts = [];
  }

  artifacts(): Artifact[] {
    return this.#begun.map((artifact) => artifact.holding([...artifact.parts]));
  }

  closingUpdates(): ArtifactUpdate[] {
    return this.#begun.map((artifact) => artifact.update([], true));
  }

  get #begun(): GrowingArtifact[] {
    return [this.#answer, this.#reasoning].filter((artifact) => artifact !== undefined);
  }
}

class GrowingArtifact {
  parts: Part[] = [];
  readonly #id = newId();
  readonly #kind: "text" | "reasoning";

  constructor(kind: "text" | "reasoning") {
    this.#kind = kind;
  }

  add(part: Part): ArtifactUpdate {
    const update = this.update([part], false);
    appendPart(this.parts, part);
    return update;
  }

  update(parts: Part[], lastChunk: boolean): ArtifactUpdate {
    const append = this.parts.length > 0;
    return { kind: "artifact", artifact: this.holding(parts), append, lastChunk };
  }

  /** A2A allows no artifact without parts. */
  holding(parts: Part[]): Artifact {
    const kind = this.#kind;
    const artifact = { id: this.#id, parts: parts.length > 0 ? parts : [{ kind, text: "" }] };
    return kind === "reasoning" ? { ...artifact, name: "reasoning" } : artifact;
  }
}
