import type { Schemas } from "./types.ts";

/** A change to the text of an answer. */
export type TextChange =
  /** More of the answer. */
  | { type: "text"; text: string }
  /** A provider broke off and another took over: throw away the text so far. */
  | { type: "restart" };

export function textOf(holder: { parts: Schemas["V1Part"][] } | undefined): string {
  return holder?.parts.map(({ text }) => text ?? "").join("") ?? "";
}

/** The text of a task's first artifact, kept whole across restarts and reconnections. */
export class Answer {
  text = "";
  #artifactId: string | undefined;

  update(artifact: Schemas["V1Artifact"], append: boolean): TextChange[] {
    if ((this.#artifactId ??= artifact.artifactId) !== artifact.artifactId) return [];
    return append ? this.#add(textOf(artifact)) : this.replace(textOf(artifact));
  }

  /** Takes the whole text so far, and tells only how it differs from what was told before. */
  replace(text: string): TextChange[] {
    if (text.startsWith(this.text)) return this.#add(text.slice(this.text.length));
    this.text = "";
    return [{ type: "restart" }, ...this.#add(text)];
  }

  /** Takes the artifacts of a snapshot of the task. */
  restore([first]: Schemas["V1Artifact"][] = []): TextChange[] {
    this.#artifactId = first?.artifactId;
    return this.replace(textOf(first));
  }

  #add(text: string): TextChange[] {
    this.text += text;
    return text ? [{ type: "text", text }] : [];
  }
}
