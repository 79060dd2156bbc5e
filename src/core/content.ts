import type { BytesPart, Part, TextPart, ToolCallPart, UrlPart } from "../../schemas/turn.ts";

export type {
  Artifact,
  BytesPart,
  ContentPart,
  DataPart,
  Message,
  Part,
  ReasoningEffort,
  ReasoningPart,
  ResponseFormat,
  Signature,
  TextPart,
  Tool,
  ToolCallPart,
  ToolResultPart,
  UrlPart,
} from "../../schemas/turn.ts";

/** A JSON object whose values nobody has checked yet. */
export type Metadata = Record<string, unknown>;

/**
 * Makes a part that holds `text`.
 *
 * @example
 * ```ts
 * import { type Message, textPart } from "@omniroute-a2a/server";
 *
 * export const greeting: Message = { role: "user", parts: [textPart("Hello")] };
 * ```
 */
export function textPart(text: string): TextPart {
  return { kind: "text", text };
}

export function isFile(part: Part): part is BytesPart | UrlPart {
  return part.kind === "bytes" || part.kind === "url";
}

export function isToolCall(part: Part): part is ToolCallPart {
  return part.kind === "tool-call";
}

/**
 * The text parts, a line apart.
 *
 * @example
 * ```ts
 * import { textOf, textPart } from "@omniroute-a2a/server";
 *
 * console.log(textOf([textPart("Hello"), { kind: "data", data: 7 }])); // Hello
 * ```
 */
export function textOf(parts: readonly Part[]): string {
  return parts.filter((part) => part.kind === "text").map((part) => part.text).join("\n");
}
