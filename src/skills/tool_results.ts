import {
  AgentError,
  isToolCall,
  type Message,
  type Part,
  type ToolCallPart,
  type ToolResultPart,
} from "../core/mod.ts";

const CALLS_NAMED = 10;
const LONGEST_QUOTE = 100;

function isToolResult(part: Part): part is ToolResultPart {
  return part.kind === "tool-result";
}

/**
 * The calls that are still unanswered after `message`.
 *
 * @throws {AgentError} when it has a result for none of them, or has no result while they wait.
 */
export function matchToolResults(awaited: ToolCallPart[], { parts }: Message): ToolCallPart[] {
  const results = parts.filter(isToolResult);
  if (results.length === 0 && awaited.length > 0) throw resultsMissing(awaited);
  const unanswered = [...awaited];
  for (const { id, name } of results) {
    const at = unanswered.findIndex((call) => call.id === id);
    const call = unanswered[at];
    if (!call) {
      const advice = awaited.length > 0
        ? `Each of these takes one result: ${nameCalls(awaited)}.`
        : "Results follow their calls; in standard A2A, in a message with the waiting task's taskId.";
      throw refusal(`the tool result ${quote(id)} matches no call that waits for one. ${advice}`);
    }
    if (name !== undefined && name !== call.name) {
      throw refusal(`the call ${quote(id)} was to ${quote(call.name)}, and not to ${quote(name)}.`);
    }
    unanswered.splice(at, 1);
  }
  return unanswered;
}

/** The calls left unanswered at the end. Refuses a result with no call, and a call passed over. */
export function checkToolResults(messages: readonly Message[]): ToolCallPart[] {
  return messages.reduce<ToolCallPart[]>(
    (awaited, message) => [
      ...matchToolResults(awaited, message),
      ...message.parts.filter(isToolCall),
    ],
    [],
  );
}

export function resultsMissing(awaited: readonly ToolCallPart[]): AgentError {
  return refusal(`these tool calls need their results first: ${nameCalls(awaited)}.`);
}

/** Providers take a round's results in one message, in the order of the calls, before any text. */
export function gatherToolResults(messages: readonly Message[]): Message[] {
  const gathered: Message[] = [];
  let calls: string[] = [];
  for (const message of messages) {
    if (!message.parts.some(isToolResult)) {
      calls = message.parts.filter(isToolCall).map(({ id }) => id);
      gathered.push(message);
      continue;
    }
    const earlier = gathered.at(-1)?.parts.some(isToolResult) ? gathered.pop()?.parts : undefined;
    const place = (part: Part): number =>
      isToolResult(part) ? calls.indexOf(part.id) : calls.length;
    const parts = [...earlier ?? [], ...message.parts].sort((a, b) => place(a) - place(b));
    gathered.push({ role: "user", parts });
  }
  return gathered;
}

function nameCalls(calls: readonly ToolCallPart[]): string {
  const named = calls.slice(0, CALLS_NAMED).map(({ id, name }) => `${quote(id)} to ${quote(name)}`);
  return named.join(", ") + (calls.length > CALLS_NAMED ? ", …" : "");
}

function quote(text: string): string {
  return JSON.stringify(text.slice(0, LONGEST_QUOTE));
}

function refusal(why: string): AgentError {
  return new AgentError("invalid-params", `Invalid params: ${why}`);
}
