import type { Metadata } from "../../core/mod.ts";
import type { Usage } from "../../providers/mod.ts";
import { type Answer, asText, halve, namedFrame, type Wire } from "./wire.ts";

interface Body {
  tools?: { name: string; input_schema?: Metadata }[];
  messages?: { content: string | { type: string; content?: unknown }[] }[];
}

const FINISHES: Record<string, string> = {
  stop: "end_turn",
  length: "max_tokens",
  filter: "refusal",
};
const ERRORS: Record<number, string> = {
  400: "invalid_request_error",
  401: "authentication_error",
  402: "billing_error",
  403: "permission_error",
  404: "not_found_error",
  413: "request_too_large",
  429: "rate_limit_error",
  529: "overloaded_error",
};
const MESSAGE = { id: "msg_simulated", type: "message", role: "assistant" };

function encodeFinish({ finish, toolCalls }: Answer): string {
  return finish === "stop" && toolCalls?.length ? "tool_use" : FINISHES[finish] ?? finish;
}

function encodeUsage(usage: Usage | null): object | undefined {
  if (!usage) return undefined;
  return {
    input_tokens: usage.input,
    cache_read_input_tokens: usage.cacheRead,
    cache_creation_input_tokens: usage.cacheWrite,
    output_tokens: usage.output,
    output_tokens_details: { thinking_tokens: usage.reasoning },
  };
}

function blockFrames(index: number, content_block: object, deltas: object[]): string[] {
  return [
    namedFrame("content_block_start", { index, content_block }),
    ...deltas.map((delta) => namedFrame("content_block_delta", { index, delta })),
    namedFrame("content_block_stop", { index }),
  ];
}

export const anthropic: Wire = {
  whole(answer) {
    const { model, chunks, reasoning = "", signature = "", toolCalls = [] } = answer;
    return {
      ...MESSAGE,
      model,
      content: [
        ...reasoning || signature ? [{ type: "thinking", thinking: reasoning, signature }] : [],
        ...chunks.length > 0 ? [{ type: "text", text: chunks.join("") }] : [],
        ...toolCalls.map(({ id, name, arguments: written }) => (
          { type: "tool_use", id, name, input: JSON.parse(written) }
        )),
      ],
      stop_reason: encodeFinish(answer),
      usage: encodeUsage(answer.usage),
    };
  },

  frames(answer) {
    const { model, chunks, usage, reasoning = "", signature = "", toolCalls = [] } = answer;
    let index = 0;
    const thinking = reasoning || signature
      ? blockFrames(index++, { type: "thinking", thinking: "", signature: "" }, [
        { type: "thinking_delta", thinking: reasoning },
        { type: "signature_delta", signature },
      ])
      : [];
    const deltas = chunks.map((text) => ({ type: "text_delta", text }));
    const text = deltas.length > 0 ? blockFrames(index++, { type: "text", text: "" }, deltas) : [];
    const calls = toolCalls.flatMap(({ id, name, arguments: written }) =>
      blockFrames(
        index++,
        { type: "tool_use", id, name, input: {} },
        halve(written).map((partial_json) => ({ type: "input_json_delta", partial_json })),
      )
    );
    const soFar = encodeUsage(usage && { ...usage, output: 1, reasoning: 0 });
    return {
      opening: [
        namedFrame("message_start", { message: { ...MESSAGE, model, content: [], usage: soFar } }),
        ...thinking,
        ...text.slice(0, 1),
      ],
      text: text.slice(1, -1),
      closing: [
        ...text.slice(-1),
        ...calls,
        namedFrame("message_delta", {
          delta: { stop_reason: encodeFinish(answer) },
          usage: encodeUsage(usage),
        }),
        namedFrame("message_stop"),
      ],
    };
  },

  error: (status, message) => ({
    type: "error",
    error: { type: ERRORS[status] ?? "api_error", message },
  }),

  readToolUse({ tools = [], messages = [] }: Body) {
    const blocks = messages.at(-1)?.content;
    return {
      tools: tools.map(({ name, input_schema }) => ({ name, parameters: input_schema })),
      results: (Array.isArray(blocks) ? blocks : []).filter(({ type }) => type === "tool_result")
        .map(({ content }) => asText(content)),
    };
  },
};
