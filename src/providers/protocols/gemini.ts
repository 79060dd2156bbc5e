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
import { type Piece, splitSystem } from "./content.ts";

interface WireUsage {
  promptTokenCount?: unknown;
  cachedContentTokenCount?: unknown;
  toolUsePromptTokenCount?: unknown;
  candidatesTokenCount?: unknown;
  thoughtsTokenCount?: unknown;
  totalTokenCount?: unknown;
}

interface Payload {
  error?: unknown;
  modelVersion?: unknown;
  usageMetadata?: WireUsage;
  promptFeedback?: { blockReason?: unknown };
  candidates?: {
    content?: { parts?: { text?: unknown; thought?: unknown }[] };
    finishReason?: unknown;
  }[];
}

const ENDINGS = endingsOf({
  length: ["MAX_TOKENS", "CONTINUATION"],
  filter: [
    "SAFETY",
    "RECITATION",
    "BLOCKLIST",
    "PROHIBITED_CONTENT",
    "SPII",
    "IMAGE_SAFETY",
    "IMAGE_PROHIBITED_CONTENT",
    "IMAGE_RECITATION",
  ],
  failed: [
    "MALFORMED_FUNCTION_CALL",
    "UNEXPECTED_TOOL_CALL",
    "TOO_MANY_TOOL_CALLS",
    "LANGUAGE",
    "OTHER",
    "NO_IMAGE",
    "IMAGE_OTHER",
  ],
});

function partOf(piece: Piece): unknown {
  if (typeof piece === "string") return { text: piece };
  const mimeType = piece.mediaType;
  return piece.url === undefined
    ? { inlineData: { mimeType, data: piece.base64 } }
    : { fileData: { mimeType, fileUri: piece.url } };
}

function readUsage(wire: WireUsage, reading: Reading): void {
  const { usage, progress, hasText } = reading;
  const prompt = tokens(wire.promptTokenCount);
  if (prompt !== undefined) Object.assign(usage, inputOf(prompt, wire));
  const answer = tokens(wire.candidatesTokenCount);
  const thoughts = tokens(wire.thoughtsTokenCount) ?? thoughtsInTotal(wire);
  // Counts of zero are left out, but output that was seen cannot count for nothing.
  const noAnswer = !hasText && (progress > 0 ? thoughts : thoughts ?? prompt) !== undefined;
  if (answer !== undefined || noAnswer) {
    return countOutput(reading, (answer ?? 0) + (thoughts ?? 0), thoughts ?? 0);
  }
  if (thoughts !== undefined) usage.reasoning = thoughts;
  reading.countedAt = undefined;
}

/** Some proxies leave the thoughts out of all but the total. */
function thoughtsInTotal(wire: WireUsage): number | undefined {
  const rest = Number(wire.totalTokenCount) - Number(wire.promptTokenCount) -
    Number(wire.candidatesTokenCount) - (tokens(wire.toolUsePromptTokenCount) ?? 0);
  return tokens(rest) || undefined;
}

function inputOf(prompt: number, wire: WireUsage): Partial<Usage> {
  const cacheRead = tokens(wire.cachedContentTokenCount) ?? 0;
  const input = Math.max(0, prompt - cacheRead) + (tokens(wire.toolUsePromptTokenCount) ?? 0);
  return { input, cacheRead, cacheWrite: 0 };
}

/** Gemini generateContent. */
export const gemini: Adapter = {
  authHeader: "x-goog-api-key",

  path({ model, onEvents }: Call): string {
    const name = encodeURIComponent(model.id.replace(/^models\//, "").toWellFormed());
    return `/models/${name}:${onEvents ? "streamGenerateContent?alt=sse" : "generateContent"}`;
  },

  body(call: Call): unknown {
    const { messages, maxOutputTokens, stop, responseFormat: format } = call.prompt;
    const { system, turns } = splitSystem(messages);
    const { temperature, topP } = samplingOf(call);
    return {
      contents: turns.map(({ role, content }) => ({
        role: role === "assistant" ? "model" : "user",
        parts: [content].flat().map(partOf),
      })),
      systemInstruction: system && { parts: [{ text: system }] },
      generationConfig: {
        maxOutputTokens,
        temperature,
        topP,
        stopSequences: stop,
        responseMimeType: format && format.type !== "text" ? "application/json" : undefined,
        responseJsonSchema: format?.type === "json_schema" ? format.json_schema.schema : undefined,
      },
    };
  },

  read(payload: Payload, reading: Reading): void {
    if (payload.error) reading.error = payload;
    reading.model = word(payload.modelVersion) ?? reading.model;
    const candidate = payload.candidates?.[0];
    for (const part of candidate?.content?.parts ?? []) {
      if (part.thought) addThought(reading, part.text);
      else addText(reading, part.text);
      // An answer that goes on had not stopped.
      if (part.text && reading.ending === "stop") reading.ending = undefined;
    }
    if (payload.usageMetadata) readUsage(payload.usageMetadata, reading);
    if (candidate?.finishReason !== "FINISH_REASON_UNSPECIFIED") {
      addEnding(reading, candidate?.finishReason, ENDINGS);
    }
    const blocked = word(payload.promptFeedback?.blockReason);
    if (blocked) {
      reading.ending = "filter";
      reading.reason = blocked;
    }
  },
};
