import {
  isObject,
  type Message,
  type Metadata,
  type Part,
  type ResponseFormat,
  type Tool,
} from "../../../core/mod.ts";
import { nonEmpty } from "../../wire_values.ts";
import type { ModelRequest } from "../adapter.ts";
import {
  encodeContent,
  encodeFileUrl,
  type FilePart,
  isImage,
  joinText,
  nameSchema,
  NO_PARAMETERS,
  omitFields,
  readText,
} from "../content.ts";

/** With nothing stored at the provider, reasoning can be carried on only in this form. */
const ENCRYPTED_REASONING = "reasoning.encrypted_content";

function encodeFile(file: FilePart): Metadata {
  const url = encodeFileUrl(file);
  if (isImage(file)) {
    return {
      type: "input_image",
      image_url: url,
      detail: nonEmpty(file.metadata?.detail) ?? "auto",
    };
  }
  return file.kind === "url"
    ? { type: "input_file", file_url: url }
    : { type: "input_file", filename: file.filename ?? "document.pdf", file_data: url };
}

function encodeInput(parts: readonly Part[]): string | Metadata[] {
  return encodeContent(parts, (text) => ({ type: "input_text", text }), encodeFile);
}

/** Items have no ids but for reasoning's, since the provider would look them up in its storage. */
function encodeOutput(part: Part): Metadata | [] {
  if (part.kind === "tool-call") {
    const { id, name, arguments: written } = part;
    return { type: "function_call", call_id: id, name, arguments: written || "{}" };
  }
  if (part.kind === "reasoning") {
    const { id, encrypted_content } = part.signature?.data ?? {};
    if (!nonEmpty(encrypted_content)) return [];
    const summary = part.text === "" ? [] : [{ type: "summary_text", text: part.text }];
    return { type: "reasoning", id: nonEmpty(id), summary, encrypted_content };
  }
  const content = readText(part);
  return content === "" ? [] : { role: "assistant", content };
}

function encodeMessage({ role, parts }: Message): Metadata[] {
  if (role === "assistant") return parts.flatMap<Metadata>(encodeOutput);
  const results = parts.filter((part) => part.kind === "tool-result").map((result) => ({
    type: "function_call_output",
    call_id: result.id,
    output: result.isError ? `Error: ${joinText(result.content)}` : encodeInput(result.content),
  }));
  const content = encodeInput(parts);
  return content.length > 0 || results.length === 0 ? [...results, { role, content }] : results;
}

/** Unlike in Chat Completions, a tool is strict unless it says otherwise. */
function encodeTool(tool: Tool): Metadata {
  const { name, description, parameters = NO_PARAMETERS, strict = false } = tool;
  return { type: "function", name, description, parameters, strict };
}

function encodeFormat(format: ResponseFormat): Metadata {
  return format.type === "json_schema" ? { type: format.type, ...nameSchema(format) } : format;
}

function mayReason({ quirks }: ModelRequest): boolean {
  return quirks.efforts?.length !== 0;
}

function findCacheKey({ call, quirks }: ModelRequest): string | undefined {
  const wanted = call.cachePrompt && quirks.caching === "prompt_cache_key";
  return wanted ? call.conversationKey() : undefined;
}

export function encode(request: ModelRequest, messages: readonly Message[]): Metadata {
  const { toolChoice: choice, responseFormat: format, reasoningEffort: effort, ...prompt } =
    request.prompt;
  const summary = prompt.includeReasoning ? "auto" : undefined;
  return {
    input: messages.flatMap(encodeMessage),
    tools: prompt.tools?.map(encodeTool),
    tool_choice: typeof choice === "object" ? { type: "function", ...choice } : choice,
    parallel_tool_calls: prompt.parallelToolCalls,
    text: format && { format: encodeFormat(format) },
    temperature: prompt.temperature,
    top_p: prompt.topP,
    reasoning: (effort || summary) && { effort, summary },
    include: mayReason(request) ? [ENCRYPTED_REASONING] : undefined,
    prompt_cache_key: findCacheKey(request),
  };
}

/** Reasoning that is only an id would be looked up among what other callers have stored. */
function isSelfContained(item: unknown): boolean {
  return !isObject(item) || item.type !== "reasoning" || Boolean(item.encrypted_content);
}

export function fitNative(request: ModelRequest, given: Metadata): Metadata {
  const { call, prompt, quirks, stream } = request;
  const { input, include, reasoning } = given;
  const body = omitFields(given, {
    max_output_tokens: true,
    stream_options: !stream,
    temperature: quirks.sampling === false,
    top_p: quirks.sampling === false,
    reasoning: !mayReason(request),
  });
  if (isObject(reasoning) && call.prompt.reasoningEffort && mayReason(request)) {
    body.reasoning = { ...reasoning, effort: prompt.reasoningEffort };
  }
  const others = [include ?? []].flat().filter((name) => name !== ENCRYPTED_REASONING);
  return {
    prompt_cache_key: findCacheKey(request),
    ...body,
    input: Array.isArray(input) ? input.filter(isSelfContained) : input,
    include: mayReason(request) ? [...others, ENCRYPTED_REASONING] : others,
  };
}

export function pin({ call, prompt, stream }: ModelRequest): Metadata {
  return { model: call.model.id, stream, store: false, max_output_tokens: prompt.maxOutputTokens };
}
