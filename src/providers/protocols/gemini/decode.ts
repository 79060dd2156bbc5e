import type { Usage } from "../../types.ts";
import { asCount, nonEmpty } from "../../wire_values.ts";
import { type Decoder, defineFinishes, type Emit, emitText, readArguments } from "../adapter.ts";

interface WireUsage {
  promptTokenCount?: unknown;
  cachedContentTokenCount?: unknown;
  toolUsePromptTokenCount?: unknown;
  candidatesTokenCount?: unknown;
  thoughtsTokenCount?: unknown;
  totalTokenCount?: unknown;
}

interface WirePart {
  text?: unknown;
  thought?: unknown;
  thoughtSignature?: unknown;
  functionCall?: { id?: unknown; name?: unknown; args?: unknown };
}

interface Payload {
  modelVersion?: unknown;
  usageMetadata?: WireUsage;
  promptFeedback?: { blockReason?: unknown };
  candidates?: { content?: { parts?: WirePart[] }; finishReason?: unknown }[];
}

const emitFinish = defineFinishes({
  "stop": ["STOP"],
  // Google ends a call with STOP. These are from servers that copy it.
  "tool-calls": ["FUNCTION_CALL", "TOOL_CALLS"],
  "length": ["MAX_TOKENS", "CONTINUATION"],
  "filter": [
    "SAFETY",
    "RECITATION",
    "BLOCKLIST",
    "PROHIBITED_CONTENT",
    "SPII",
    "MODEL_ARMOR",
    "IMAGE_SAFETY",
    "IMAGE_PROHIBITED_CONTENT",
    "IMAGE_RECITATION",
  ],
  "unusable": [
    "MALFORMED_FUNCTION_CALL",
    "UNEXPECTED_TOOL_CALL",
    "TOO_MANY_TOOL_CALLS",
    "MISSING_THOUGHT_SIGNATURE",
    "LANGUAGE",
    "NO_IMAGE",
  ],
});

function readInput(wire: WireUsage): Partial<Usage> {
  const prompt = asCount(wire.promptTokenCount);
  if (prompt === undefined) return {};
  const cacheRead = asCount(wire.cachedContentTokenCount) ?? 0;
  const input = Math.max(0, prompt - cacheRead) + (asCount(wire.toolUsePromptTokenCount) ?? 0);
  return { input, cacheRead, cacheWrite: 0 };
}

/** Some proxies leave the thoughts out of all but the total. */
function countThoughts(wire: WireUsage): number | undefined {
  const rest = Number(wire.totalTokenCount) - Number(wire.promptTokenCount) -
    Number(wire.candidatesTokenCount) - (asCount(wire.toolUsePromptTokenCount) ?? 0);
  return asCount(wire.thoughtsTokenCount) ?? (asCount(rest) || undefined);
}

export function createDecoder(emit: Emit): Decoder {
  let calls = 0;
  let answered = false;
  let thought = false;

  function readPart(part: WirePart): void {
    const { text, functionCall: call, thoughtSignature } = part;
    const signature = nonEmpty(thoughtSignature) ? { thoughtSignature } : undefined;
    if (part.thought) thought = true;
    else if (call || text) answered = true;
    if (call) {
      const [id, name] = [nonEmpty(call.id), nonEmpty(call.name)];
      const written = readArguments(call.args);
      return emit({ type: "tool-input", key: calls++, id, name, arguments: written, signature });
    }
    const type = part.thought ? "reasoning" : "text";
    emitText(type, text, emit);
    if (signature) emit({ type: "signature", signs: type, data: signature });
  }

  function readUsage(wire: WireUsage): void {
    const usage = readInput(wire);
    const answer = asCount(wire.candidatesTokenCount);
    const thoughts = countThoughts(wire);
    // Counts of zero are left out, but output that was seen cannot count for nothing.
    const counted = answer !== undefined ||
      (!answered && (thoughts !== undefined || (!thought && usage.input !== undefined)));
    if (counted) usage.output = (answer ?? 0) + (thoughts ?? 0);
    if (counted || thoughts !== undefined) usage.reasoning = thoughts ?? 0;
    emit({ type: "usage", usage });
  }

  return (payload: Payload) => {
    emit({ type: "metadata", model: nonEmpty(payload.modelVersion) });
    const candidate = payload.candidates?.[0];
    for (const part of candidate?.content?.parts ?? []) readPart(part);
    if (payload.usageMetadata) readUsage(payload.usageMetadata);
    if (candidate?.finishReason !== "FINISH_REASON_UNSPECIFIED") {
      emitFinish(candidate?.finishReason, emit);
    }
    const blocked = nonEmpty(payload.promptFeedback?.blockReason);
    if (blocked) emit({ type: "finish", finish: "filter", reason: blocked });
  };
}
