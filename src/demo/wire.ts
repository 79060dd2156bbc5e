import type { Protocol, Usage } from "../providers/mod.ts";

/** An answer for a simulated provider to give. */
export interface Answer {
  model: string;
  chunks: readonly string[];
  /** `null` reports none. */
  usage: Usage | null;
  finish: "stop" | "length" | "filter";
}

/** A streamed answer as SSE frames: those before the text, one for each chunk, and the rest. */
export interface Frames {
  opening: string[];
  text: string[];
  closing: string[];
}

/** The server's side of one protocol. */
export interface Wire {
  whole(answer: Answer): object;
  frames(answer: Answer): Frames;
  error(status: number, message: string): object;
}

export function frame(data: object | string, event?: string): string {
  const payload = typeof data === "string" ? data : JSON.stringify(data);
  return `${event ? `event: ${event}\n` : ""}data: ${payload}\n\n`;
}

/** What a request asks for, told from its path and body. */
export function readRequest(
  path: string,
  body: { model?: string; stream?: boolean },
): { protocol: Protocol; model: string; stream: boolean } {
  const [, model, method] = /\/models\/([^:]+):(\w+)/.exec(path) ?? [];
  if (model) {
    const stream = method === "streamGenerateContent";
    return { protocol: "gemini", model: decodeURIComponent(model), stream };
  }
  const protocol = /\/messages($|\?)/.test(path) ? "anthropic" : "openai";
  return { protocol, model: body.model ?? "", stream: body.stream === true };
}

function promptTokens({ input, cacheRead, cacheWrite }: Usage): number {
  return input + cacheRead + cacheWrite;
}

const OPENAI_FINISH = { stop: "stop", length: "length", filter: "content_filter" };

function openaiUsage(usage: Usage | null): object | undefined {
  if (!usage) return undefined;
  return {
    prompt_tokens: promptTokens(usage),
    completion_tokens: usage.output,
    total_tokens: promptTokens(usage) + usage.output,
    prompt_tokens_details: { cached_tokens: usage.cacheRead, cache_write_tokens: usage.cacheWrite },
    completion_tokens_details: { reasoning_tokens: usage.reasoning },
  };
}

const openai: Wire = {
  whole: ({ model, chunks, usage, finish }) => ({
    object: "chat.completion",
    model,
    choices: [{
      index: 0,
      message: { role: "assistant", content: chunks.join("") },
      finish_reason: OPENAI_FINISH[finish],
    }],
    usage: openaiUsage(usage),
  }),
  frames({ model, chunks, usage, finish }) {
    const event = (rest: object): string =>
      frame({ object: "chat.completion.chunk", model, ...rest });
    const step = (delta: object, finish_reason: string | null = null): string =>
      event({ choices: [{ index: 0, delta, finish_reason }] });
    return {
      opening: [step({ role: "assistant", content: "" })],
      text: chunks.map((content) => step({ content })),
      closing: [
        step({}, OPENAI_FINISH[finish]),
        ...usage ? [event({ choices: [], usage: openaiUsage(usage) })] : [],
        frame("[DONE]"),
      ],
    };
  },
  error: (code, message) => ({ error: { message, code } }),
};

const ANTHROPIC_FINISH = { stop: "end_turn", length: "max_tokens", filter: "refusal" };
const ANTHROPIC_ERRORS: Record<number, string> = {
  400: "invalid_request_error",
  401: "authentication_error",
  402: "billing_error",
  403: "permission_error",
  404: "not_found_error",
  413: "request_too_large",
  429: "rate_limit_error",
  529: "overloaded_error",
};

function anthropicUsage(usage: Usage | null): object | undefined {
  if (!usage) return undefined;
  return {
    input_tokens: usage.input,
    cache_read_input_tokens: usage.cacheRead,
    cache_creation_input_tokens: usage.cacheWrite,
    output_tokens: usage.output,
    output_tokens_details: { thinking_tokens: usage.reasoning },
  };
}

const anthropic: Wire = {
  whole: ({ model, chunks, usage, finish }) => ({
    type: "message",
    role: "assistant",
    model,
    content: [{ type: "text", text: chunks.join("") }],
    stop_reason: ANTHROPIC_FINISH[finish],
    usage: anthropicUsage(usage),
  }),
  frames({ model, chunks, usage, finish }) {
    const event = (type: string, rest?: object): string => frame({ type, ...rest }, type);
    const soFar = anthropicUsage(usage && { ...usage, output: 1, reasoning: 0 });
    return {
      opening: [
        event("message_start", { message: { role: "assistant", model, usage: soFar } }),
        event("content_block_start", { index: 0, content_block: { type: "text", text: "" } }),
      ],
      text: chunks.map((text) =>
        event("content_block_delta", { index: 0, delta: { type: "text_delta", text } })
      ),
      closing: [
        event("content_block_stop", { index: 0 }),
        event("message_delta", {
          delta: { stop_reason: ANTHROPIC_FINISH[finish] },
          usage: anthropicUsage(usage),
        }),
        event("message_stop"),
      ],
    };
  },
  error: (status, message) => ({
    type: "error",
    error: { type: ANTHROPIC_ERRORS[status] ?? "api_error", message },
  }),
};

const GEMINI_FINISH = { stop: "STOP", length: "MAX_TOKENS", filter: "SAFETY" };

function geminiContent(text: string): object {
  return { role: "model", parts: [{ text }] };
}

const gemini: Wire = {
  whole: ({ model, chunks, usage, finish }) => ({
    candidates: [{ content: geminiContent(chunks.join("")), finishReason: GEMINI_FINISH[finish] }],
    modelVersion: model,
    usageMetadata: usage
      ? {
        promptTokenCount: promptTokens(usage),
        cachedContentTokenCount: usage.cacheRead,
        candidatesTokenCount: usage.output - usage.reasoning,
        thoughtsTokenCount: usage.reasoning,
      }
      : undefined,
  }),
  frames: (answer) => ({
    opening: [],
    text: answer.chunks.map((text) => frame({ candidates: [{ content: geminiContent(text) }] })),
    closing: [frame(gemini.whole({ ...answer, chunks: [] }))],
  }),
  error: (code, message) => ({ error: { code, message } }),
};

export const WIRES: Record<Protocol, Wire> = { openai, anthropic, gemini };
