import {
  isFile,
  isObject,
  isToolCall,
  type Message,
  type Metadata,
  type Part,
  textPart,
  type Tool,
  type ToolCallPart,
  type ToolResultPart,
} from "../../../core/mod.ts";
import { CallIds } from "../../history.ts";
import type { Quirks } from "../../quirks.ts";
import { listObjects, nonEmpty } from "../../wire_values.ts";
import type { ModelRequest } from "../adapter.ts";
import { encodeCacheMark, markForCaching } from "../cache_control.ts";
import {
  encodeContent,
  encodeFileUrl,
  type FilePart,
  isImage,
  joinText,
  mergeTurns,
  nameSchema,
  NO_PARAMETERS,
  omitFields,
} from "../content.ts";
import { REASONING_FIELDS } from "./decode.ts";

export const CALL_IDS = /^[\w.:-]{1,40}$/;

/** Stands for reasoning that another model did. Some vendors take an empty string as missing. */
const NO_REASONING = " ";

function encodeText(text: string): Metadata {
  return { type: "text", text };
}

function encodeFile(file: FilePart): Metadata {
  const url = encodeFileUrl(file);
  return isImage(file)
    ? { type: "image_url", image_url: { url, detail: nonEmpty(file.metadata?.detail) } }
    : { type: "file", file: { filename: file.filename ?? "document.pdf", file_data: url } };
}

function encodeParts(parts: readonly Part[], { caching }: Quirks): string | Metadata[] {
  if (caching !== "cache_control" || !parts.some((part) => part.cache)) {
    return encodeContent(parts, encodeText, encodeFile);
  }
  return parts.map((part) => ({
    ...isFile(part) ? encodeFile(part) : encodeText(joinText([part])),
    cache_control: encodeCacheMark(part.cache),
  })).filter((block: Metadata) => block.text !== "");
}

function encodeCall({ id, name, arguments: written, signature }: ToolCallPart): Metadata {
  return {
    id,
    type: "function",
    function: { name, arguments: written || "{}" },
    extra_content: signature?.data.extra_content,
  };
}

/** Reasoning goes back in the form that it came in, or that the vendor demands. */
function encodeReasoning(parts: readonly Part[], { echoReasoning }: Quirks): Metadata | undefined {
  const reasoning = parts.filter((part) => part.kind === "reasoning");
  if (reasoning.length === 0 && !echoReasoning) return undefined;
  const details = reasoning.flatMap((part) => listObjects(part.signature?.data.reasoning_details));
  if (details.length > 0) return { reasoning_details: details };
  const field = echoReasoning
    ? "reasoning_content"
    : REASONING_FIELDS.find((field) =>
      reasoning.some((part) => part.signature?.data.field === field)
    );
  return field && { [field]: reasoning.map(({ text }) => text).join("") || NO_REASONING };
}

function encodeAssistant({ parts, metadata }: Message, quirks: Quirks): Metadata[] {
  const content = encodeParts(parts, quirks);
  const calls = parts.filter(isToolCall);
  if (content.length === 0 && calls.length === 0) return [];
  return [{
    role: "assistant",
    name: nonEmpty(metadata?.name),
    content: content.length > 0 ? content : null,
    tool_calls: calls.length > 0 ? calls.map(encodeCall) : undefined,
    ...encodeReasoning(parts, quirks),
  }];
}

function encodeResult({ id, content, isError, cache }: ToolResultPart, quirks: Quirks): Metadata {
  const text = joinText(content) || (content.some(isFile) ? "The files follow." : "");
  const part: Part = { kind: "text", text: isError ? `Error: ${text}` : text, cache };
  return { role: "tool", tool_call_id: id, content: encodeParts([part], quirks) };
}

/** A tool message holds only text, so a result's files follow in a user message. */
function encodeMessage(message: Message, quirks: Quirks): Metadata[] {
  const { role, parts, metadata } = message;
  if (role === "assistant") return encodeAssistant(message, quirks);
  const name = nonEmpty(metadata?.name);
  const results = parts.filter((part) => part.kind === "tool-result");
  if (results.length === 0) return [{ role, name, content: encodeParts(parts, quirks) }];
  const files = results.filter(({ content }) => content.some(isFile))
    .flatMap((
      { id, content },
    ) => [textPart(`From the result of ${id}:`), ...content.filter(isFile)]);
  const content = encodeParts([...files, ...parts], quirks);
  return [
    ...results.map((result) => encodeResult(result, quirks)),
    ...content.length > 0 ? [{ role, name, content }] : [],
  ];
}

function encodeTool(tool: Tool, { strictTools, caching }: Quirks): Metadata {
  const { name, description, parameters = NO_PARAMETERS, strict, cache } = tool;
  return {
    type: "function",
    function: { name, description, parameters, strict: strictTools === false ? undefined : strict },
    cache_control: caching === "cache_control" ? encodeCacheMark(cache) : undefined,
  };
}

