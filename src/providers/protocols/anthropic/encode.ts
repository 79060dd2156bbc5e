import {
  isFile,
  isObject,
  type Message,
  type Metadata,
  type Part,
  type ReasoningEffort,
  type Tool,
} from "../../../core/mod.ts";
import { CallIds } from "../../history.ts";
import { listObjects, nonEmpty } from "../../wire_values.ts";
import type { ModelRequest } from "../adapter.ts";
import { encodeCacheMark, markForCaching } from "../cache_control.ts";
import {
  isImage,
  joinText,
  mergeTurns,
  NO_PARAMETERS,
  omitFields,
  parseArguments,
  readText,
  splitSystem,
  THINKING_BUDGETS,
} from "../content.ts";
import { adaptSchema, adaptToolSchema } from "./schema.ts";

export const CALL_IDS = /^[\w-]{1,64}$/;
export const DEFAULT_VERSION = "2023-06-01";
const FIRST_VERSION_WITHOUT_SAMPLING = "2026-10-21";
/** The protocol requires a cap, so one is sent even when neither caller nor model gives any. */
const FALLBACK_MAX_TOKENS = 4096;
const LEAST_THINKING_BUDGET = 1024;
/** The most of the cap that thinking may take. */
const THINKING_SHARE = 0.75;

/** Gives nothing for what the protocol refuses: blank text, and reasoning that is not signed. */
function encodeBlock(part: Part): Metadata | undefined {
  switch (part.kind) {
    case "reasoning": {
      const { signature, redacted } = part.signature?.data ?? {};
      if (nonEmpty(redacted)) return { type: "redacted_thinking", data: redacted };
      return nonEmpty(signature) ? { type: "thinking", thinking: part.text, signature } : undefined;
    }
    case "tool-call":
      return { type: "tool_use", id: part.id, name: part.name, input: parseArguments(part) };
    case "tool-result":
      return {
        type: "tool_result",
        tool_use_id: part.id,
        // A result that is an error may hold only text. Its files follow the results.
        content: part.isError ? joinText(part.content) || "Error" : encodeParts(part.content),
        is_error: part.isError,
      };
    case "bytes":
    case "url":
      return {
        type: isImage(part) ? "image" : "document",
        source: part.kind === "url"
          ? { type: "url", url: part.url }
          : { type: "base64", media_type: part.mediaType, data: part.base64 },
      };
    default: {
      const text = readText(part);
      return /\S/.test(text) ? { type: "text", text } : undefined;
    }
  }
}

/** Plain text goes as one string, which every server takes. */
function encodeParts(parts: readonly Part[], separator?: string): string | Metadata[] {
  if (parts.every(({ kind, cache }) => (kind === "text" || kind === "data") && !cache)) {
    const text = joinText(parts, separator);
    return /\S/.test(text) ? text : "";
  }
  return parts.map((part) => {
    const block = encodeBlock(part);
    if (block && part.cache) block.cache_control = encodeCacheMark(part.cache);
    return block;
  }).filter((block) => block !== undefined);
}

/** Results must lead their turn. */
function encodeTurn({ role, parts }: Message): Metadata {
  const results = parts.filter((part) => part.kind === "tool-result");
  const inOrder = results.length === 0 ||
    (results.length === parts.length && !results.some(({ isError }) => isError));
  const ordered = inOrder ? parts : [
    ...results,
    ...results.flatMap(({ isError, content }) => isError ? content.filter(isFile) : []),
    ...parts.filter(({ kind }) => kind !== "tool-result"),
  ];
  return { role, content: encodeParts(ordered) };
}

function hasContent({ content }: Metadata): boolean {
  return Array.isArray(content) ? content.length > 0 : content !== "";
}

function encodeTool(tool: Tool): Metadata {
  const { name, description, parameters = NO_PARAMETERS, strict, cache } = tool;
  return {
    name,
    description,
    input_schema: adaptToolSchema(parameters, strict),
    strict: strict || undefined,
    cache_control: encodeCacheMark(cache),
  };
}

function encodeToolChoice({ prompt }: ModelRequest): Metadata | undefined {
  const { toolChoice: choice = "auto", parallelToolCalls } = prompt;
  if (choice === "none") return { type: "none" };
  const disable_parallel_tool_use = parallelToolCalls === false || undefined;
  if (typeof choice === "object") return { type: "tool", ...choice, disable_parallel_tool_use };
  if (choice === "required") return { type: "any", disable_parallel_tool_use };
  return (prompt.toolChoice || disable_parallel_tool_use) &&
    { type: "auto", disable_parallel_tool_use };
}

function computeCap({ call, prompt }: ModelRequest): number {
  return prompt.maxOutputTokens ??
    Math.min(call.model.maxOutputTokens ?? FALLBACK_MAX_TOKENS, call.windowRoom ?? Infinity);
}

/** Whether the turn in progress began without thinking, as one that another model began does. */
function beganUnsigned(messages: readonly Metadata[]): boolean {
  const start = messages.findLastIndex(({ role, content }) =>
    role === "user" && !listObjects(content).some(({ type }) => type === "tool_result")
  );
  const first = messages.slice(start + 1).find(({ role }) => role === "assistant");
  return first !== undefined && !String(listObjects(first.content)[0]?.type).endsWith("thinking");
}

