import { isDeepStrictEqual } from "node:util";
import type { Artifact, Part } from "../core/mod.ts";
import { hasText } from "./parts.ts";
import { isActive, type Task, type TaskUpdate } from "./task.ts";

/** The updates that take a reader who has seen `before` to `after`. */
export function updatesBetween(before: Task, after: Task): TaskUpdate[] {
  const updates: TaskUpdate[] = after.events.slice(before.events.length)
    .map((status) => ({ kind: "status", status, metadata: after.metadata }));
  const end = updates.findIndex((next) => next.kind === "status" && !isActive(next.status.state));
  const lastChunk = end !== -1;
  const seen = new Map(before.artifacts.map((artifact) => [artifact.id, artifact]));
  // A run adds only to the last answer, and to the reasoning that follows it.
  const lastAnswer = before.artifacts.findLast((artifact) => !isReasoning(artifact));
  const output = after.artifacts.flatMap((artifact): TaskUpdate[] => {
    const earlier = seen.get(artifact.id);
    const added = earlier && findAddedParts(earlier, artifact);
    if (!added) return [{ kind: "artifact", artifact, append: false, lastChunk }];
    const wasGrowing = before.node !== null && (earlier === lastAnswer || isReasoning(artifact));
    if (added.length === 0 && !(lastChunk && wasGrowing)) return [];
    if (added.length === 0) {
      added.push({ kind: isReasoning(artifact) ? "reasoning" : "text", text: "" });
    }
    const piece = { id: artifact.id, name: artifact.name, parts: added };
    return [{ kind: "artifact", artifact: piece, append: true, lastChunk }];
  });
  return updates.toSpliced(lastChunk ? end : updates.length, 0, ...output);
}

function isReasoning({ parts }: Artifact): boolean {
  return parts[0]?.kind === "reasoning";
}

/** What `after` adds to `before`, or `undefined` when it is not a continuation. */
function findAddedParts(before: Artifact, after: Artifact): Part[] | undefined {
  const last = before.parts.length - 1;
  if (!isDeepStrictEqual(before.parts.slice(0, last), after.parts.slice(0, last))) return undefined;
  const [was, is, rest] = [before.parts[last], after.parts[last], after.parts.slice(last + 1)];
  if (isDeepStrictEqual(was, is)) return rest;
  if (!hasText(was) || !hasText(is) || !is.text.startsWith(was.text)) return undefined;
  return [{ kind: is.kind, text: is.text.slice(was.text.length) }, ...rest];
}
