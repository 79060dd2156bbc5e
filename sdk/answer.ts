import type { Schemas } from "./types.ts";

/** A change to the text of an answer. */
export type TextChange =
  /** More of the answer. */
  | { type: "text"; text: string }
  /** A provider broke off and another took over: throw away the text so far. */
  | { type: "restart" };

export function joinText(holder: { parts: Schemas["V1Part"][] } | undefined): string {
  return holder?.parts.map(({ text }) => text ?? "").join("") ?? "";
}

function isReasoning({ parts }: Schemas["V1Artifact"]): boolean {
  return parts[0]?.metadata?.adk_thought === true;
}

/** The text of a task's first artifact, kept whole across restarts and reconnections. */
export class Answer {
  text = "";
  #artifactId: string | undefined;

  update(artifact: Schemas["V1Artifact"], append: boolean): TextChange[] {
    if (isReasoning(artifact)) return [];
    if ((this.#artifactId ??= artifact.artifactId) !== artifact.artifactId) return [];
    return append ? this.#add(joinText(artifact)) : this.replace(joinText(artifact));
  }

  /** Takes the whole text so far, and tells only how it differs from what was told before. */
  replace(text: string): TextChange[] {
    if (text.startsWith(this.text)) return this.#add(text.slice(this.text.length));
    this.text = "";
    return [{ type: "restart" }, ...this.#add(text)];
  }

  /** Takes the artifacts of a snapshot of the task. */
  restore(artifacts: Schemas["V1Artifact"][] = []): TextChange[] {
    const first = artifacts.find((artifact) => !isReasoning(artifact));
    this.#artifactId = first?.artifactId;
    return this.replace(joinText(first));
  }

  #add(text: string): TextChange[] {
    this.text += text;
    return text ? [{ type: "text", text }] : [];
  }
}
