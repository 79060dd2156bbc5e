import type { Call, Usage } from "../types.ts";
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
import { isImage, type Piece, splitSystem } from "./content.ts";

interface WireUsage {
  input_tokens?: unknown;
  cache_read_input_tokens?: unknown;
  cache_creation_input_tokens?: unknown;
  cache_creation?: { ephemeral_1h_input_tokens?: unknown };
  output_tokens?: unknown;
  output_tokens_details?: { thinking_tokens?: unknown };
}

interface Block {
  text?: unknown;
  thinking?: unknown;
}

interface Payload {
  type?: unknown;
  error?: unknown;
  model?: unknown;
  content?: Block[];
  stop_reason?: unknown;
  usage?: WireUsage;
  message?: { model?: unknown; usage?: WireUsage };
  content_block?: Block;
  delta?: Block & { stop_reason?: unknown };
}

const DEFAULT_VERSION = "2023-06-01";
const FIRST_VERSION_WITHOUT_SAMPLING = "2026-10-21";
/** The protocol requires a cap, so one is sent even when neither caller nor model gives any. */
const FALLBACK_MAX_TOKENS = 4096;
const JSON_ONLY = "Answer with one JSON object and nothing else.";

const ENDINGS = endingsOf({
  length: ["max_tokens", "model_context_window_exceeded"],
  filter: ["refusal"],
  failed: ["schema_enforcement_failed", "pause_turn"],
});

function blockOf(piece: Piece): unknown {
  if (typeof piece === "string") return { type: "text", text: piece };
  const source = piece.url === undefined
    ? { type: "base64", media_type: piece.mediaType, data: piece.base64 }
    : { type: "url", url: piece.url };
  return { type: isImage(piece) ? "image" : "document", source };
}

/** Later events repeat the input counts or leave them null or 0; those that are given win. */
function readInput(wire: WireUsage | undefined, usage: Partial<Usage>): void {
  const given = wire?.input_tokens || wire?.cache_read_input_tokens ||
    wire?.cache_creation_input_tokens;
  if (!given && usage.input !== undefined) return;
  const input = tokens(wire?.input_tokens) ?? usage.input;
  if (input === undefined) return;
  usage.input = input;
  usage.cacheRead = tokens(wire?.cache_read_input_tokens) ?? usage.cacheRead ?? 0;
  usage.cacheWrite = tokens(wire?.cache_creation_input_tokens) ?? usage.cacheWrite ?? 0;
  const forAnHour = tokens(wire?.cache_creation?.ephemeral_1h_input_tokens);
  if (forAnHour) usage.cacheWriteHour = forAnHour;
}

function readFinalUsage(wire: WireUsage | undefined, reading: Reading): void {
  readInput(wire, reading.usage);
  const output = tokens(wire?.output_tokens);
  if (output === undefined) return;
  countOutput(reading, output, tokens(wire?.output_tokens_details?.thinking_tokens) ?? 0);
}

function readBlock(block: Block | undefined, reading: Reading): void {
  if (block?.thinking) addThought(reading, block.thinking);
  else addText(reading, block?.text);
}

/** Anthropic Messages. */
export const anthropic: Adapter = {
  authHeader: "x-api-key",
  headers: (compatibility) => ({
    "anthropic-version": compatibility.anthropicVersion ?? DEFAULT_VERSION,
  }),
  path: () => "/messages",

  body(call: Call): unknown {
    const { provider, model, prompt } = call;
    const { system, turns } = splitSystem(prompt.messages);
    const version = provider.compatibility?.anthropicVersion ?? DEFAULT_VERSION;
    const sampling = version < FIRST_VERSION_WITHOUT_SAMPLING ? samplingOf(call) : {};
    const format = prompt.responseFormat;
    return {
      model: model.id,
      max_tokens: prompt.maxOutputTokens ??
        Math.min(model.maxOutputTokens ?? FALLBACK_MAX_TOKENS, call.windowRoom ?? Infinity),
      // The protocol has no JSON mode without a schema.
      system: format?.type === "json_object" ? `${system ?? ""}\n\n${JSON_ONLY}`.trim() : system,
      messages: turns.map(({ role, content }) => ({
        role,
        content: Array.isArray(content) ? content.map(blockOf) : content,
      })),
      stream: call.onEvents ? true : undefined,
      temperature: sampling.temperature,
      top_p: sampling.topP,
      stop_sequences: prompt.stop,
      output_config: format?.type === "json_schema"
        ? { format: { type: "json_schema", schema: format.json_schema.schema } }
        : undefined,
    };
  },

  read(payload: Payload, reading: Reading): void {
    if (payload.error || payload.type === "error") {
      reading.error = payload;
      return;
    }
    switch (payload.type) {
      case "message_start":
        reading.model = word(payload.message?.model);
        // Its output count is only a placeholder.
        return readInput(payload.message?.usage, reading.usage);
      case "content_block_start":
        return readBlock(payload.content_block, reading);
      case "content_block_delta":
        if (payload.delta?.text === undefined) addThought(reading, payload.delta?.thinking);
        return addText(reading, payload.delta?.text);
      case "message_delta":
        readFinalUsage(payload.usage, reading);
        return addEnding(reading, payload.delta?.stop_reason, ENDINGS);
      case "message_stop":
        reading.ending ??= "stop";
        reading.closed = true;
        return;
    }
    if (!Array.isArray(payload.content)) return;
    reading.model = word(payload.model);
    for (const block of payload.content) readBlock(block, reading);
    readFinalUsage(payload.usage, reading);
    addEnding(reading, payload.stop_reason, ENDINGS);
  },
};
