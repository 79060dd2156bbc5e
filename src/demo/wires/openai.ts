import type { Usage } from "../../providers/mod.ts";
import {
  type Answer,
  asText,
  countPrompt,
  frame,
  halve,
  takeTrailing,
  type ToolUse,
  type Wire,
} from "./wire.ts";

interface Body {
  tools?: { function: ToolUse["tools"][number] }[];
  messages?: { role: string; content: unknown }[];
}

function encodeFinish({ finish, toolCalls }: Answer): string {
  if (finish === "stop" && toolCalls?.length) return "tool_calls";
  return finish === "filter" ? "content_filter" : finish;
}

function encodeUsage(usage: Usage | null): object | undefined {
  if (!usage) return undefined;
  return {
    prompt_tokens: countPrompt(usage),
    completion_tokens: usage.output,
    total_tokens: countPrompt(usage) + usage.output,
    prompt_tokens_details: { cached_tokens: usage.cacheRead, cache_write_tokens: usage.cacheWrite },
    completion_tokens_details: { reasoning_tokens: usage.reasoning },
  };
}

/** As DeepSeek gives reasoning; with a signature, as OpenRouter does. */
function encodeReasoning({ reasoning, signature }: Answer): object {
  if (!signature) return { reasoning_content: reasoning };
  const detail = { type: "reasoning.text", index: 0, text: reasoning ?? "", signature };
  return { reasoning, reasoning_details: [detail] };
}

export const openai: Wire = {
  whole: (answer) => ({
    id: "chatcmpl-simulated",
    object: "chat.completion",
    created: 1,
    model: answer.model,
    choices: [{
      index: 0,
      message: {
        role: "assistant",
        content: answer.chunks.join("") || (answer.toolCalls?.length ? null : ""),
        ...encodeReasoning(answer),
        tool_calls: answer.toolCalls?.map(({ id, ...call }) => ({
          id,
          type: "function",
          function: call,
        })),
      },
      finish_reason: encodeFinish(answer),
    }],
    usage: encodeUsage(answer.usage),
  }),

  frames(answer) {
    const { model, chunks, usage, toolCalls = [] } = answer;
    const event = (rest: object): string =>
      frame({
        id: "chatcmpl-simulated",
        object: "chat.completion.chunk",
        created: 1,
        model,
        ...rest,
      });
    const step = (delta: object, finish_reason: string | null = null): string =>
      event({ choices: [{ index: 0, delta, finish_reason }] });
    const calls = toolCalls.flatMap(({ id, name, arguments: written }, index) => [
      { index, id, type: "function", function: { name, arguments: "" } },
      ...halve(written).map((piece) => ({ index, function: { arguments: piece } })),
    ]);
    return {
      opening: [
        step({ role: "assistant", content: "" }),
        ...answer.reasoning || answer.signature ? [step(encodeReasoning(answer))] : [],
      ],
      text: chunks.map((content) => step({ content })),
      closing: [
        ...calls.map((call) => step({ tool_calls: [call] })),
        step({}, encodeFinish(answer)),
        ...usage ? [event({ choices: [], usage: encodeUsage(usage) })] : [],
        frame("[DONE]"),
      ],
    };
  },

  error: (code, message) => ({ error: { message, code } }),

  readToolUse: ({ tools = [], messages = [] }: Body) => ({
    tools: tools.map((tool) => tool.function),
    results: takeTrailing(messages, ({ role }) => role === "tool").map(({ content }) =>
      asText(content)
    ),
  }),
};
