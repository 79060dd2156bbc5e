import type { Part, ReasoningPart, TextPart } from "../core/mod.ts";

export function hasText(part: Part | undefined): part is TextPart | ReasoningPart {
  return part?.kind === "text" || part?.kind === "reasoning";
}

function isPlainText(part: Part | undefined): part is TextPart | ReasoningPart {
  return hasText(part) && !part.mediaType && !part.filename && !part.metadata;
}

/** Adds `part` to `parts`, joining adjacent text: some clients put spaces between parts. */
export function appendPart(parts: Part[], part: Part): void {
  const last = parts.at(-1);
  if (isPlainText(last) && isPlainText(part) && last.kind === part.kind) {
    parts[parts.length - 1] = { kind: part.kind, text: last.text + part.text };
  } else {
    parts.push(part);
  }
}
