import { listObjects, nonEmpty } from "../../wire_values.ts";
import { type Decoder, defineFinishes, type Emit, emitText, readArguments } from "../adapter.ts";
import { readUsage, type WireUsage } from "../openai/usage.ts";

interface Item {
  type?: unknown;
  id?: unknown;
  call_id?: unknown;
  name?: unknown;
  arguments?: unknown;
  input?: unknown;
  content?: unknown;
  summary?: unknown;
  encrypted_content?: unknown;
}

interface WireResponse {
  model?: unknown;
  status?: unknown;
  output?: Item[];
  incomplete_details?: { reason?: unknown };
  usage?: WireUsage;
}

/** An event, or a whole response. */
interface Payload extends WireResponse {
  type?: unknown;
  output_index?: unknown;
  summary_index?: unknown;
  delta?: unknown;
  item?: Item;
  response?: WireResponse;
}

const emitFinish = defineFinishes({
  stop: ["completed"],
  length: ["max_output_tokens", "max_tokens", "length"],
  filter: ["content_filter"],
});

export function createDecoder(emit: Emit): Decoder {
  /** What comes as deltas. Finished items repeat it, and some servers finish them all at the end. */
  const streamed = new Set<"text" | "reasoning">();
  /** A call's place in the closing response may differ from its place in the stream. */
  const streamedCalls = new Map<unknown, unknown>();
  let itemsDone = 0;

  function readDelta(type: "text" | "reasoning", delta: unknown): void {
    streamed.add(type);
    emitText(type, delta, emit);
  }

  function readCall({ call_id, name, arguments: written }: Item, key: unknown): void {
    const whole = readArguments(written) || undefined;
    if (nonEmpty(call_id)) streamedCalls.getOrInsert(call_id, key);
    emit({
      type: "tool-input",
      key,
      id: nonEmpty(call_id),
      name: nonEmpty(name),
      arguments: whole,
    });
  }

  function readItem(item: Item, key: unknown): void {
    const { type, id, encrypted_content } = item;
    if (type === "function_call") readCall(item, key);
    else if (type === "custom_tool_call") {
      readCall({ ...item, arguments: { input: item.input } }, key);
    } else if (type === "tool_search_call" && item.call_id) {
      readCall({ ...item, name: "tool_search" }, key);
    } else if (type === "message") {
      for (const { text, refusal } of listObjects(item.content)) {
        if (nonEmpty(refusal)) emit({ type: "finish", finish: "filter", reason: String(refusal) });
        else if (!streamed.has("text")) emitText("text", text, emit);
      }
    } else if (type === "reasoning") {
      const pieces = [...listObjects(item.summary), ...listObjects(item.content)];
      const text = pieces.map(({ text }) => text).join("\n\n");
      if (!streamed.has("reasoning")) emitText("reasoning", text, emit);
      if (!nonEmpty(encrypted_content)) return;
      emit({ type: "signature", signs: "reasoning", data: { id, encrypted_content } });
    } else emit({ type: "other-output" });
  }

  function readResponse(response: WireResponse, status: unknown): void {
    emit({ type: "metadata", model: nonEmpty(response.model) });
    const known = new Map(streamedCalls);
    response.output?.forEach((item, index) => {
      if (index >= itemsDone) readItem(item, known.get(item.call_id) ?? index);
    });
    emitFinish(response.incomplete_details?.reason ?? status, emit);
    if (response.usage) emit(readUsage(response.usage));
  }

  return (payload: Payload) => {
    const { type, output_index: key, delta, item = {}, response = {} } = payload;
    switch (type) {
      case "response.output_text.delta":
        return readDelta("text", delta);
      case "response.reasoning_summary_part.added":
        return payload.summary_index ? readDelta("reasoning", "\n\n") : undefined;
      case "response.reasoning_summary_text.delta":
      case "response.reasoning_text.delta":
        return readDelta("reasoning", delta);
      case "response.output_item.added":
        return item.type === "function_call" ? readCall(item, key) : undefined;
      case "response.function_call_arguments.delta":
        return emit({ type: "tool-input", key, delta: readArguments(delta) });
      case "response.custom_tool_call_input.delta":
        return emit({ type: "activity" });
      case "response.output_item.done":
        itemsDone++;
        return readItem(item, key);
      case "response.completed":
      case "response.incomplete":
      case "response.failed":
        readResponse(response, response.status ?? type.slice("response.".length));
        return emit({ type: "end" });
    }
    if (Array.isArray(payload.output)) readResponse(payload, payload.status ?? "completed");
  };
}
