import { isDeepStrictEqual } from "node:util";
import { isToolCall, type ToolCallPart } from "../core/mod.ts";
import { matchToolResults } from "../skills/mod.ts";
import type { TaskRequest } from "./request.ts";
import type { Round } from "./stored_shapes.ts";
import { type Task, waitsForTools } from "./task.ts";

export interface FollowUp {
  /** What the follow-up adds. */
  round: Round;
  /** The waiting task with that added. */
  task: Task;
  /** The tool calls that still have no result. */
  unanswered: ToolCallPart[];
}

/** Adds a message to a task that waits. Refuses one that does not answer its tool calls. */
export function applyFollowUp(waiting: Task, { messages, metadata = {} }: TaskRequest): FollowUp {
  const { status, history, input } = waiting;
  const awaited = status.message?.parts.filter(isToolCall) ?? [];
  const unanswered = messages.reduce(matchToolResults, awaited);
  // After some of the results, the status only repeats calls that the history has.
  const isReminder = awaited.length > 0 && hasUnansweredCalls(waiting);
  const question = status.message && !isReminder ? [status.message] : [];
  // A null unsets nothing, least of all a budget.
  const changes = Object.entries(metadata)
    .filter(([key, value]) => value !== null && !isDeepStrictEqual(value, input?.[key]));
  const round = { history: [...question, ...messages], input: Object.fromEntries(changes) };
  const task = {
    ...waiting,
    history: [...history, ...round.history],
    input: { ...input, ...round.input },
    // What a model said before its calls is history now, and no part of the answer.
    artifacts: waitsForTools(status) ? [] : waiting.artifacts,
  };
  return { round, task, unanswered };
}

function hasUnansweredCalls({ history }: Task): boolean {
  const parts = history.flatMap((message) => message.parts);
  return parts.filter(isToolCall).length >
    parts.filter(({ kind }) => kind === "tool-result").length;
}
