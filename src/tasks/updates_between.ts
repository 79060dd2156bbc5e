import { isDeepStrictEqual } from "node:util";
import { type Artifact, type Part, textPart } from "../core/mod.ts";
import { isActive, type Task, type TaskUpdate } from "./task.ts";

/** The updates that take a reader who has seen `before` to `after`. */
export function updatesBetween(before: Task, after: Task): TaskUpdate[] {
  const updates: TaskUpdate[] = after.events.slice(before.events.length)
    .map((status) => ({ kind: "status", status, metadata: after.metadata }));
  const end = updates.findIndex((next) => next.kind === "status" && !isActive(next.status.state));
  const lastChunk = end !== -1;
  const output = after.artifacts.flatMap((artifact, index): TaskUpdate[] => {
    const added = addedParts(before.artifacts[index], artifact);
    if (!added) return [{ kind: "artifact", artifact, append: false, lastChunk }];
    const wasGrowing = before.node !== null && index === before.artifacts.length - 1;
    if (added.length === 0 && !(lastChunk && wasGrowing)) return [];
    const parts = added.length > 0 ? added : [textPart("")];
    return [{ kind: "artifact", artifact: { id: artifact.id, parts }, append: true, lastChunk }];
  });
  return updates.toSpliced(lastChunk ? end : updates.length, 0, ...output);
}

/** What `after` adds to `before`, or `undefined` when it is not a continuation. */
function addedParts(before: Artifact | undefined, after: Artifact): Part[] | undefined {
  if (before?.id !== after.id) return undefined;
  const last = before.parts.length - 1;
  if (!isDeepStrictEqual(before.parts.slice(0, last), after.parts.slice(0, last))) return undefined;
  const [was, is, rest] = [before.parts[last], after.parts[last], after.parts.slice(last + 1)];
  if (isDeepStrictEqual(was, is)) return rest;
  if (was?.kind !== "text" || is?.kind !== "text" || !is.text.startsWith(was.text)) {
    return undefined;
  }
  return [textPart(is.text.slice(was.text.length)), ...rest];
}