function encodeEffort({ prompt: { reasoningEffort: effort }, quirks }: ModelRequest): Metadata {
  if (!effort) return {};
  const on = effort !== "none";
  const level = { reasoning_effort: on && quirks.effortField !== false ? effort : undefined };
  switch (quirks.reasoningSwitch) {
    case "thinking":
      return { ...level, thinking: { type: on ? "enabled" : "disabled" } };
    case "enable_thinking":
      return { ...level, enable_thinking: on };
    case "reasoning.enabled":
      return { ...level, reasoning: { enabled: on } };
    case "reasoning.effort":
      return { reasoning: { effort } };
    default:
      return quirks.effortField === false ? {} : { reasoning_effort: effort };
  }
}

function askForCaching({ call, quirks }: ModelRequest, body: Metadata): Metadata {
  if (!call.cachePrompt || !quirks.caching) return body;
  if (quirks.caching === "cache_control") return markForCaching(body);
  return { prompt_cache_key: call.conversationKey(), ...body };
}

export function encode(request: ModelRequest, messages: readonly Message[]): Metadata {
  const { prompt, quirks } = request;
  const { toolChoice: choice, responseFormat: format } = prompt;
  return askForCaching(request, {
    messages: mergeTurns(messages).flatMap((message) => encodeMessage(message, quirks)),
    tools: prompt.tools?.map((tool) => encodeTool(tool, quirks)),
    tool_choice: typeof choice === "object" ? { type: "function", function: choice } : choice,
    parallel_tool_calls: prompt.parallelToolCalls,
    response_format: format?.type === "json_schema"
      ? { type: format.type, json_schema: nameSchema(format) }
      : format,
    temperature: prompt.temperature,
    top_p: prompt.topP,
    stop: prompt.stop,
    [quirks.seedField ?? "seed"]: prompt.seed,
    ...encodeEffort(request),
  });
}

/** Fits one message of a caller's, whose history another vendor may have written. */
function fitMessage(
  message: Metadata,
  { call, quirks }: ModelRequest,
  ids: CallIds,
): Metadata {
  const { role, tool_calls: calls, tool_call_id: answered } = message;
  const instructs = role === "system" || role === "developer";
  if (instructs && quirks.systemRole === false) return { ...message, role: "user" };
  // Every server takes `system`, and only OpenAI's is sure to take `developer`.
  if (role === "developer" && call.provider.vendor !== "openai") {
    return { ...message, role: "system" };
  }
  if (typeof answered === "string") {
    return { ...message, tool_call_id: ids.answer(answered)?.id ?? answered };
  }
  if (role !== "assistant") return message;
  return {
    ...message,
    tool_calls: Array.isArray(calls)
      ? listObjects(calls).map((made) => ({ ...made, id: ids.open(String(made.id)) }))
      : calls,
    ...quirks.echoReasoning === false && { reasoning_content: undefined },
    ...quirks.echoReasoning && { reasoning_content: message.reasoning_content || NO_REASONING },
  };
}

function fitTool(tool: Metadata): Metadata {
  return isObject(tool.function)
    ? { ...tool, function: omitFields(tool.function, { strict: true }) }
    : tool;
}

export function fitNative(request: ModelRequest, body: Metadata): Metadata {
  const { call: { prompt: given }, prompt, quirks } = request;
  const ids = new CallIds(quirks.callIds ?? CALL_IDS);
  // A caller who wrote the vendor's own reasoning field knows better than we do.
  const translatesEffort = typeof body.reasoning_effort === "string" && given.reasoningEffort;
  const kept = omitFields(body, {
    max_tokens: true,
    max_completion_tokens: true,
    stream_options: true,
    ...Object.fromEntries(quirks.refusedHints?.map((field) => [field, true]) ?? []),
    temperature: quirks.sampling === false,
    top_p: quirks.sampling === false,
    stop: given.stop?.length !== prompt.stop?.length,
    seed: quirks.seed === false || quirks.seedField !== undefined,
    reasoning_effort: Boolean(translatesEffort),
  });
  return askForCaching(request, {
    stop: prompt.stop,
    [quirks.seedField ?? "seed"]: prompt.seed,
    ...translatesEffort && encodeEffort(request),
    ...kept,
    messages: listObjects(body.messages).map((message) => fitMessage(message, request, ids)),
    ...quirks.strictTools === false && Array.isArray(body.tools) &&
      { tools: listObjects(body.tools).map(fitTool) },
  });
}

export function pin({ call, prompt, quirks, stream }: ModelRequest): Metadata {
  return {
    model: call.model.id,
    stream,
    stream_options: stream && quirks.streamOptions !== false ? { include_usage: true } : undefined,
    [quirks.maxTokensField ?? "max_tokens"]: prompt.maxOutputTokens,
  };
}
