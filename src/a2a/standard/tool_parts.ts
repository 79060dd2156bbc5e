// A2A has no parts for tools or reasoning. These are the marks that Google's ADK gives them.
import { FunctionResponse } from "../../../schemas/rpc/tool_parts.ts";
import {
  type ContentPart,
  isToolCall,
  type Message,
  type Part,
  textPart,
  type ToolCallPart,
  type ToolResultPart,
  validate,
} from "../../core/mod.ts";

export function isFunctionResponse({ kind, metadata }: Part): boolean {
  return kind === "data" && metadata?.adk_type === "function_response";
}

/**
 * Reads a message's tool results. Beside other parts in a new task they stay plain data: ADK sends
 * the results of other agents' calls that way, as context.
 */
export function decodeToolResults(message: Message, continuesTask: boolean): Message {
  const { parts } = message;
  if (!(continuesTask ? parts.some(isFunctionResponse) : parts.every(isFunctionResponse))) {
    return message;
  }
  const decoded = parts.map((part, at): Part => {
    if (part.kind !== "data" || !isFunctionResponse(part)) return part;
    const path = `params.message.parts.${at}.data`;
    const { id, name, response } = validate(FunctionResponse, part.data, path);
    const content: ContentPart = typeof response === "string"
      ? textPart(response)
      : { kind: "data", data: response };
    return { kind: "tool-result", id, name: name ?? undefined, content: [content] };
  });
  return { ...message, role: "user", parts: decoded };
}

/** A message's reasoning is kept only for its provider. */
export function selectVisibleParts({ parts }: Message): Part[] {
  const visible = parts.filter(({ kind }) => kind !== "reasoning");
  return visible.length > 0 ? visible : [textPart("")];
}

/** A status with tool calls shows only those, since the text before them is in an artifact. */
export function selectStatusMessage(message: Message): Message {
  const calls = message.parts.filter(isToolCall);
  return calls.length > 0 ? { ...message, parts: calls } : message;
}

export function toContentPart(part: Part): ContentPart {
  switch (part.kind) {
    case "reasoning":
      return { kind: "text", text: part.text, metadata: { adk_thought: true } };
    case "tool-call": {
      const data = { id: part.id, name: part.name, args: parseArguments(part) };
      const metadata = { adk_type: "function_call", adk_is_long_running: true };
      return { kind: "data", data, metadata };
    }
    case "tool-result": {
      const data = { id: part.id, name: part.name, response: encodeResponse(part) };
      return { kind: "data", data, metadata: { adk_type: "function_response" } };
    }
    default:
      return part;
  }
}

/** Arguments that are not JSON are passed on as the model wrote them, for the agent to repair. */
function parseArguments(call: ToolCallPart): unknown {
  try {
    return JSON.parse(call.arguments.trim() || "{}");
  } catch {
    return call.arguments;
  }
}

function encodeResponse({ content }: ToolResultPart): unknown {
  const values = content.map((part) =>
    part.kind === "text" ? part.text : part.kind === "data" ? part.data : part
  );
  return values.length === 1 ? values[0] : values;
}
