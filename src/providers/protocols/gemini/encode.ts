import {
  isFile,
  isObject,
  isToolCall,
  type Message,
  type Metadata,
  type Part,
  type ToolResultPart,
} from "../../../core/mod.ts";
import type { Prompt } from "../../prompt.ts";
import { clampEffort } from "../../quirks.ts";
import { nonEmpty } from "../../wire_values.ts";
import type { ModelRequest } from "../adapter.ts";
import {
  type FilePart,
  joinText,
  mergeTurns,
  parseArguments,
  readText,
  splitSystem,
  THINKING_BUDGETS,
} from "../content.ts";

/** What Gemini takes in place of a signature, on a call that another model made. */
const PLACEHOLDER_SIGNATURE = "skip_thought_signature_validator";
const MODES = { auto: "AUTO", none: "NONE", required: "ANY" };

/** Before Gemini 3, calls had no ids, needed no signatures, and their results held no files. */
function isLegacy({ call }: ModelRequest): boolean {
  return /gemini-[12]\./.test(call.model.id);
}

function encodeFile(file: FilePart): Metadata {
  const { mediaType: mimeType = "application/octet-stream" } = file;
  return file.kind === "url"
    ? { fileData: { mimeType, fileUri: file.url } }
    : { inlineData: { mimeType, data: file.base64 } };
}

function encodeResponse({ content, isError }: ToolResultPart): Metadata {
  const [first] = content;
  const data = content.length === 1 && first?.kind === "data" ? first.data : joinText(content);
  if (isError) return { error: data };
  return isObject(data) ? data : { output: data };
}

function encodePart(part: Part, request: ModelRequest): Metadata | undefined {
  const thoughtSignature = nonEmpty(part.signature?.data.thoughtSignature);
  if (isFile(part)) return encodeFile(part);
  if (part.kind === "reasoning") {
    return thoughtSignature ? { text: part.text, thought: true, thoughtSignature } : undefined;
  }
  if (part.kind === "text" || part.kind === "data") {
    const text = readText(part);
    return text === "" ? undefined : { text, thoughtSignature };
  }
  const id = isLegacy(request) || request.quirks.vertex ? undefined : part.id;
  return part.kind === "tool-call"
    ? { functionCall: { id, name: part.name, args: parseArguments(part) }, thoughtSignature }
    : { functionResponse: { id, name: part.name, response: encodeResponse(part) } };
}

/** Results go first, in their calls' order, by which Gemini matches them. Their files follow. */
function orderResults(parts: Part[], asked: readonly Part[]): Part[] {
  const results = parts.filter((part) => part.kind === "tool-result");
  if (results.length === 0) return parts;
  const positions = new Map(asked.filter(isToolCall).map(({ id }, position) => [id, position]));
  return [
    ...results.sort((a, b) => (positions.get(a.id) ?? 0) - (positions.get(b.id) ?? 0)),
    ...results.flatMap(({ content }) => content.filter(isFile)),
    ...parts.filter(({ kind }) => kind !== "tool-result"),
  ];
}

function encodeTurns(turns: readonly Message[], request: ModelRequest): Metadata[] {
  return turns.map((turn, index) => {
    const parts = orderResults(turn.parts, turns[index - 1]?.parts ?? [])
      .map((part) => encodePart(part, request)).filter((part) => part !== undefined);
    // Of parallel calls, only the first is signed.
    const firstCall = parts.find((part) => part.functionCall);
    if (firstCall && !isLegacy(request)) firstCall.thoughtSignature ??= PLACEHOLDER_SIGNATURE;
    return { role: turn.role === "assistant" ? "model" : "user", parts };
  }).filter(({ parts }) => parts.length > 0);
}

function encodeToolConfig({ toolChoice: choice, tools }: Prompt): Metadata | undefined {
  if (typeof choice === "object") {
    return { functionCallingConfig: { mode: "ANY", allowedFunctionNames: [choice.name] } };
  }
  const strict = (choice ?? "auto") === "auto" && tools?.some((tool) => tool.strict);
  const mode = strict ? "VALIDATED" : choice && MODES[choice];
  return mode ? { functionCallingConfig: { mode } } : undefined;
}

function encodeThinking({ prompt, quirks }: ModelRequest): Metadata | undefined {
  const { reasoningEffort: effort, includeReasoning } = prompt;
  const includeThoughts = includeReasoning || undefined;
  if (!effort) return includeThoughts && { includeThoughts };
  if (effort === "none") return { thinkingBudget: 0 };
  if (quirks.adaptiveThinking === false) {
    return { includeThoughts, thinkingBudget: THINKING_BUDGETS[effort] };
  }
  const level = clampEffort(effort, quirks.efforts ?? ["minimal", "low", "medium", "high"]);
  return { includeThoughts, thinkingLevel: level?.toUpperCase() };
}

export function encode(request: ModelRequest, messages: readonly Message[]): Metadata {
  const { prompt } = request;
  const { system, turns } = splitSystem(messages);
  const instruction = joinText(system, "\n\n");
  const format = prompt.responseFormat;
  const functionDeclarations = prompt.tools?.map(({ name, description, parameters }) => ({
    name,
    description,
    parametersJsonSchema: parameters,
  }));
  return {
    systemInstruction: instruction ? { parts: [{ text: instruction }] } : undefined,
    contents: encodeTurns(mergeTurns(turns), request),
    tools: functionDeclarations && [{ functionDeclarations }],
    toolConfig: encodeToolConfig(prompt),
    generationConfig: {
      temperature: prompt.temperature,
      topP: prompt.topP,
      seed: prompt.seed,
      stopSequences: prompt.stop,
      responseMimeType: format && format.type !== "text" ? "application/json" : undefined,
      responseJsonSchema: format?.type === "json_schema" ? format.json_schema.schema : undefined,
      thinkingConfig: encodeThinking(request),
    },
  };
}
