import { Buffer } from "node:buffer";
import { type BytesPart, isFile, type Message, type UrlPart } from "../core/mod.ts";
import { type Care, estimateTokens } from "./token_estimate.ts";
import type { PromptSize } from "./types.ts";

/** In a text this short, the rule of thumb is off by too few tokens to change a choice. */
const SHORT_BYTES: Record<Care, number> = { quick: 2_048, close: 512 };
const BYTES_PER_TOKEN = 4;

const MESSAGE_FRAMING: PromptSize = { estimatedTokens: 4, maxTokens: 8 };
const IMAGE: PromptSize = { estimatedTokens: 1_000, maxTokens: 8_000 };
// Its length cannot be known here, so it may fill any context window.
const LINKED_DOCUMENT: PromptSize = { estimatedTokens: 3_000, maxTokens: 2_000_000 };

/** The size of some messages. Their text is estimated as one, so many cost no more than one. */
export function measurePrompt(messages: readonly Message[], care: Care = "quick"): PromptSize {
  let estimatedTokens = messages.length * MESSAGE_FRAMING.estimatedTokens;
  let maxTokens = messages.length * MESSAGE_FRAMING.maxTokens;
  const texts: string[] = [];
  for (const { parts } of messages) {
    // One for the line break that joins parts.
    maxTokens += parts.length;
    for (const part of parts) {
      if (part.kind === "text") texts.push(part.text);
      else if (part.kind === "data") texts.push(JSON.stringify(part.data ?? null));
      else if (isFile(part)) {
        const size = measureFile(part);
        estimatedTokens += size.estimatedTokens;
        maxTokens += size.maxTokens;
      }
    }
  }
  const text = texts.join("");
  const bytes = texts.reduce((sum, piece) => sum + Buffer.byteLength(piece), 0);
  const tokens = bytes <= SHORT_BYTES[care] ? bytes / BYTES_PER_TOKEN : estimateTokens(text, care);
  return {
    estimatedTokens: estimatedTokens + Math.min(Math.ceil(tokens), bytes),
    maxTokens: maxTokens + bytes,
  };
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
