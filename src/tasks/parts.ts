import type { Part, TextPart } from "../core/mod.ts";

function isPlainText(part: Part | undefined): part is TextPart {
  return part?.kind === "text" && !part.mediaType && !part.filename && !part.metadata;
}

/** Adds `part` to `parts`, joining adjacent text: some clients put spaces between parts. */
export function appendPart(parts: Part[], part: Part): void {
  const last = parts.at(-1);
  if (isPlainText(last) && isPlainText(part)) {
    parts[parts.length - 1] = { kind: "text", text: last.text + part.text };
  } else {
    parts.push(part);
  }
}
