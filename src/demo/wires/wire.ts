import type { Metadata } from "../../core/mod.ts";
import type { Usage } from "../../providers/mod.ts";

export interface ToolCall {
  /** Gemini's calls have none. */
  id: string;
  name: string;
  /** JSON, or text that is meant not to be. */
  arguments: string;
}

/** An answer for a simulated provider to give. */
export interface Answer {
  model: string;
  chunks: readonly string[];
  reasoning?: string | undefined;
  /** Signs the reasoning; in Gemini's protocol, the first tool call. */
  signature?: string | undefined;
  toolCalls?: readonly ToolCall[] | undefined;
  /** `null` reports none. */
  usage: Usage | null;
  /** "stop", "length" or "filter". Any other word is sent as it is. */
  finish: string;
}

/** A streamed answer as SSE frames: those before the text, one for each chunk, and the rest. */
export interface Frames {
  opening: string[];
  text: string[];
  closing: string[];
}

/** What a request says about tools. */
export interface ToolUse {
  tools: { name: string; parameters: Metadata | undefined }[];
  /** The results that the request ends with, as text. */
  results: string[];
}

/** The server's side of one protocol. */
export interface Wire {
  whole(answer: Answer): object;
  frames(answer: Answer): Frames;
  error(status: number, message: string): object;
  /** `body` is a request as our own adapter writes it. */
  readToolUse(body: object): ToolUse;
}

export function frame(data: object | string, event?: string): string {
  const payload = typeof data === "string" ? data : JSON.stringify(data);
  return `${event ? `event: ${event}\n` : ""}data: ${payload}\n\n`;
}

/** A frame whose data repeats its name. */
export function namedFrame(type: string, rest?: object): string {
  return frame({ type, ...rest }, type);
}

export function countPrompt({ input, cacheRead, cacheWrite }: Usage): number {
  return input + cacheRead + cacheWrite;
}

/** Arguments are streamed in pieces that are no JSON by themselves. */
export function halve(text: string): string[] {
  return [text.slice(0, text.length / 2), text.slice(text.length / 2)];
}

/** The items at the end of `list` for which `holds` is true. */
export function takeTrailing<Item>(list: Item[], holds: (item: Item) => boolean): Item[] {
  return list.slice(list.findLastIndex((item) => !holds(item)) + 1);
}

export function asText(value: unknown): string {
  return typeof value === "string" ? value : JSON.stringify(value);
}
