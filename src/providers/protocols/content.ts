// What the protocols' encoders share.
import {
  type BytesPart,
  isFile,
  isObject,
  type Message,
  type Metadata,
  type Part,
  type ReasoningEffort,
  type ResponseFormat,
  type ToolCallPart,
  type UrlPart,
} from "../../core/mod.ts";
import { parseJson } from "../wire_values.ts";

export type FilePart = BytesPart | UrlPart;

export const NO_PARAMETERS = { type: "object", properties: {} };

/** Tokens to think for, where a model takes a budget and not a level. */
export const THINKING_BUDGETS: Record<ReasoningEffort, number> = {
  none: 0,
  minimal: 1024,
  low: 2048,
  medium: 8192,
  high: 16_384,
  xhigh: 24_576,
  max: 24_576,
};

export function isImage({ mediaType }: FilePart): boolean {
  return mediaType?.startsWith("image/") ?? false;
}

export function encodeFileUrl(file: FilePart): string {
  return file.kind === "url" ? file.url : `data:${file.mediaType};base64,${file.base64}`;
}

/** A text or data part as text. Any other part gives none. */
export function readText(part: Part): string {
  if (part.kind === "text") return part.text;
  return part.kind === "data" ? JSON.stringify(part.data ?? null) : "";
}

export function joinText(parts: readonly Part[], separator = "\n"): string {
  let joined = "";
  for (const part of parts) {
    const text = readText(part);
    if (text !== "") joined = joined === "" ? text : joined + separator + text;
  }
  return joined;
}

/** Content as one string when it is all text, which every server takes, and else as blocks. */
export function encodeContent(
  parts: readonly Part[],
  encodeText: (text: string) => Metadata,
  encodeFile: (file: FilePart) => Metadata,
): string | Metadata[] {
  if (!parts.some(isFile)) return joinText(parts);
  return parts.flatMap((part) => {
    if (isFile(part)) return [encodeFile(part)];
    const text = readText(part);
    return text === "" ? [] : [encodeText(text)];
  });
}

/** For protocols that take only an object. Arguments that are none go back as they were written. */
export function parseArguments(call: ToolCallPart): Metadata {
  const parsed = parseJson(call.arguments || "{}");
  return isObject(parsed) ? parsed : { invalid_arguments: call.arguments };
}

/** OpenAI's protocols require a schema to have a name. */
export function nameSchema(format: Extract<ResponseFormat, { type: "json_schema" }>): Metadata {
  return { ...format.json_schema, name: format.json_schema.name ?? "answer" };
}

/** Parts the system prompt from the turns, for protocols that keep it apart and need a turn. */
export function splitSystem(messages: readonly Message[]): { system: Part[]; turns: Message[] } {
  const system = messages.filter(({ role }) => role === "system").flatMap(({ parts }) => parts);
  const turns = messages.filter(({ role }) => role !== "system");
  return turns.length > 0 ? { system, turns } : {
    system: [],
    turns: [{ role: "user", parts: system }],
  };
}

/** Adjacent turns of one role as one, for protocols that want a call's results in the next turn. */
export function mergeTurns(turns: readonly Message[]): Message[] {
  const merged: Message[] = [];
  for (const turn of turns) {
    const { role, parts } = turn;
    const last = merged.at(-1);
    const inLoop = last?.role === role &&
      (hasToolParts(parts) || hasToolParts(last.parts.slice(-1)));
    if (inLoop) { for (const part of parts) last.parts.push(part); }
    else merged.push({ ...turn, parts: [...parts] });
  }
  return merged;
}

function hasToolParts(parts: readonly Part[]): boolean {
  return parts.some(({ kind }) => kind === "tool-call" || kind === "tool-result");
}

/** `body` without the fields for which `refused` is true. */
export function omitFields(body: Metadata, refused: Record<string, boolean>): Metadata {
  return Object.fromEntries(Object.entries(body).filter(([field]) => refused[field] !== true));
}
