import type { Message, ResponseFormat } from "../../core/mod.ts";
import type { Call } from "../types.ts";
import {
  type Adapter,
  addEnding,
  addText,
  addThought,
  countOutput,
  endingsOf,
  type Reading,
  samplingOf,
  tokens,
  word,
} from "./adapter.ts";
import { contentOf, isImage, type Piece } from "./content.ts";

interface WireUsage {
  prompt_tokens?: unknown;
  completion_tokens?: unknown;
  total_tokens?: unknown;
  prompt_cache_hit_tokens?: unknown;
  prompt_tokens_details?: { cached_tokens?: unknown; cache_write_tokens?: unknown };
  completion_tokens_details?: { reasoning_tokens?: unknown };
  cost?: unknown;
  is_byok?: unknown;
  cost_details?: { upstream_inference_cost?: unknown };
}

interface WireMessage {
  content?: string | { type?: unknown; text?: unknown; thinking?: { text?: unknown }[] }[];
  refusal?: unknown;
  reasoning?: unknown;
  reasoning_content?: unknown;
}

interface Payload {
  object?: unknown;
  error?: unknown;
  model?: unknown;
  combo?: unknown;
  usage?: WireUsage;
  x_groq?: { usage?: WireUsage; error?: unknown };
  choices?: {
    message?: WireMessage;
    delta?: WireMessage;
    finish_reason?: unknown;
    usage?: WireUsage;
    error?: unknown;
  }[];
}

const ENDINGS = endingsOf({
  length: ["length", "model_length", "max_tokens"],
  filter: ["content_filter"],
  failed: ["error", "abort", "aborted", "insufficient_system_resource"],
});

function partOf(piece: Piece): unknown {
  if (typeof piece === "string") return { type: "text", text: piece };
  const url = piece.url ?? `data:${piece.mediaType};base64,${piece.base64}`;
  if (isImage(piece)) return { type: "image_url", image_url: { url } };
  return { type: "file", file: { filename: piece.filename ?? "document.pdf", file_data: url } };
}

function messageOf(message: Message): unknown {
  const content = contentOf(message);
  return { role: message.role, content: Array.isArray(content) ? content.map(partOf) : content };
}

function formatOf(format: ResponseFormat | undefined): ResponseFormat | undefined {
  if (format?.type !== "json_schema") return format;
  const { json_schema } = format;
  return { ...format, json_schema: { ...json_schema, name: json_schema.name ?? "answer" } };
}

/** On a user's own provider key, OpenRouter's `cost` is only its fee. The provider bills the rest. */
function reportedCost({ cost, is_byok, cost_details }: WireUsage): number | undefined {
  const upstream = is_byok === true ? cost_details?.upstream_inference_cost : 0;
  if (typeof cost !== "number" || typeof upstream !== "number") return undefined;
  return cost >= 0 && upstream >= 0 ? cost + upstream : undefined;
}

function readUsage(wire: WireUsage, reading: Reading): void {
  const { usage } = reading;
  reading.costUsd = reportedCost(wire) ?? reading.costUsd;
  const prompt = tokens(wire.prompt_tokens);
  if (prompt !== undefined) {
    const details = wire.prompt_tokens_details;
    usage.cacheRead = tokens(details?.cached_tokens) ?? tokens(wire.prompt_cache_hit_tokens) ?? 0;
    usage.cacheWrite = tokens(details?.cache_write_tokens) ?? 0;
    usage.input = Math.max(0, prompt - usage.cacheRead - usage.cacheWrite);
  }
  const total = tokens(wire.total_tokens);
  const generated = prompt === undefined || total === undefined ? 0 : Math.max(0, total - prompt);
  const completion = tokens(wire.completion_tokens) ?? (generated || undefined);
  if (completion !== undefined) {
    const reasoning = tokens(wire.completion_tokens_details?.reasoning_tokens) ?? 0;
    // xAI and Gemini count reasoning outside the completion, which only the total gives away.
    const beyond = generated - completion;
    const cached = (usage.cacheRead ?? 0) + (usage.cacheWrite ?? 0);
    const apart = beyond > 0 && (beyond === reasoning || beyond !== cached) ? beyond : 0;
    countOutput(reading, completion + apart, Math.max(reasoning, apart));
  }
}

function readMessage(message: WireMessage, reading: Reading): void {
  const { content } = message;
  if (!Array.isArray(content)) addText(reading, content);
  else {
    for (const part of content) {
      if (part.type === "text") addText(reading, part.text);
      else if (!Array.isArray(part.thinking)) addThought(reading, part.thinking);
      else for (const { text } of part.thinking) addThought(reading, text);
    }
  }
  const thought = message.reasoning || message.reasoning_content;
  if (thought) addThought(reading, thought);
  if (word(message.refusal)) {
    reading.ending = "filter";
    reading.reason = `${reading.reason ?? ""}${message.refusal}`;
  }
}

/** OpenAI Chat Completions, and the servers that copy it. */
export const openai: Adapter = {
  authHeader: "authorization",
  path: () => "/chat/completions",

  body(call: Call): unknown {
    const { provider: { compatibility }, model, prompt } = call;
    const { temperature, topP } = samplingOf(call);
    const stream = call.onEvents !== undefined;
    const cap = compatibility?.maxTokensField ?? model.maxTokensField ?? "max_tokens";
    return {
      model: model.id,
      messages: prompt.messages.map(messageOf),
      stream,
      stream_options: stream && compatibility?.streamOptions !== false
        ? { include_usage: true }
        : undefined,
      temperature,
      top_p: topP,
      stop: prompt.stop,
      response_format: formatOf(prompt.responseFormat),
      [cap]: prompt.maxOutputTokens,
    };
  },

  read(payload: Payload, reading: Reading): void {
    const choice = payload.choices?.[0];
    if (payload.error || payload.object === "error") reading.error = payload;
    else if (choice?.error) reading.error = choice;
    else if (payload.x_groq?.error) reading.error = payload.x_groq;
    reading.model = word(payload.model) ?? reading.model;
    reading.combo = word(payload.combo) ?? reading.combo;
    const message = choice?.delta ?? choice?.message;
    if (message) readMessage(message, reading);
    const usage = payload.usage ?? payload.x_groq?.usage ?? choice?.usage;
    if (usage) readUsage(usage, reading);
    addEnding(reading, choice?.finish_reason, ENDINGS);
    // Small servers leave the field out, whereas null says that the answer is unfinished.
    reading.endingOptional = choice?.finish_reason !== null;
  },
};
