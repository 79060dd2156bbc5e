import { openai } from "./openai.ts";
import {
  type Answer,
  asText,
  countPrompt,
  halve,
  namedFrame,
  takeTrailing,
  type ToolUse,
  type Wire,
} from "./wire.ts";

interface Body {
  tools?: ToolUse["tools"];
  input?: string | { type?: string; output?: unknown }[];
}

const REASONS: Record<string, string> = { length: "max_output_tokens", filter: "content_filter" };
const RESPONSE = { id: "resp_simulated", object: "response", created_at: 1 };

function encodeReasoning({ reasoning, signature }: Answer): object[] {
  if (!reasoning && !signature) return [];
  const summary = reasoning ? [{ type: "summary_text", text: reasoning }] : [];
  return [{ type: "reasoning", id: "rs_simulated", summary, encrypted_content: signature }];
}

function encodeMessage({ chunks }: Answer): object[] {
  if (chunks.length === 0) return [];
  const content = [{ type: "output_text", text: chunks.join(""), annotations: [] }];
  return [{
    type: "message",
    id: "msg_simulated",
    role: "assistant",
    status: "completed",
    content,
  }];
}

function encodeCalls({ toolCalls = [] }: Answer): { id: string; arguments: string }[] {
  return toolCalls.map(({ id, ...call }) => (
    { type: "function_call", id: `fc_${id}`, call_id: id, status: "completed", ...call }
  ));
}

export const responses: Wire = {
  whole(answer) {
    const { model, usage, finish } = answer;
    return {
      ...RESPONSE,
      model,
      status: finish === "stop" ? "completed" : "incomplete",
      error: null,
      incomplete_details: finish === "stop" ? null : { reason: REASONS[finish] ?? finish },
      output: [...encodeReasoning(answer), ...encodeMessage(answer), ...encodeCalls(answer)],
      usage: usage && {
        input_tokens: countPrompt(usage),
        input_tokens_details: {
          cached_tokens: usage.cacheRead,
          cache_write_tokens: usage.cacheWrite,
        },
        output_tokens: usage.output,
        output_tokens_details: { reasoning_tokens: usage.reasoning },
        total_tokens: countPrompt(usage) + usage.output,
      },
    };
  },

  frames(answer) {
    const { model, chunks, reasoning, finish } = answer;
    let output_index = -1;
    const add = (item: object): string =>
      namedFrame("response.output_item.added", { output_index: ++output_index, item });
    const send = (type: string, rest: object): string =>
      namedFrame(`response.${type}`, { output_index, ...rest });
    const started = { ...RESPONSE, model, status: "in_progress", output: [] };
    const [summary, part] = [{ item_id: "rs_simulated", summary_index: 0 }, {
      item_id: "msg_simulated",
      content_index: 0,
    }];
    return {
      opening: [
        namedFrame("response.created", { response: started }),
        ...encodeReasoning(answer).flatMap((item) => [
          add({ ...item, summary: [] }),
          ...reasoning
            ? [send("reasoning_summary_text.delta", { ...summary, delta: reasoning })]
            : [],
          send("output_item.done", { item }),
        ]),
        ...encodeMessage(answer).flatMap((item) => [
          add({ ...item, content: [] }),
          send("content_part.added", {
            ...part,
            part: { type: "output_text", text: "", annotations: [] },
          }),
        ]),
      ],
      text: chunks.map((delta) => send("output_text.delta", { ...part, delta })),
      closing: [
        ...encodeMessage(answer).map((item) => send("output_item.done", { item })),
        ...encodeCalls(answer).flatMap((item) => [
          add({ ...item, arguments: "" }),
          ...halve(item.arguments).map((delta) =>
            send("function_call_arguments.delta", { item_id: item.id, delta })
          ),
          send("output_item.done", { item }),
        ]),
        namedFrame(`response.${finish === "stop" ? "completed" : "incomplete"}`, {
          response: responses.whole(answer),
        }),
      ],
    };
  },

  error: openai.error,

  readToolUse: ({ tools = [], input }: Body) => ({
    tools,
    results: takeTrailing(
      Array.isArray(input) ? input : [],
      ({ type }) => type === "function_call_output",
    )
      .map(({ output }) => asText(output)),
  }),
};