/** Thinking by a budget needs room under the cap, and cannot start in the middle of a turn. */
function encodeBudget(
  request: ModelRequest,
  wanted: number,
  messages: readonly Metadata[],
): Metadata | undefined {
  const cap = computeCap(request);
  if (cap <= LEAST_THINKING_BUDGET || beganUnsigned(messages)) return undefined;
  const fitting = wanted < cap ? wanted : Math.floor(cap * THINKING_SHARE);
  return { type: "enabled", budget_tokens: Math.max(LEAST_THINKING_BUDGET, fitting) };
}

function encodeThinking(
  request: ModelRequest,
  messages: readonly Metadata[],
): Metadata | undefined {
  const { call, quirks, prompt: { reasoningEffort: effort, includeReasoning, toolChoice } } =
    request;
  if (effort === "none") return { type: "disabled" };
  // A forced tool call cannot be asked for together with thinking.
  if (toolChoice === "required" || typeof toolChoice === "object") return undefined;
  if (quirks.adaptiveThinking === false) {
    return effort && encodeBudget(request, THINKING_BUDGETS[effort], messages);
  }
  if (!effort && !(includeReasoning && call.model.reasoning)) return undefined;
  return { type: "adaptive", display: includeReasoning ? "summarized" : undefined };
}

function encodeEffort({ prompt, quirks }: ModelRequest): ReasoningEffort | undefined {
  const effort = prompt.reasoningEffort;
  if (effort === "none" || quirks.adaptiveThinking === false) return undefined;
  return effort === "minimal" ? "low" : effort;
}

function takesSampling({ call, quirks }: ModelRequest): boolean {
  const version = call.provider.compatibility?.anthropicVersion ??
    call.prompt.native?.headers["anthropic-version"] ?? DEFAULT_VERSION;
  return quirks.sampling !== false && version < FIRST_VERSION_WITHOUT_SAMPLING;
}

export function encode(request: ModelRequest, history: readonly Message[]): Metadata {
  const { call, prompt } = request;
  const { system, turns } = splitSystem(history);
  const messages = mergeTurns(turns).map(encodeTurn).filter(hasContent);
  const thinking = encodeThinking(request, messages);
  const sampling = takesSampling(request) && (!thinking || thinking.type === "disabled");
  const effort = encodeEffort(request);
  const format = prompt.responseFormat?.type === "json_schema"
    ? { type: "json_schema", schema: adaptSchema(prompt.responseFormat.json_schema.schema) }
    : undefined;
  const body = {
    system: encodeParts(system.filter((part) => !isFile(part)), "\n\n") || undefined,
    messages,
    tools: prompt.tools?.map(encodeTool),
    tool_choice: encodeToolChoice(request),
    thinking,
    temperature: sampling ? prompt.temperature : undefined,
    top_p: sampling ? prompt.topP : undefined,
    stop_sequences: prompt.stop,
    output_config: (effort || format) && { effort, format },
  };
  return call.cachePrompt ? markForCaching(body) : body;
}

function fitBlock(block: Metadata, ids: CallIds): Metadata {
  if (block.type === "tool_use") return { ...block, id: ids.open(String(block.id)) };
  const answered = block.type === "tool_result" && ids.answer(String(block.tool_use_id));
  return answered ? { ...block, tool_use_id: answered.id } : block;
}

/** A caller who named no model, or whose cap we lowered, may ask for thinking that cannot be. */
function fitThinking(request: ModelRequest, asked: unknown, messages: Metadata[]): unknown {
  if (!isObject(asked)) return asked;
  const { quirks, prompt } = request;
  if (quirks.efforts?.length === 0) return undefined;
  if (asked.type === "enabled" && typeof asked.budget_tokens === "number") {
    const budget = encodeBudget(request, asked.budget_tokens, messages);
    return budget && { ...asked, ...budget };
  }
  if (asked.type !== "adaptive" || quirks.adaptiveThinking !== false) return asked;
  return encodeBudget(request, THINKING_BUDGETS[prompt.reasoningEffort ?? "medium"], messages);
}

export function fitNative(request: ModelRequest, given: Metadata): Metadata {
  const ids = new CallIds(CALL_IDS);
  const messages = listObjects(given.messages).map(({ role, content, ...rest }) => ({
    // Only newer models take a system message among the turns.
    role: role === "system" && request.quirks.systemRole === false ? "user" : role,
    content: Array.isArray(content)
      ? listObjects(content).map((block) => fitBlock(block, ids))
      : content,
    ...rest,
  }));
  const fixed = !takesSampling(request);
  const body = omitFields(given, {
    model: true,
    stream: true,
    temperature: fixed,
    top_p: fixed,
    top_k: fixed,
    stop_sequences: request.quirks.stop === false,
  });
  body.messages = messages;
  body.thinking = fitThinking(request, given.thinking, messages);
  const { output_config: output, context_management: management } = given;
  if (isObject(output) && output.effort && request.call.prompt.reasoningEffort) {
    body.output_config = { ...output, effort: encodeEffort(request) };
  }
  if (given.thinking && !body.thinking && isObject(management)) {
    const edits = listObjects(management.edits).filter(({ type }) =>
      !/thinking/.test(String(type))
    );
    body.context_management = { ...management, edits };
  }
  return request.call.cachePrompt ? markForCaching(body) : body;
}

export function pin(request: ModelRequest): Metadata {
  const { call, quirks, stream } = request;
  return {
    ...quirks.vertex ? { anthropic_version: "vertex-2023-10-16" } : { model: call.model.id },
    max_tokens: computeCap(request),
    stream: stream || undefined,
  };
}
