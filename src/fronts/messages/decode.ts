import type {
  AnthropicTool,
  InputBlock,
  MessagesRequest,
  ResultBlock,
} from "../../../schemas/fronts/messages.ts";
import { decodeChatPart } from "../../chat/mod.ts";
import {
  type ContentPart,
  type Message,
  type Part,
  type ReasoningEffort,
  textPart,
  type Tool,
} from "../../core/mod.ts";
import type { Prompt } from "../../providers/mod.ts";
import { moveReasoningFirst } from "../blocks.ts";
import type { Untranslatable } from "../body.ts";
import { decodeCallId, decodeReasoning } from "../signatures.ts";

/** The thinking budgets from which the next effort is the nearer. */
const MEDIUM_BUDGET = 4_096;
const HIGH_BUDGET = 16_384;

export function decodePrompt(request: MessagesRequest, found: Untranslatable): Prompt {
  const { system, thinking, tool_choice: choice } = request;
  const format = request.output_config?.format ?? request.output_format;
  const messages: Message[] = [];
  if (system?.length) messages.push({ role: "system", parts: decodeContent(system, found) });
  for (const { role, content } of request.messages) {
    const message = { role, parts: decodeContent(content, found) };
    if (role === "assistant") moveReasoningFirst(message.parts, ({ kind }) => kind);
    messages.push(message);
  }
  return {
    messages: found.countIn(messages),
    tools: request.tools?.map(decodeTool),
    toolChoice: choice?.type === "tool"
      ? { name: choice.name }
      : choice?.type === "any"
      ? "required"
      : choice?.type,
    parallelToolCalls: choice?.disable_parallel_tool_use ? false : undefined,
    reasoningEffort: decodeEffort(request),
    includeReasoning: thinking
      ? thinking.type !== "disabled" && thinking.display !== "omitted"
      : false,
    maxOutputTokens: request.max_tokens ?? undefined,
    temperature: request.temperature ?? undefined,
    topP: request.top_p ?? undefined,
    stop: request.stop_sequences ?? undefined,
    responseFormat: format
      ? { type: "json_schema", json_schema: { schema: format.schema } }
      : undefined,
  };
}

function decodeEffort({ thinking, output_config }: MessagesRequest): ReasoningEffort | undefined {
  if (thinking?.type === "disabled") return "none";
  const budget = thinking?.budget_tokens;
  if (output_config?.effort || !budget) return output_config?.effort ?? undefined;
  return budget < MEDIUM_BUDGET ? "low" : budget < HIGH_BUDGET ? "medium" : "high";
}

function decodeTool(tool: AnthropicTool): Tool {
  const { name, description, input_schema, input_examples: examples, strict } = tool;
  return {
    name,
    description: examples?.length
      ? `${description ?? ""}\n\nExamples of its input: ${JSON.stringify(examples)}`
      : description ?? undefined,
    parameters: input_schema,
    strict: strict ?? undefined,
    cache: decodeCache(tool),
  };
}

function decodeContent(content: string | readonly InputBlock[], found: Untranslatable): Part[] {
  if (typeof content === "string") return [textPart(content)];
  const parts: Part[] = [];
  for (const block of content) {
    for (const part of decodeBlock(block, found)) parts.push(part);
    const last = parts.at(-1);
    if (last && "cache_control" in block) last.cache = decodeCache(block);
  }
  return parts;
}

function decodeBlock(block: InputBlock, found: Untranslatable): Part[] {
  switch (block.type) {
    case "thinking": {
      const { thinking, signature } = block;
      return [decodeReasoning(thinking, signature, "anthropic", { signature })];
    }
    case "redacted_thinking":
      return [decodeReasoning("", block.data, "anthropic", { redacted: block.data })];
    case "tool_use": {
      const { name, input } = block;
      const { id, signature } = decodeCallId(block.id);
      return [{ kind: "tool-call", id, name, arguments: JSON.stringify(input), signature }];
    }
    case "tool_result":
      return [{
        kind: "tool-result",
        id: decodeCallId(block.tool_use_id).id,
        content: decodePlain(block.content ?? [], found),
        isError: block.is_error ?? undefined,
      }];
    default:
      return decodePlainBlock(block, found);
  }
}

function decodePlain(
  content: string | readonly ResultBlock[],
  found: Untranslatable,
): ContentPart[] {
  return typeof content === "string"
    ? [textPart(content)]
    : content.flatMap((block) => decodePlainBlock(block, found));
}

function decodePlainBlock(block: ResultBlock, found: Untranslatable): ContentPart[] {
  switch (block.type) {
    case "text":
      return [textPart(block.text)];
    case "tool_reference":
      return [textPart(`The tool ${block.tool_name} can be called.`)];
    case "image": {
      const { source } = block;
      return source.type === "url"
        ? [decodeChatPart({ type: "image_url", image_url: source.url })]
        : [{ kind: "bytes", base64: source.data, mediaType: source.media_type }];
    }
    case "document": {
      const { source, title, context, citations } = block;
      if (citations?.enabled) found.add("citations");
      const notes = [title, context].flatMap((note) => note ? textPart(note) : []);
      if (source.type === "text") return [...notes, textPart(source.data)];
      if (source.type === "content") return [...notes, ...decodePlain(source.content, found)];
      if (source.type === "url") {
        return [{ kind: "url", url: source.url, mediaType: "application/pdf" }];
      }
      return [...notes, { kind: "bytes", base64: source.data, mediaType: source.media_type }];
    }
  }
}

function decodeCache({ cache_control }: Pick<AnthropicTool, "cache_control">): Tool["cache"] {
  return cache_control ? { ttl: cache_control.ttl } : undefined;
}
