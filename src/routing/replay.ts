import type { Part } from "../core/mod.ts";
import type { AnswerEvent } from "../providers/mod.ts";

/** A whole answer as the events that would have streamed it. */
export function replayParts(parts: readonly Part[]): AnswerEvent[] {
  const events: AnswerEvent[] = [];
  for (const part of parts) {
    if (part.kind === "tool-call") events.push({ type: "tool-call", call: part });
    if (part.kind !== "text" && part.kind !== "reasoning") continue;
    const { kind: type, text, signature } = part;
    if (text !== "") events.push({ type, text });
    if (type === "reasoning" && signature) events.push({ type: "signature", signature });
  }
  return events;
}
