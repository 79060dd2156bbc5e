import type {
  InputItem,
  ResponsesContent,
  ResponsesRequest,
} from "../../../schemas/fronts/responses.ts";
import { decodeChatPart } from "../../chat/mod.ts";
import {
  type ContentPart,
  type Message,
  type Part,
  type ResponseFormat,
  textPart,
} from "../../core/mod.ts";
import type { Prompt } from "../../providers/mod.ts";
import { moveReasoningFirst } from "../blocks.ts";
import { decodeCallId, decodeReasoning } from "../signatures.ts";
import type { ToolSet } from "./tools.ts";

/** `items` is the whole conversation, with what was stored put back in. */
export function decodePrompt(
  request: ResponsesRequest,
  items: readonly InputItem[],
  toolSet: ToolSet,
): Prompt & { messages: Message[] } {
  const { instructions, reasoning, tool_choice: choice } = request;
  toolSet.add(request.tools ?? []);
  for (const item of items) if ("tools" in item) toolSet.add(item.tools);
  const messages = decodeItems(items, toolSet);
  if (instructions) messages.unshift({ role: "system", parts: [textPart(instructions)] });
  const named = typeof choice === "string" ? undefined : choice;
  const allowed = named?.type === "allowed_tools" && new Set(named.tools.map(({ name }) => name));
  const tools = toolSet.tools.filter(({ name }) => !allowed || allowed.has(name));
  return {
    messages,
    tools: tools.length > 0 ? tools : undefined,
    toolChoice: typeof choice === "string"
      ? choice
      : named?.type === "allowed_tools"
      ? named.mode
      : named?.name === undefined
      ? undefined
      : { name: named.name },
    parallelToolCalls: request.parallel_tool_calls ?? undefined,
    reasoningEffort: reasoning?.effort ?? undefined,
    includeReasoning: (reasoning?.summary ?? "none") !== "none",
    maxOutputTokens: request.max_output_tokens ?? undefined,
    temperature: request.temperature ?? undefined,
    topP: request.top_p ?? undefined,
    responseFormat: decodeFormat(request),
  };
}

function decodeFormat({ text }: ResponsesRequest): ResponseFormat | undefined {
  const format = text?.format;
  if (format?.type !== "json_schema") return format ? { type: format.type } : undefined;
  const { type, strict, ...schema } = format;
  return { type, json_schema: { ...schema, strict: strict ?? undefined } };
}

/** The assistant's items of one turn become one message, and so do the results of its calls. */
function decodeItems(items: readonly InputItem[], toolSet: ToolSet): Message[] {
  const messages: Message[] = [];
  const add = (role: Message["role"], part: Part): void => {
    const last = messages.at(-1);
    const continues = role === "assistant" || last?.parts[0]?.kind === "tool-result";
    if (last?.role === role && continues) last.parts.push(part);
    else messages.push({ role, parts: [part] });
  };
  const addResult = (callId: string, content: ContentPart[]): void =>
    add("user", { kind: "tool-result", id: decodeCallId(callId).id, content });

  for (const item of items) {
    switch (item.type) {
      case undefined:
      case "message": {
        const parts = decodeContent(item.content);
        if (item.role === "assistant") parts.forEach((part) => add("assistant", part));
        else messages.push({ role: item.role === "user" ? "user" : "system", parts });
        break;
      }
      case "reasoning": {
        const { id, summary, content, encrypted_content } = item;
        const shown = (content?.length ? content : summary ?? []).map(({ text }) => text).join(
          "\n\n",
        );
        const data = { id: id ?? undefined, encrypted_content };
        add("assistant", decodeReasoning(shown, encrypted_content, "openai-responses", data));
        break;
      }
      case "function_call":
      case "custom_tool_call":
      case "tool_search_call":
        add("assistant", toolSet.decodeCall(item));
        break;
      case "function_call_output":
      case "custom_tool_call_output":
        addResult(item.call_id, decodeContent(item.output));
        break;
      case "tool_search_output": {
        const names = item.tools.flatMap((tool) => tool.type === "namespace" ? tool.tools : tool)
          .map((tool) => "name" in tool ? tool.name : tool.type);
        addResult(item.call_id, [textPart(`Tools found: ${names.join(", ") || "none"}`)]);
      }
    }
  }
  for (const { parts } of messages) moveReasoningFirst(parts, ({ kind }) => kind);
  return messages;
}

function decodeContent(content: string | readonly ResponsesContent[]): ContentPart[] {
  if (typeof content === "string") return [textPart(content)];
  return content.map((part) => {
    switch (part.type) {
      case "input_image": {
        const { image_url: url, detail } = part;
        return decodeChatPart({ type: "image_url", image_url: { url, detail } });
      }
      case "input_file":
        return decodeChatPart({ type: "file", file: part });
      case "refusal":
        return textPart(part.refusal);
      default:
        return textPart(part.text);
    }
  });
}
