import type { ContentPart, Part } from "../../core/mod.ts";
import type { HookAnswer, HookRequest } from "./types.ts";

type Replace = (text: string) => string;

const STRINGS = /"[^"\\]*(?:\\.[^"\\]*)*"/g;
/** A card or phone number may be written as a number. */
const STRINGS_AND_NUMBERS = new RegExp(`${STRINGS.source}|-?\\d[\\d.eE+-]*`, "g");

/**
 * Copies a hook's request or answer with `replace` applied to each text in it: messages and their
 * speakers' names, reasoning, tool arguments and results, file names and URLs, tool descriptions,
 * schemas, stop sequences and provider options. JSON is changed value by value, so it stays valid.
 * Images, PDFs, and the names and ids of tools are left as they are.
 *
 * @example
 * ```ts
 * import { type Hooks, replaceText } from "@omniroute-a2a/server";
 *
 * const hideKeys = (text: string) => text.replaceAll(/sk-\w{20,}/g, "[key]");
 * export const hooks: Hooks = {
 *   before: (request) => replaceText(request, hideKeys),
 *   after: (answer) => replaceText(answer, hideKeys),
 * };
 * ```
 *
 * @throws Only what `replace` throws.
 */
export function replaceText<Value extends HookRequest | HookAnswer>(
  value: Value,
  replace: (text: string) => string,
): Value {
  const inParts = (parts: Part[]): Part[] => parts.map((part) => replaceInPart(part, replace));
  if ("parts" in value) return { ...value, parts: inParts(value.parts) };
  const { messages, tools, stop, responseFormat: format, providerOptions }: HookRequest = value;
  const inValue = <Json>(json: Json): Json => replaceInValue(json, replace, STRINGS);
  return {
    ...value,
    messages: messages.map((message) => ({
      ...message,
      parts: inParts(message.parts),
      metadata: inValue(message.metadata),
    })),
    tools: tools?.map((tool) => ({
      ...tool,
      description: inValue(tool.description),
      parameters: inValue(tool.parameters),
    })),
    stop: inValue(stop),
    responseFormat: format?.type === "json_schema"
      ? { ...format, json_schema: inValue(format.json_schema) }
      : format,
    providerOptions: inValue(providerOptions),
  };
}

function replaceInPart(part: Part, replace: Replace): Part {
  switch (part.kind) {
    case "reasoning":
      return { ...part, text: replace(part.text) };
    case "tool-call":
      return { ...part, arguments: replaceInText(part.arguments, replace) };
    case "tool-result":
      return { ...part, content: part.content.map((item) => replaceInContent(item, replace)) };
    default:
      return replaceInContent(part, replace);
  }
}

function replaceInContent(given: ContentPart, replace: Replace): ContentPart {
  const part = { ...given };
  if (part.filename) part.filename = replace(part.filename);
  if (part.metadata) part.metadata = replaceInValue(part.metadata, replace, STRINGS);
  switch (part.kind) {
    case "text":
      return { ...part, text: replaceInText(part.text, replace) };
    case "data":
      return { ...part, data: replaceInValue(part.data, replace, STRINGS_AND_NUMBERS) };
    case "url":
      return { ...part, url: replace(part.url) };
    case "bytes":
      return part;
  }
}

/** Arguments, tool results and structured answers are JSON, whose escapes would hide a match. */
function replaceInText(text: string, replace: Replace): string {
  return isJson(text) ? replaceLiterals(text, replace, STRINGS_AND_NUMBERS) : replace(text);
}

function isJson(text: string): boolean {
  if (!/^\s*[[{]/.test(text)) return false;
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}

function replaceInValue<Json>(value: Json, replace: Replace, literals: RegExp): Json {
  if (value === undefined) return value;
  return JSON.parse(replaceLiterals(JSON.stringify(value), replace, literals));
}

/** What `replace` leaves alone keeps its spelling, so that long numbers and caches survive. */
function replaceLiterals(json: string, replace: Replace, literals: RegExp): string {
  return json.replaceAll(literals, (literal) => {
    const text: string = literal.startsWith('"') ? JSON.parse(literal) : literal;
    const replaced = replace(text);
    return replaced === text ? literal : JSON.stringify(replaced);
  });
}
