import { isObject, type Metadata } from "../../../core/mod.ts";
import { listObjects, nonEmpty } from "../../wire_values.ts";
import {
  type Amendment,
  type Decoder,
  defineFinishes,
  type Emit,
  emitText,
  readArguments,
} from "../adapter.ts";
import { readUsage, type WireUsage } from "./usage.ts";

interface WireCall {
  index?: unknown;
  id?: unknown;
  function?: { name?: unknown; arguments?: unknown };
  /** A call to a tool that takes free text. */
  custom?: { name?: unknown; input?: unknown };
  /** Gemini's signature, on its endpoint for this protocol. */
  extra_content?: unknown;
}

interface WireMessage {
  content?: unknown;
  refusal?: unknown;
  reasoning?: unknown;
  reasoning_content?: unknown;
  reasoning_text?: unknown;
  /** OpenRouter's signed reasoning. */
  reasoning_details?: unknown;
  tool_calls?: WireCall[];
  function_call?: WireCall["function"];
  error?: unknown;
}

interface Choice {
  message?: WireMessage;
  delta?: WireMessage;
  finish_reason?: unknown;
  /** OpenRouter calls some of its providers' failures "stop". */
  native_finish_reason?: unknown;
  usage?: WireUsage;
  error?: unknown;
}

interface Payload {
  model?: unknown;
  combo?: unknown;
  usage?: WireUsage;
  x_groq?: { usage?: WireUsage };
  choices?: Choice[];
}

export const REASONING_FIELDS = ["reasoning_content", "reasoning", "reasoning_text"] as const;

const emitFinish = defineFinishes({
  "stop": ["stop", "end", "eos", "eos_token", "end_turn", "stop_sequence", "complete", "completed"],
  "length": [
    "length",
    "model_length",
    "max_tokens",
    "max_output_tokens",
    "model_context_window_exceeded",
  ],
  "tool-calls": ["tool_calls", "tool_call", "tool_use", "function_call"],
  "filter": [
    "content_filter",
    "sensitive",
    "safety",
    "refusal",
    "recitation",
    "prohibited_content",
  ],
  "unusable": ["malformed_function_call", "repetition"],
});

const FINISH_NAMES = { "stop": "stop", "length": "length", "tool-calls": "tool_calls" };

function emitContent(content: unknown, emit: Emit): void {
  if (!Array.isArray(content)) return emitText("text", content, emit);
  for (const part of content) {
    if (!isObject(part)) emitText("text", part, emit);
    else if (Array.isArray(part.thinking)) {
      for (const { text } of listObjects(part.thinking)) emitText("reasoning", text, emit);
    } else if (part.type === "thinking" || part.type === "reasoning") {
      emitText("reasoning", part.thinking ?? part.text, emit);
    } else emitText("text", part.text, emit);
  }
}

/** OpenRouter streams an entry's text in pieces, and wants each entry back whole. */
function appendDetail(details: Metadata[], piece: Metadata): void {
  const last = details.at(-1);
  const field = piece.type === "reasoning.summary" ? "summary" : "text";
  if (!last || last.type !== piece.type || last.index !== piece.index || "data" in piece) {
    details.push({ ...piece });
    return;
  }
  last[field] = `${last[field] ?? ""}${piece[field] ?? ""}`;
  last.signature ||= piece.signature;
}

export function createDecoder(emit: Emit, streamed: boolean): Decoder {
  let hadDeltas = false;
  let calledTools = false;
  let reasoningField: string | undefined;
  let details: Metadata[] = [];
  let refusal = "";

  function readMessage(message: WireMessage, whole: boolean): void {
    const field = REASONING_FIELDS.find((field) => nonEmpty(message[field]));
    reasoningField ??= field;
    if (field) emitText("reasoning", message[field], emit);
    for (const detail of listObjects(message.reasoning_details)) {
      if (!field) emitText("reasoning", nonEmpty(detail.text ?? detail.summary), emit);
      appendDetail(details, detail);
    }
    emitContent(message.content, emit);
    const calls = message.tool_calls ??
      (message.function_call ? [{ function: message.function_call }] : []);
    calls.forEach((call: WireCall, position) => {
      calledTools = true;
      emit({
        type: "tool-input",
        key: whole ? position : call.index ?? position,
        id: nonEmpty(call.id),
        name: nonEmpty(call.function?.name ?? call.custom?.name),
        delta: readArguments(call.function?.arguments ?? call.custom?.input),
        signature: isObject(call.extra_content) ? { extra_content: call.extra_content } : undefined,
      });
    });
    if (nonEmpty(message.refusal)) {
      emit({ type: "finish", finish: "filter", reason: refusal += message.refusal });
    }
  }

  /** Reasoning that led to a tool call must come back with it, in the field that it came in. */
  function signReasoning(): void {
    const data = details.length > 0
      ? { reasoning_details: details }
      : calledTools && reasoningField && { field: reasoningField };
    if (data) emit({ type: "signature", signs: "reasoning", data });
    details = [];
    reasoningField = undefined;
  }

  function readChoice(choice: Choice): void {
    const { delta, message, native_finish_reason: upstream } = choice;
    // Once there were deltas, a `message` only repeats them.
    if (delta && (hadDeltas || delta.content || !message?.content)) {
      readMessage(delta, false);
      hadDeltas ||= Boolean(delta.content || delta.tool_calls);
    } else if (message && !hadDeltas) readMessage(message, true);
    const error = choice.error || delta?.error;
    if (error) emit({ type: "error", payload: { error } });
    // Small servers leave the field out of a whole reply, whereas null says that it is unfinished.
    const given = choice.finish_reason;
    const reason = !given && given !== null && !streamed && message ? "stop" : given;
    if (!reason || reason === "null") return;
    signReasoning();
    emitFinish(/^malformed|error$/i.test(String(upstream)) ? upstream : reason, emit);
  }

  return (payload: Payload) => {
    emit({ type: "metadata", model: nonEmpty(payload.model), combo: nonEmpty(payload.combo) });
    const choice = payload.choices?.[0];
    if (choice) readChoice(choice);
    const usage = payload.usage ?? payload.x_groq?.usage ?? choice?.usage;
    if (usage) emit(readUsage(usage));
  };
}

export function amend(payload: Payload, { text, inlineReasoning, finish }: Amendment): void {
  const choice = payload.choices?.[0];
  if (!choice) return;
  if (finish && choice.finish_reason !== null) choice.finish_reason = FINISH_NAMES[finish];
  if (text !== "" && !choice.message) choice.delta ??= {};
  const message = choice.delta ?? choice.message;
  if (!message) return;
  if (text !== "" || message.content) message.content = text;
  if (inlineReasoning !== "") message.reasoning_content = inlineReasoning;
}
