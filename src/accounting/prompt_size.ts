import { Buffer } from "node:buffer";
import { estimateTokenCount } from "tokenx";
import type { BytesPart, Message, Part, UrlPart } from "../core/mod.ts";
import type { PromptSize } from "./types.ts";

/** In a text this short, the rule of thumb is off by too few tokens to change a choice. */
const SHORT_BYTES = 512;
const BYTES_PER_TOKEN = 4;
const SAMPLE_CHARS = 128;
const CHARS_PER_SAMPLE = 2_048;
const MOST_SAMPLES = 32;
// tokenx counts a run of spaces as nothing, which no tokenizer does.
const MOST_CHARS_PER_TOKEN = 16;

const MESSAGE_FRAMING: PromptSize = { estimatedTokens: 4, maxTokens: 8 };
const IMAGE: PromptSize = { estimatedTokens: 1_000, maxTokens: 8_000 };
// Its length cannot be known here, so it may fill any context window.
const LINKED_DOCUMENT: PromptSize = { estimatedTokens: 3_000, maxTokens: 2_000_000 };

/** The size of a conversation, which is the sum of the sizes of its messages. */
export function measurePrompt(messages: readonly Message[]): PromptSize {
  let estimatedTokens = messages.length * MESSAGE_FRAMING.estimatedTokens;
  let maxTokens = messages.length * MESSAGE_FRAMING.maxTokens;
  for (const { parts } of messages) {
    for (const part of parts) {
      const size = measurePart(part);
      estimatedTokens += size.estimatedTokens;
      // One more for the line break that joins parts.
      maxTokens += size.maxTokens + 1;
    }
  }
  return { estimatedTokens, maxTokens };
}

/** Reads at most a few thousand characters, however long the text is. */
export function estimateTokens(text: string): number {
  const counted = text.length <= 2 * SAMPLE_CHARS ? estimateTokenCount(text) : sampleTokens(text);
  return Math.ceil(Math.max(counted, text.length / MOST_CHARS_PER_TOKEN));
}

function sampleTokens(text: string): number {
  const samples = Math.min(1 + Math.ceil(text.length / CHARS_PER_SAMPLE), MOST_SAMPLES);
  const stride = text.length / samples;
  let tokens = 0;
  for (let index = 0; index < samples; index++) {
    const start = Math.floor((index + 0.5) * stride - SAMPLE_CHARS / 2);
    tokens += estimateTokenCount(text.slice(start, start + SAMPLE_CHARS));
  }
  return tokens * stride / SAMPLE_CHARS;
}

function measurePart(part: Part): PromptSize {
  if (part.kind === "text") return measureText(part.text);
  if (part.kind === "data") return measureText(JSON.stringify(part.data ?? null));
  return measureFile(part);
}

function measureText(text: string): PromptSize {
  const bytes = Buffer.byteLength(text);
  const estimate = bytes <= SHORT_BYTES ? Math.ceil(bytes / BYTES_PER_TOKEN) : estimateTokens(text);
  return { estimatedTokens: Math.min(estimate, bytes), maxTokens: bytes };
}

function measureFile(part: BytesPart | UrlPart): PromptSize {
  const mediaType = part.mediaType?.trim().toLowerCase() ?? "";
  if (mediaType.startsWith("image/")) return IMAGE;
  if (part.kind === "url") return LINKED_DOCUMENT;
  const bytes = Buffer.byteLength(part.base64, "base64");
  if (!mediaType.startsWith("application/pdf")) {
    return { estimatedTokens: Math.ceil(bytes / BYTES_PER_TOKEN), maxTokens: bytes };
  }
  // A PDF is billed by its pages, as text and as images. It may be mostly fonts, or compressed.
  return {
    estimatedTokens: IMAGE.estimatedTokens + Math.ceil(bytes / 100),
    maxTokens: IMAGE.maxTokens + 4 * bytes,
  };
}
